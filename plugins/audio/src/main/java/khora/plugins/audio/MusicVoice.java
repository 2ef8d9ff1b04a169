package khora.plugins.audio;

import khora.api.audio.AudioDevice;
import khora.api.audio.SampleStream;

/** Music that is playing. It resamples one unbroken series of frames, in which a loop's first follows its last. */
final class MusicVoice implements AutoCloseable {
    private final SampleStream stream;
    private final boolean loops;
    private final double stride;
    private final short[] decoded = new short[2048];
    private int decodedFrames;
    private int nextFrame;

    // The two frames that the position lies between.
    private short leftBefore;
    private short rightBefore;
    private short leftAfter;
    private short rightAfter;

    /** Two frames have to be read before the first sample. */
    private double position = 2;

    private float lastGain = Float.NaN;
    private boolean ended;

    MusicVoice(SampleStream stream, boolean loops) {
        this.stream = stream;
        this.loops = loops;
        stride = (double) stream.sampleRate() / AudioDevice.SAMPLE_RATE;
    }

    void mix(float[] mix, int frames, float gain) {
        float from = Float.isNaN(lastGain) ? gain : lastGain;
        for (int i = 0; i < frames; i++, position += stride) {
            for (; position >= 1; position--) {
                readFrame();
            }
            float scale = (from + (gain - from) * i / frames) / Short.MAX_VALUE;
            mix[2 * i] += scale * Mixer.between(leftBefore, leftAfter, (float) position);
            mix[2 * i + 1] += scale * Mixer.between(rightBefore, rightAfter, (float) position);
        }
        lastGain = gain;
    }

    private void readFrame() {
        if (nextFrame == decodedFrames && !ended) {
            nextFrame = 0;
            decodedFrames = stream.read(decoded);
            if (decodedFrames == 0 && loops) {
                stream.rewind();
                decodedFrames = stream.read(decoded);
            }
            ended = decodedFrames == 0;
        }
        leftBefore = leftAfter;
        rightBefore = rightAfter;
        int channels = stream.channels();
        leftAfter = ended ? 0 : decoded[nextFrame * channels];
        rightAfter = ended ? 0 : decoded[nextFrame++ * channels + channels - 1];
    }

    boolean hasEnded() {
        return ended;
    }

    @Override
    public void close() {
        stream.close();
    }
}
