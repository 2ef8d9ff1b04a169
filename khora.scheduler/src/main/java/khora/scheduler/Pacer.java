package khora.scheduler;

import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/**
 * Holds a loop to a frame rate by sleeping. It is not thread-safe.
 *
 * <p>Each deadline is one period after the previous deadline, not after the moment the thread woke, so oversleeping
 * does not accumulate. After a late frame the deadlines restart from the current time, so no burst of short frames
 * follows.
 */
public final class Pacer {
    private static final boolean IS_WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

    private final LongSupplier clock;
    private final LongConsumer sleep;
    private long frameStart;
    private boolean started;

    /** Creates a pacer on the system's clock. */
    public Pacer() {
        this(System::nanoTime, IS_WINDOWS ? nanos -> sleep(windowsSleepMillis(nanos)) : LockSupport::parkNanos);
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
        // After an interrupt the deadline is still ahead. Pull it back to the present, or the next call would also
        // sleep for the time that this one skipped.
        long unslept = Math.max(0, frameStart - now);
        frameStart -= unslept;
        return elapsed - unslept;
    }

    /**
     * Returns what to pass to {@link Thread#sleep} on Windows, whose timer ticks every 15.6 ms. The JVM raises that to
     * 1 ms during a sleep, but not while a thread parks, and not for a sleep of a multiple of 10 ms.
     */
    static long windowsSleepMillis(long nanos) {
        long millis = Math.ceilDiv(nanos, 1_000_000);
        return millis % 10 == 0 ? millis - 1 : millis;
    }

    private static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
