package khora.engine;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Work that other threads hand to the frame thread, which does it between frames. */
final class Errands {
    private final Thread starter = Thread.currentThread();
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();

    void post(Runnable errand) {
        waiting.add(errand);
    }

    /** Waits for the frame thread to have done the work, unless this is that thread. */
    void await(Runnable errand) throws ExecutionException, InterruptedException {
        FutureTask<?> task = new FutureTask<>(errand, true);
        if (Thread.currentThread() == starter) {
            task.run();
        } else {
            waiting.add(task);
        }
        task.get();
    }

    /** Frame thread. */
    void runAll() {
        for (Runnable errand; (errand = waiting.poll()) != null; ) {
            errand.run();
        }
    }
}
