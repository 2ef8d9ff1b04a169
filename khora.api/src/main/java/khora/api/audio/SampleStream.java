package khora.api.audio;

/** Sound that is decoded as it is read. One thread at a time. */
public interface SampleStream extends AutoCloseable {
    /** Returns the frames in a second. A frame has a sample for each channel. */
    int sampleRate();

    /** Returns 1 or 2. */
    int channels();

    /** Fills an array with frames from its start, and returns how many. That is 0 only at the end. */
    int read(short[] samples);

    /** Goes back to the first frame. */
    void rewind();

    @Override
    void close();
}
