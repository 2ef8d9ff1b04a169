package khora.engine.frame;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import khora.api.spi.Throwables;

/**
 * A queue of work that any thread can hand to the frame thread, which runs it between two frames. This is how other
 * threads change the world and the schedule without a lock.
 */
public final class FrameTasks {
    private final Thread frameThread = Thread.currentThread();
    private final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();

    /** The tasks that another thread waits for, such as plugin swaps. They are long, and no frame is promised to them. */
    private final Queue<Runnable> awaited = new ConcurrentLinkedQueue<>();

    /** Queues a task and returns at once. Any thread. */
    public void post(Runnable task) {
        queue.add(task);
    }

    /** Runs a task at once on the frame thread, and queues it on any other. */
    public void runOrPost(Runnable task) {
        if (isFrameThread()) {
            task.run();
        } else {
            post(task);
        }
    }

    public boolean isFrameThread() {
        return Thread.currentThread() == frameThread;
    }

    /** Has the frame thread run a task, and waits for it. The thread that created this queue runs the task at once. */
    public void runAndWait(Runnable task) throws ExecutionException, InterruptedException {
        FutureTask<?> future = new FutureTask<>(Throwables.withPrintableFailure(Executors.callable(task)));
        if (isFrameThread()) {
            future.run();
        } else {
            awaited.add(future);
        }
        future.get();
    }

    /** Runs the queued tasks, including those that they post. Frame thread. */
    public void runAll() {
        runPosted();
        for (Runnable task; (task = awaited.poll()) != null; ) {
            task.run();
            runPosted();
        }
    }

    /** Runs only the tasks from {@link #post}, in order. Frame thread. */
    public void runPosted() {
        for (Runnable task; (task = queue.poll()) != null; ) {
            task.run();
        }
    }

    /** Says whether a thread waits in {@link #runAndWait}. */
    public boolean hasAwaited() {
        return !awaited.isEmpty();
    }
}
