package khora.bench.peers;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import khora.simd.UniformGrid;

/**
 * A parallel loop on the calling thread and one helper. Both claim chunks as they become free, so the caller never
 * waits for a helper that has not started.
 */
final class TwoThreadLoop {
    /** The most rows in one chunk. */
    static final int CHUNK = 8192;

    interface Loop {
        void run(int start, int end);
    }

    private final ExecutorService helper =
            Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());

    void parallelFor(int rows, Loop loop) {
        parallelFor(rows, CHUNK, loop);
    }

    void link(UniformGrid grid) {
        parallelFor(grid.split(2), 1, (part, _) -> grid.link(part));
    }

    private void parallelFor(int rows, int chunk, Loop loop) {
        AtomicInteger claimed = new AtomicInteger();
        AtomicInteger done = new AtomicInteger();
        Runnable work = () -> {
            for (int start; (start = claimed.getAndAdd(chunk)) < rows; done.addAndGet(chunk)) {
                loop.run(start, Math.min(rows, start + chunk));
            }
        };
        helper.execute(work);
        work.run();
        while (done.get() < rows) {
            Thread.onSpinWait();
        }
    }
}
