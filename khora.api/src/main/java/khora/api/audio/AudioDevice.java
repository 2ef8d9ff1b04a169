package khora.api.audio;

import org.jspecify.annotations.Nullable;

/** Where mixed sound goes: a sound card, or a file. It takes pairs of a left and a right sample, which are called frames. */
public interface AudioDevice {
    /** The frames in a second. */
    int SAMPLE_RATE = 48_000;

    /** Returns how many frames it can take now. One thread at a time may call this and {@link #write}. */
    int writableFrames();

    /** Takes frames that are due, as samples from -1 to 1. It does not wait. */
    void write(float[] samples, int frames);

    /** Sets what it runs, on a thread of its own, when it is about to run dry because the game's frame is late. Null is for nothing. */
    default void onRunningDry(@Nullable Runnable refill) {}
}
