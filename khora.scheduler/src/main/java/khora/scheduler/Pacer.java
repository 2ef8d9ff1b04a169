package khora.scheduler;

import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/**
 * Holds a loop to a frame rate by sleeping. Deadlines follow from each other and not from when the thread woke, so
 * oversleeping does not add up; after a late frame they start afresh, so there is no burst to catch up. One thread.
 */
public final class Pacer {
    private final LongSupplier clock;
    private final LongConsumer sleep;
    private long frameStart;
    private boolean started;

    /** Creates a pacer on the system's clock. */
    public Pacer() {
        this(System::nanoTime, LockSupport::parkNanos);
    }

    Pacer(LongSupplier clock, LongConsumer sleep) {
        this.clock = clock;
        this.sleep = sleep;
    }

    /**
     * Sleeps until a period has passed since the last frame began, or the thread is interrupted. The first call returns
     * at once.
     *
     * @return the time to advance the next frame by: exactly the period, unless the last frame took longer or an
     *     interrupt cut the sleep short
     */
    public long awaitNextFrame(long periodNanos) {
        if (periodNanos < 0) {
            throw new IllegalArgumentException("A period cannot be " + periodNanos + " ns. Pass 0 for no pacing.");
        }
        long now = clock.getAsLong();
        long elapsed = started ? Math.max(periodNanos, now - frameStart) : periodNanos;
        frameStart = started ? frameStart + elapsed : now;
        started = true;
        while (frameStart - now > 0 && !Thread.currentThread().isInterrupted()) {
            sleep.accept(frameStart - now);
            now = clock.getAsLong();
        }
        // A deadline left in the future would be slept off later, once for every interrupted call.
        long unslept = Math.max(0, frameStart - now);
        frameStart -= unslept;
        return elapsed - unslept;
    }
}
