package khora.dcc.link;

import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jctools.queues.varhandle.SpscVarHandleArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * Carries samples from the frame thread to the DCC, and the emptied ones back. When none is free the frame's sample is
 * dropped and counted: the frame never waits.
 */
public final class TelemetryQueue {
    /** Four seconds at 60 Hz, or one tick of 5,000 unpaced frames a second. */
    private static final int CAPACITY = 256;

    private final Queue<FrameSample> filled;
    private final Queue<FrameSample> free;
    private final AtomicLong dropped = new AtomicLong();

    public TelemetryQueue() {
        this(CAPACITY);
    }

    TelemetryQueue(int capacity) {
        filled = new SpscVarHandleArrayQueue<>(capacity);
        free = new SpscVarHandleArrayQueue<>(capacity);
        for (int i = 0; i < capacity; i++) {
            free.add(new FrameSample());
        }
    }

    /** Returns a sample to fill in and {@link #send}, or null if the DCC is too far behind. Frame thread. */
    public @Nullable FrameSample claim() {
        FrameSample sample = free.poll();
        if (sample == null) {
            dropped.incrementAndGet();
        }
        return sample;
    }

    /** Frame thread. */
    public void send(FrameSample sample) {
        filled.add(sample);
    }

    public long dropped() {
        return dropped.get();
    }

    /** The DCC's thread. */
    public void drain(Consumer<FrameSample> reader) {
        FrameSample sample;
        for (int left = CAPACITY; left > 0 && (sample = filled.poll()) != null; left--) {
            reader.accept(sample);
            sample.clear();
            free.add(sample);
        }
    }
}
