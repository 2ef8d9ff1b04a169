package khora.plugins.audio;

import java.util.stream.Stream;
import khora.api.audio.AudioLane;
import khora.api.audio.Sound;

/** The effects that the mixer has yet to start. They wait here for a frame if the device's thread is mixing. */
final class NewEffects implements AudioLane.Effects {
    private final Voice[] waiting =
            Stream.generate(Voice::new).limit(Mixer.MAX_EFFECTS).toArray(Voice[]::new);
    private int count;

    @Override
    public void start(Sound sound, float volume, float pan, float pitch) {
        if (count < waiting.length && sound.frames() > 0) {
            waiting[count++].start(sound, volume, pan, pitch);
        }
    }

    void handOver(Mixer mixer) {
        for (int i = 0; i < count; i++) {
            waiting[i] = mixer.exchange(waiting[i]);
        }
        count = 0;
    }
}
