package khora.scheduler.execution;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The worker threads, with the frame thread as worker 0.
 *
 * <p>There is no barrier: the frame thread does whatever nobody else has claimed, and waits only for pieces that are
 * under way, so a worker that the operating system has not scheduled costs nothing. A thread without work spins briefly
 * and then sleeps.
 */
public final class Crew implements AutoCloseable {
    /** About what parking and waking cost. Spinning longer would take the core from whoever holds the last chunk. */
    private static final long SPIN_NANOS = 30_000;

    private final Member[] members;
    private final List<Thread> threads = new ArrayList<>();
    private volatile @Nullable Work work;
    private volatile boolean closed;
    private volatile @Nullable Throwable crash;

    private static final class WorkerThread extends Thread {
        final Member member;

        WorkerThread(Member member) {
            super(member::live, "khora-worker-" + member.index);
            this.member = member;
            setDaemon(true);
        }
    }

    private final class Member {
        final int index;
        final Bunk bunk = new Bunk();
        final BooleanSupplier reasonToStayUp = this::hasReasonToStayUp;

        Member(int index) {
            this.index = index;
        }

        /** A worker that dies, as for want of memory, leaves its piece unfinished. The frame thread must not wait for it. */
        void live() {
            try {
                serve();
            } catch (Throwable e) {
                crash = e;
                wakeFrameThread();
            }
        }

        void serve() {
            boolean interrupted = false;
            boolean idle = false;
            long idleSince = 0;
            while (!isFinished()) {
                Work current = work;
                if (current != null && current.tryOne(index)) {
                    idle = false;
                } else if (!idle) {
                    idle = true;
                    idleSince = System.nanoTime();
                } else if (System.nanoTime() - idleSince < SPIN_NANOS) {
                    Thread.onSpinWait();
                } else {
                    idle = false;
                    // An interrupt would turn sleeping into spinning, so it is set aside meanwhile.
                    interrupted |= Thread.interrupted();
                    bunk.sleepUnless(reasonToStayUp);
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }

        /** The frame thread serves until the work is done, and the others until the crew is closed. */
        private boolean isFinished() {
            return index == 0 ? requireNonNull(work).isDone() || crash != null : closed;
        }

        private boolean hasReasonToStayUp() {
            Work current = work;
            return isFinished() || (current != null && current.hasOneFor(index));
        }
    }

    public Crew(int workers) {
        members = IntStream.range(0, workers).mapToObj(Member::new).toArray(Member[]::new);
        Stream.of(members).skip(1).map(WorkerThread::new).forEach(threads::add);
        threads.forEach(Thread::start);
    }

    public int size() {
        return members.length;
    }

    /** Returns the calling thread's number: 0 unless it is one of this crew's own. */
    public int currentWorker() {
        int index = Thread.currentThread() instanceof WorkerThread thread ? thread.member.index : 0;
        return index > 0 && index < members.length && threads.get(index - 1) == Thread.currentThread() ? index : 0;
    }

    /** Returns the crew's own threads. */
    public List<Thread> threads() {
        return List.copyOf(threads);
    }

    /** Makes this the work that the crew looks at. Call it before offering any. */
    void turnTo(Work next) {
        if (work != next) {
            work = next;
        }
    }

    /** Takes part in the work as worker 0 until it is done. */
    void complete() {
        members[0].serve();
        if (crash instanceof Error error) {
            throw error;
        }
        if (crash != null) {
            throw new IllegalStateException("A worker has died, so no frame can run.", crash);
        }
    }

    /** Wakes up to so many sleeping threads. */
    void wake(int count) {
        for (int worker = 0, left = count; worker < members.length && left > 0; worker++) {
            left -= members[worker].bunk.wake() ? 1 : 0;
        }
    }

    /** Wakes the frame thread, for work that only it may do or because the work is done. */
    void wakeFrameThread() {
        members[0].bunk.wake();
    }

    /** Lets go of the last work, so that removed systems can be collected. */
    public void forget() {
        work = null;
    }

    @Override
    public void close() {
        closed = true;
        wake(members.length);
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
