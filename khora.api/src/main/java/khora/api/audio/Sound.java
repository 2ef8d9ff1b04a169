package khora.api.audio;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import khora.api.media.MediaFiles;

/** An effect, decoded whole. Immutable. */
public final class Sound {
    /** The longest effect that is loaded. Anything longer is {@link Music}. */
    private static final int MAX_SECONDS = 60;

    private static final int LOUDNESS_BITS = 10;

    private final int sampleRate;
    private final int channels;
    private final short[] samples;
    private final float[] loudness;
    private final String group;
    private final Optional<String> problem;

    private Sound(
            int sampleRate, int channels, short[] samples, float[] loudness, String group, Optional<String> problem) {
        this.sampleRate = sampleRate;
        this.channels = channels;
        this.samples = samples;
        this.loudness = loudness;
        this.group = group;
        this.problem = problem;
    }

    /** Returns a sound with a copy of these samples. Those of two channels alternate, from the left. */
    public static Sound of(int sampleRate, int channels, short[] samples) {
        if (sampleRate < 1 || channels < 1 || channels > 2 || samples.length % channels != 0) {
            throw new IllegalArgumentException(
                    "A sound has a positive rate, and whole frames of 1 or 2 channels; this one has the rate "
                            + sampleRate + ", and " + samples.length + " samples in " + channels + ".");
        }
        float[] loudness = new float[((samples.length / channels) >> LOUDNESS_BITS) + 2];
        for (int i = 0; i < samples.length; i++) {
            int block = (i / channels) >> LOUDNESS_BITS;
            loudness[block] = Math.max(loudness[block], Math.abs(samples[i] / (float) Short.MAX_VALUE));
        }
        return new Sound(sampleRate, channels, samples.clone(), loudness, Audio.EFFECTS, Optional.empty());
    }

    /**
     * Reads a WAV or an Ogg Vorbis file from the jar of a class. One that cannot be used is named in the log, and is silent.
     *
     * @param resource its path from the class's package or, with a leading slash, from the jar's root
     */
    public static Sound load(Class<?> owner, String resource) {
        try (SampleStream stream = MediaFiles.decoder(SoundDecoder.class)
                .open(MediaFiles.read(owner, resource))
                .get()) {
            return of(stream.sampleRate(), stream.channels(), readAll(stream));
        } catch (IOException e) {
            String problem = MediaFiles.refuse("The sound " + resource + " is silent", e);
            return new Sound(
                    AudioDevice.SAMPLE_RATE, 1, new short[0], new float[2], Audio.EFFECTS, Optional.of(problem));
        }
    }

    private static short[] readAll(SampleStream stream) throws IOException {
        short[] piece = new short[1 << 14];
        short[] all = new short[piece.length];
        int size = 0;
        for (int count; (count = stream.read(piece) * stream.channels()) > 0; size += count) {
            if (size + count > MAX_SECONDS * stream.sampleRate() * stream.channels()) {
                throw new IOException("it is longer than the limit of " + MAX_SECONDS + " seconds. Load it as Music");
            }
            all = size + count > all.length ? Arrays.copyOf(all, 2 * all.length) : all;
            System.arraycopy(piece, 0, all, size, count);
        }
        return Arrays.copyOf(all, size);
    }

    /** Returns the same sound in another {@linkplain Audio#setVolume volume group}. */
    public Sound inGroup(String name) {
        return new Sound(sampleRate, channels, samples, loudness, requireNonNull(name, "The group is null."), problem);
    }

    /** Returns its volume group. */
    public String group() {
        return group;
    }

    /** Returns why its file was refused, if it was. */
    public Optional<String> problem() {
        return problem;
    }

    /** Returns the frames in a second. */
    public int sampleRate() {
        return sampleRate;
    }

    /** Returns 1 or 2. */
    public int channels() {
        return channels;
    }

    /** Returns its length in frames. */
    public int frames() {
        return samples.length / channels;
    }

    /** Returns a sample of the left channel, 0, or of the right one, 1. */
    public short sample(int frame, int channel) {
        return samples[channels == 1 ? frame : 2 * frame + channel];
    }

    /** Returns its peak, from 0 to 1, in the next one or two thousand frames. */
    public float loudnessAt(int frame) {
        return Math.max(loudness[frame >> LOUDNESS_BITS], loudness[(frame >> LOUDNESS_BITS) + 1]);
    }
}
