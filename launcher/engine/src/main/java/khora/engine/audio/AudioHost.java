package khora.engine.audio;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import khora.api.audio.Audio;
import khora.api.audio.AudioDevice;
import khora.api.audio.AudioLane;
import khora.api.audio.Music;
import khora.api.audio.Sound;
import khora.dcc.link.FrameTarget;
import khora.engine.frame.FrameListener;
import khora.engine.frame.FrameStats;
import org.jspecify.annotations.Nullable;

/**
 * Stands between those who play sounds and the agent that mixes them. It keeps the music and the volumes, so an agent that joins
 * late or is swapped takes them up. Any thread: the lock is held only to copy a few values.
 */
public final class AudioHost implements Audio, AudioLane, FrameListener {
    /** With more effects in one frame, the quietest are dropped. */
    private static final int MAX_EFFECTS = 256;

    private static final float MAX_PITCH = 8;

    private final @Nullable WavOutput file;
    private final Optional<AudioDevice> device;
    private final IntSupplier stepsPerSecond;
    private final Map<String, Float> volumes = new ConcurrentHashMap<>();

    private final @Nullable Sound[] sounds = new Sound[MAX_EFFECTS];
    private final float[] effectVolumes = new float[MAX_EFFECTS];
    private final float[] pans = new float[MAX_EFFECTS];
    private final float[] pitches = new float[MAX_EFFECTS];
    private int effects;

    private volatile Optional<Music> music = Optional.empty();
    private int musicChanges;
    private final BooleanSupplier isRerunning;

    /** The music as of the last change that was counted. */
    private Optional<Music> counted = music;

    public AudioHost(
            @Nullable AudioDevice card, @Nullable Path wav, IntSupplier stepsPerSecond, BooleanSupplier isRerunning) {
        this.isRerunning = isRerunning;
        this.file = wav == null ? null : new WavOutput(wav);
        this.device = Optional.ofNullable(file == null ? card : file);
        this.stepsPerSecond = stepsPerSecond;
    }

    /** Creates the file, if there is to be one. */
    public void open() {
        if (file != null) {
            file.open();
        }
    }

    @Override
    public void play(Sound sound, float volume, float pan, float pitch) {
        requireNonNull(sound, "The sound to play is null.");
        if (device.isPresent()
                && !isRerunning.getAsBoolean()
                && volume > 0
                && !Float.isNaN(pan)
                && !Float.isNaN(pitch)) {
            add(sound, Math.min(volume, 1), Math.clamp(pan, -1, 1), Math.clamp(pitch, 1 / MAX_PITCH, MAX_PITCH));
        }
    }

    private synchronized void add(Sound sound, float volume, float pan, float pitch) {
        int slot = effects < MAX_EFFECTS ? effects++ : quietestBelow(audibility(sound, volume));
        if (slot >= 0) {
            sounds[slot] = sound;
            effectVolumes[slot] = volume;
            pans[slot] = pan;
            pitches[slot] = pitch;
        }
    }

    private int quietestBelow(float limit) {
        int quietest = -1;
        for (int slot = 0; slot < effects; slot++) {
            float audibility = audibility(requireNonNull(sounds[slot]), effectVolumes[slot]);
            if (audibility < limit) {
                limit = audibility;
                quietest = slot;
            }
        }
        return quietest;
    }

    private float audibility(Sound sound, float volume) {
        return volume * sound.loudnessAt(0) * ownVolume(sound.group());
    }

    @Override
    public synchronized void takeEffects(Effects taker) {
        for (int slot = 0; slot < effects; slot++) {
            taker.start(requireNonNull(sounds[slot]), effectVolumes[slot], pans[slot], pitches[slot]);
        }
        dropPendingEffects();
    }

    private synchronized void dropPendingEffects() {
        Arrays.fill(sounds, 0, effects, null);
        effects = 0;
    }

    @Override
    public synchronized void playMusic(Music next) {
        if (music.orElse(null) != requireNonNull(next, "The music to play is null.")) {
            setMusic(Optional.of(next));
        }
    }

    @Override
    public synchronized void stopMusic() {
        setMusic(Optional.empty());
    }

    /** Steps that are run again may stop and start the music, and only where they leave it counts. */
    private void setMusic(Optional<Music> next) {
        music = next;
        if (!isRerunning.getAsBoolean()) {
            countMusicChange();
        }
    }

    private void countMusicChange() {
        if (!counted.equals(music)) {
            counted = music;
            musicChanges++;
        }
    }

    @Override
    public Optional<Music> music() {
        return music;
    }

    @Override
    public synchronized int musicChanges() {
        countMusicChange();
        return musicChanges;
    }

    @Override
    public void setVolume(String group, float volume) {
        float within = volume > 0 ? Math.min(volume, 1) : 0;
        if (ownVolume(requireNonNull(group, "The group is null.")) != within) {
            volumes.put(group, within);
        }
    }

    @Override
    public float volume(String group) {
        return ownVolume(MASTER) * (group.equals(MASTER) ? 1 : ownVolume(group));
    }

    private float ownVolume(String group) {
        Float volume = volumes.get(group);
        return volume == null ? 1 : volume;
    }

    @Override
    public Optional<AudioDevice> device() {
        return device;
    }

    @Override
    public void beforeSystems(FrameStats frame, FrameTarget target) {
        if (file != null) {
            file.advance(frame.elapsedNanos < 0 ? 1.0 / stepsPerSecond.getAsInt() : frame.elapsedNanos / 1e9);
        }
    }

    @Override
    public void frameEnded(FrameStats frame) {
        dropPendingEffects();
        if (file != null) {
            file.padWithSilence();
        }
    }

    /** Finishes the file, and throws if any of it could not be written. */
    public void close() {
        if (file != null) {
            file.close();
        }
    }
}
