package khora.plugins.audio;

import khora.api.audio.AudioDevice;
import khora.api.audio.AudioLane;
import khora.api.audio.Sound;

/** One effect that is playing, whether or not it is heard. Reused. */
final class Voice {
    private static final Sound NOTHING = Sound.of(AudioDevice.SAMPLE_RATE, 1, new short[0]);

    private Sound sound = NOTHING;
    private float volume;
    private float left;
    private float right;

    /** Both count the sound's own frames. */
    private double position;

    private double stride;

    /** The gain at the end of the last block, or NaN before the first. */
    private float lastGain;

    /** The gain that it is heard with, and how loud that makes it now. */
    private float gain;

    float audibility;

    void start(Sound next, float nextVolume, float pan, float pitch) {
        sound = next;
        volume = nextVolume;
        // One channel is spread at constant power. Of two, the far one is turned down.
        double angle = (pan + 1) * Math.PI / 4;
        left = next.channels() == 1 ? (float) Math.cos(angle) : Math.min(1, 1 - pan);
        right = next.channels() == 1 ? (float) Math.sin(angle) : Math.min(1, 1 + pan);
        position = 0;
        stride = (double) pitch * next.sampleRate() / AudioDevice.SAMPLE_RATE;
        lastGain = Float.NaN;
    }

    void updateAudibility(AudioLane lane) {
        gain = volume * lane.volume(sound.group());
        audibility = gain * sound.loudnessAt((int) position);
    }

    /** Adds a block to the mix, or only lets its time pass. A change of gain is spread over the block, so that it does not click. */
    void mix(float[] mix, int frames, boolean heard) {
        float to = heard ? gain : 0;
        float from = Float.isNaN(lastGain) ? to : lastGain;
        int length = sound.frames();
        for (int i = 0; i < frames && from + to > 0 && position + i * stride < length; i++) {
            double at = position + i * stride;
            int frame = (int) at;
            int next = Math.min(frame + 1, length - 1);
            float between = (float) (at - frame);
            float scale = (from + (to - from) * i / frames) / Short.MAX_VALUE;
            mix[2 * i] += left * scale * Mixer.between(sound.sample(frame, 0), sound.sample(next, 0), between);
            mix[2 * i + 1] += right * scale * Mixer.between(sound.sample(frame, 1), sound.sample(next, 1), between);
        }
        position += frames * stride;
        lastGain = to;
    }

    boolean hasEnded() {
        return position >= sound.frames();
    }

    void stop() {
        sound = NOTHING;
    }
}
