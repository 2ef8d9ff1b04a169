package khora.plugins.audio;

import java.util.Arrays;
import java.util.stream.Stream;
import khora.api.audio.Audio;
import khora.api.audio.AudioDevice;
import khora.api.audio.AudioLane;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the music and the most audible effects. The other effects go on unheard, and come back if a voice becomes free. It
 * allocates only when the music changes. One thread at a time.
 */
final class Mixer {
    /** The effects that can be playing, heard or not. */
    static final int MAX_EFFECTS = 256;

    /** Voices are chosen anew, and gains change, over so many frames: 5 ms. */
    private static final int BLOCK_FRAMES = 240;

    private final AudioLane lane;
    private final AudioDevice device;
    private final float[] mix = new float[2 * BLOCK_FRAMES];

    /** The first {@link #playing} are in use. */
    private final Voice[] effects =
            Stream.generate(Voice::new).limit(MAX_EFFECTS).toArray(Voice[]::new);

    private int playing;
    private @Nullable MusicVoice music;
    private int musicChanges = -1;
    private boolean closed;

    Mixer(AudioLane lane, AudioDevice device) {
        this.lane = lane;
        this.device = device;
    }

    /** Starts a voice, in place of the least audible if there is no room, and returns one that is free. */
    Voice exchange(Voice started) {
        started.updateAudibility(lane);
        int slot = playing;
        if (playing < MAX_EFFECTS) {
            playing++;
        } else {
            sortByAudibility();
            slot = MAX_EFFECTS - 1;
            if (effects[slot].audibility >= started.audibility) {
                return started;
            }
        }
        Voice free = effects[slot];
        effects[slot] = started;
        return free;
    }

    /** Gives the device all that it can take, unless nothing is playing. Returns how many effects are. */
    int mixWhatIsDue(int voices) {
        for (int due = closed ? 0 : device.writableFrames(); due > 0 && !isIdle(); due -= BLOCK_FRAMES) {
            int frames = Math.min(due, BLOCK_FRAMES);
            Arrays.fill(mix, 0);
            mixMusic(frames);
            mixEffects(frames, voices);
            device.write(mix, frames);
        }
        return playing;
    }

    private boolean isIdle() {
        if (music == null && musicChanges != lane.musicChanges()) {
            musicChanges = lane.musicChanges();
            music = lane.music()
                    .flatMap(piece -> piece.open().map(stream -> new MusicVoice(stream, piece.loops())))
                    .orElse(null);
        }
        return music == null && playing == 0;
    }

    /** Music that has been replaced fades out over one block. */
    private void mixMusic(int frames) {
        if (music != null) {
            boolean replaced = musicChanges != lane.musicChanges();
            music.mix(mix, frames, replaced ? 0 : lane.volume(Audio.MUSIC));
            if (replaced || music.hasEnded()) {
                closeMusic();
            }
        }
    }

    private void mixEffects(int frames, int voices) {
        for (int i = 0; i < playing; i++) {
            effects[i].updateAudibility(lane);
        }
        sortByAudibility();
        int kept = 0;
        for (int i = 0; i < playing; i++) {
            Voice voice = effects[i];
            voice.mix(mix, frames, i < voices);
            if (voice.hasEnded()) {
                voice.stop();
            } else {
                effects[i] = effects[kept];
                effects[kept++] = voice;
            }
        }
        playing = kept;
    }

    /** An insertion sort: the order hardly changes from block to block, and among equals those that were heard stay so. */
    private void sortByAudibility() {
        for (int i = 1; i < playing; i++) {
            Voice voice = effects[i];
            int at = i;
            for (; at > 0 && effects[at - 1].audibility < voice.audibility; at--) {
                effects[at] = effects[at - 1];
            }
            effects[at] = voice;
        }
    }

    static float between(short from, short to, float share) {
        return from + (to - from) * share;
    }

    private void closeMusic() {
        if (music != null) {
            music.close();
            music = null;
        }
    }

    void close() {
        closed = true;
        closeMusic();
    }
}
