package khora.scheduler.execution;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The threads that run systems. The frame thread takes part as worker 0, so a pool of size n starts n - 1 threads.
 *
 * <h2>Data structures</h2>
 *
 * <p>The pool has no task queue and no task objects, so a frame allocates nothing. It points at one {@link WorkSource}
 * at a time: the {@link Stage} that holds the systems between two fences. The stage has a {@link SystemNode} for each
 * system, with atomic counts of its unfinished predecessors and chunks, and a {@link WorkTickets} table with a count of
 * claimable work for each node. The table is sorted by priority, and workers scan it from the start. Each worker has a
 * {@link Parker} to sleep on.
 *
 * <h2>Hand-off protocol</h2>
 *
 * <ol>
 *   <li>The frame thread publishes one <em>start ticket</em> for each node that has no predecessor in the stage, and
 *       enters the same loop as the other workers.
 *   <li>The worker that claims a start ticket splits the system's rows into blocks and groups the blocks into chunks.
 *       If there are several chunks, it publishes a <em>chunk ticket</em> for each but the first, wakes as many
 *       workers, and runs the first itself.
 *   <li>The worker that finishes a node's last chunk ends the run, and decrements the counter of each successor. It
 *       publishes a start ticket for any successor that reaches zero.
 *   <li>The worker that finishes the last node wakes the frame thread, which runs the fence alone.
 * </ol>
 *
 * <p>Each hand-off is a volatile write or an atomic update that the next thread reads. Those happens-before edges are
 * what make the plain fields of nodes and runners, and the component data, safe to share. {@code StageStress} checks
 * them.
 *
 * <p>There is no barrier that all workers must reach. The frame thread runs whatever nobody else has claimed and waits
 * only for work in progress, so a worker that the operating system is slow to wake delays nothing. An idle worker spins
 * briefly and then parks.
 *
 * <h2>Why the result is deterministic</h2>
 *
 * <p>Timing decides which worker runs a chunk, how many chunks there are, and the order of independent systems. None of
 * these can reach the simulation:
 *
 * <ul>
 *   <li>Systems whose access conflicts always have a path between them in the graph, so their order is fixed.
 *   <li>Block boundaries depend only on the rows. A chunk is just a run of whole blocks, and a parallel system writes
 *       only the rows of its current block.
 *   <li>Structural changes and events are buffered, and the fence applies them in the order (system, block, sequence).
 *       Reductions are combined in block order, and the failure that is reported is the lowest block's.
 *   <li>A system that may be skipped for lack of time is allowed to change only transient components.
 * </ul>
 */
public final class WorkerPool implements AutoCloseable {
    /**
     * How long an idle worker spins before it parks, which is about what parking and waking cost. Spinning longer could
     * take the core away from the thread that is running the last chunk.
     */
    private static final long SPIN_NANOS = 30_000;

    private final Worker[] workers;
    private final List<Thread> threads = new ArrayList<>();
    private volatile @Nullable WorkSource source;
    private volatile boolean closed;

    /** How many of the workers take work. */
    private volatile int active;
    /** What killed a worker thread, if one has died. Exceptions from systems are caught earlier and never get here. */
    private volatile @Nullable Throwable crash;

    /** A source of work items that the pool's threads claim. Implementations are thread-safe. */
    interface WorkSource {
        /** Claims one item and runs it. Returns false if there was none that this worker may run. */
        boolean tryRunOne(int worker);

        /**
         * Returns whether {@link #tryRunOne} might find an item. If it returns false the worker parks, so a thread that
         * publishes an item later must either run that item itself or wake a worker.
         */
        boolean hasWorkFor(int worker);

        /** Returns whether every item has finished. */
        boolean isDone();
    }

    private static final class WorkerThread extends Thread {
        final Worker worker;

        WorkerThread(Worker worker) {
            super(worker::run, "khora-worker-" + worker.index);
            this.worker = worker;
            setDaemon(true);
        }
    }

    private final class Worker {
        final int index;
        final Parker parker = new Parker();
        final BooleanSupplier wakeCondition = this::shouldStayAwake;

        Worker(int index) {
            this.index = index;
        }

        /**
         * The body of a worker thread. If the thread dies, for example when the heap is full, its work item never
         * finishes, so the frame thread is told to stop waiting for it.
         */
        void run() {
            try {
                workLoop();
            } catch (Throwable e) {
                crash = e;
                wakeFrameThread();
            }
        }

        void workLoop() {
            boolean interrupted = false;
            boolean idle = false;
            long idleSince = 0;
            while (!isFinished()) {
                WorkSource current = source;
                if (current != null && index < active && current.tryRunOne(index)) {
                    idle = false;
                } else if (!idle) {
                    idle = true;
                    idleSince = System.nanoTime();
                } else if (System.nanoTime() - idleSince < SPIN_NANOS) {
                    Thread.onSpinWait();
                } else {
                    idle = false;
                    // Parking returns at once while the interrupt flag is set, which would make this a busy loop. Clear
                    // the flag here and restore it on the way out.
                    interrupted |= Thread.interrupted();
                    parker.parkUnless(wakeCondition);
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }

        /** The frame thread leaves the loop when the stage is done. The other workers stay until the pool is closed. */
        private boolean isFinished() {
            return index == 0 ? requireNonNull(source).isDone() || crash != null : closed;
        }

        private boolean shouldStayAwake() {
            WorkSource current = source;
            return isFinished() || (current != null && index < active && current.hasWorkFor(index));
        }
    }

    public WorkerPool(int size) {
        active = size;
        workers = IntStream.range(0, size).mapToObj(Worker::new).toArray(Worker[]::new);
        Stream.of(workers).skip(1).map(WorkerThread::new).forEach(threads::add);
        threads.forEach(Thread::start);
    }

    public int size() {
        return workers.length;
    }

    /** Has only so many workers take work. Call it between frames. */
    public void setActive(int count) {
        active = Math.clamp(count, 1, workers.length);
    }

    /** Returns the calling thread's worker index, which is 0 for any thread that this pool did not start. */
    public int currentWorker() {
        int index = Thread.currentThread() instanceof WorkerThread thread ? thread.worker.index : 0;
        return index > 0 && index < workers.length && threads.get(index - 1) == Thread.currentThread() ? index : 0;
    }

    /** Returns the threads that the pool started, which do not include the frame thread. */
    public List<Thread> threads() {
        return List.copyOf(threads);
    }

    /** Points the workers at a source of work. Call it before that source publishes any. */
    void setSource(WorkSource next) {
        if (source != next) {
            source = next;
        }
    }

    /** Runs work on the calling thread, as worker 0, until the current source is done. */
    void runUntilDone() {
        workers[0].workLoop();
        if (crash instanceof Error error) {
            throw error;
        }
        if (crash != null) {
            throw new IllegalStateException("A worker has died, so no frame can run.", crash);
        }
    }

    /** Wakes up to {@code count} parked workers. */
    void wake(int count) {
        for (int worker = 0, left = count; worker < workers.length && left > 0; worker++) {
            left -= workers[worker].parker.unpark() ? 1 : 0;
        }
    }

    /** Wakes the frame thread, for work that only it may do or because the work is done. */
    void wakeFrameThread() {
        workers[0].parker.unpark();
    }

    /** Drops the reference to the last source, so that removed systems and their classes can be garbage collected. */
    public void clearSource() {
        source = null;
    }

    @Override
    public void close() {
        closed = true;
        wake(workers.length);
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
