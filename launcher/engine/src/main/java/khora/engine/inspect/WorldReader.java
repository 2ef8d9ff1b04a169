package khora.engine.inspect;

import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import khora.api.spi.WorldBrowser;
import khora.engine.frame.FrameListener;
import khora.engine.frame.FrameStats;

/**
 * Reads the world for other threads. The frame thread does that before a frame, paused or not, and for a limited time.
 * What is left waits for the next frame.
 */
public final class WorldReader implements FrameListener, AutoCloseable {
    private static final long NANOS_PER_FRAME = 1_000_000;

    /** A reading that is made in short pieces. */
    interface Reading<T> {
        /** Does the next piece, and returns the result if it was the last. The result must not change afterwards. */
        Optional<T> advance(WorldBrowser browser);
    }

    private record Job<T, R>(Reading<T> reading, Function<T, R> conversion, CompletableFuture<R> result) {
        /** Returns whether there is more to do. */
        boolean advance(WorldBrowser browser) {
            try {
                if (result.isDone()) {
                    return false;
                }
                Optional<T> read = reading.advance(browser);
                if (read.isPresent()) {
                    var _ = result.completeAsync(() -> conversion.apply(read.get()));
                }
                return read.isEmpty();
            } catch (RuntimeException e) {
                result.completeExceptionally(e);
                return false;
            }
        }
    }

    private final WorldBrowser browser;
    private final Queue<Job<?, ?>> jobs = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    public WorldReader(WorldBrowser browser) {
        this.browser = browser;
    }

    /** Queues a reading, whose result is converted off the frame thread. Cancelling the result ends it. Any thread. */
    <T, R> CompletableFuture<R> read(Reading<T> reading, Function<T, R> conversion) {
        Job<T, R> job = new Job<>(reading, conversion, new CompletableFuture<>());
        // While a game hangs, nothing else takes the cancelled jobs out.
        jobs.removeIf(waiting -> waiting.result.isDone());
        jobs.add(job);
        if (closed) {
            refuseWaiting();
        }
        return job.result;
    }

    /** Readings take turns, so a long search delays no other. */
    @Override
    public void frameStarted() {
        if (jobs.isEmpty()) {
            return;
        }
        long start = System.nanoTime();
        for (Job<?, ?> job; System.nanoTime() - start < NANOS_PER_FRAME && (job = jobs.poll()) != null; ) {
            if (job.advance(browser)) {
                jobs.add(job);
            }
        }
    }

    @Override
    public void frameEnded(FrameStats frame) {}

    /** Fails the readings that are waiting, and all later ones. */
    @Override
    public void close() {
        closed = true;
        refuseWaiting();
    }

    private void refuseWaiting() {
        for (Job<?, ?> job; (job = jobs.poll()) != null; ) {
            job.result.completeExceptionally(new IllegalStateException("The run has ended."));
        }
    }
}
