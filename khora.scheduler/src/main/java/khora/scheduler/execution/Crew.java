package khora.scheduler.execution;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The worker threads, with the frame thread as worker 0.
 *
 * <p>There is no barrier: the frame thread does whatever nobody else has claimed, and waits only for pieces that are
 * under way, so a worker that the operating system has not scheduled costs nothing. A thread without work spins
 * briefly and then parks. It says that it is asleep <em>before</em> its last look for work, and whoever offers work
 * looks for sleepers <em>after</em> offering it, so a wake-up cannot be lost.
 */
public final class Crew implements AutoCloseable {
    /** About what parking and waking cost. Spinning longer would take the core from whoever holds the last chunk. */
    private static final long SPIN_NANOS = 30_000;

    private static final int AWAKE = 0;
    private static final int ASLEEP = 1;

    /** Keeps each worker's flag on its own cache line. */
    private static final int SPACING = 16;

    private final Thread[] threads;
    private final AtomicIntegerArray sleep;
    private volatile Thread frameThread = Thread.currentThread();
    private volatile @Nullable Work work;
    private volatile boolean closed;

    private static final class Worker extends Thread {
        final Crew crew;
        final int index;

        Worker(Crew crew, int index) {
            super("khora-worker-" + index);
            this.crew = crew;
            this.index = index;
            setDaemon(true);
        }

        @Override
        public void run() {
            crew.serve(index, null);
        }
    }

    public Crew(int workers) {
        sleep = new AtomicIntegerArray(workers * SPACING);
        threads = new Thread[workers - 1];
        for (int index = 1; index < workers; index++) {
            threads[index - 1] = new Worker(this, index);
            threads[index - 1].start();
        }
    }

    public int size() {
        return threads.length + 1;
    }

    /** Returns the calling thread's number: 0 unless it is one of this crew's own. */
    public int currentWorker() {
        return Thread.currentThread() instanceof Worker worker && worker.crew == this ? worker.index : 0;
    }

    /** Returns the crew's own threads. */
    public Thread[] threads() {
        return threads.clone();
    }

    /** Takes part in the work as worker 0 until it is done. */
    public void complete(Work newWork) {
        if (frameThread != Thread.currentThread()) {
            frameThread = Thread.currentThread();
        }
        if (work != newWork) {
            work = newWork;
        }
        serve(0, newWork);
    }

    /** Works until the goal is done or, without one, until the crew is closed. */
    private void serve(int worker, @Nullable Work goal) {
        boolean interrupted = false;
        long idleSince = 0;
        boolean idle = false;
        while (!isFinished(goal)) {
            if (tryOne(worker)) {
                idle = false;
            } else if (!idle) {
                idle = true;
                idleSince = System.nanoTime();
            } else if (System.nanoTime() - idleSince < SPIN_NANOS) {
                Thread.onSpinWait();
            } else {
                idle = false;
                // An interrupt would turn parking into spinning, so it is set aside meanwhile.
                interrupted |= Thread.interrupted();
                doze(worker, goal);
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void doze(int worker, @Nullable Work goal) {
        sleep.set(worker * SPACING, ASLEEP);
        Work current = work;
        if (!isFinished(goal) && (current == null || !current.hasOneFor(worker))) {
            LockSupport.park(this);
        }
        sleep.set(worker * SPACING, AWAKE);
    }

    private boolean isFinished(@Nullable Work goal) {
        return goal == null ? closed : goal.isDone();
    }

    private boolean tryOne(int worker) {
        Work current = work;
        return current != null && current.tryOne(worker);
    }

    /** Wakes up to so many sleeping threads. */
    public void wake(int count) {
        for (int worker = 0, left = count; worker < size() && left > 0; worker++) {
            left -= wakeIfAsleep(worker) ? 1 : 0;
        }
    }

    /** Wakes the frame thread, for work that only it may do or because the work is done. */
    public void wakeFrameThread() {
        wakeIfAsleep(0);
    }

    private boolean wakeIfAsleep(int worker) {
        if (sleep.get(worker * SPACING) == AWAKE || !sleep.compareAndSet(worker * SPACING, ASLEEP, AWAKE)) {
            return false;
        }
        LockSupport.unpark(worker == 0 ? frameThread : threads[worker - 1]);
        return true;
    }

    /** Lets go of the last work, so that removed systems can be collected. */
    public void forget() {
        work = null;
    }

    @Override
    public void close() {
        closed = true;
        for (Thread thread : threads) {
            LockSupport.unpark(thread);
        }
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
