package khora.simd;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/**
 * Runs the vector kernels until C2, HotSpot's optimising compiler, has compiled them.
 *
 * <p>Until then every vector is a heap object. Without a warm-up, the first frame of a large world takes hundreds of
 * milliseconds, and a kernel that is called only once a frame stays slow for minutes. Compiled code keeps its vectors
 * in registers, so a kernel counts as compiled when it stops allocating.
 */
final class WarmUp {
    /** Enough rows for a few of the widest vectors and a scalar tail. */
    static final int ROWS = 70;

    /** The longest that warming {@link Kernels} may take. It is short because a game may be waiting for it. */
    private static final Duration START_LIMIT = Duration.ofSeconds(3);

    /** Long enough that a busy machine is not mistaken for a JIT that cannot compile a kernel. */
    private static final Duration GIVE_UP_LIMIT = Duration.ofSeconds(20);

    private static final int REST_PER_WORK = 3;

    interface Call {
        void run(int start, int end);
    }

    private WarmUp() {}

    /** Warms the kernels up and returns them, even if time ran out: the JIT then finishes while the game runs. */
    static Kernels warmed(Kernels vector) {
        runUntilCompiled(WarmUpWorkloads.kernels(vector), START_LIMIT);
        return vector;
    }

    /** Returns a family's vector implementation once it is compiled, or its scalar one if that does not happen. */
    static <T> T compiledOr(T scalar, T vector, Function<T, List<Call>> workloads) {
        if (VectorSupport.BITS == 0) {
            return scalar;
        }
        if (runUntilCompiled(workloads.apply(vector), GIVE_UP_LIMIT)) {
            return vector;
        }
        LoggerFactory.getLogger(Kernels.class)
                .info(
                        "Using scalar kernels for {}: the JIT did not compile its vectors within {} seconds.",
                        scalar.getClass().getSimpleName(),
                        GIVE_UP_LIMIT.toSeconds());
        return scalar;
    }

    /** Repeats the calls until none of them allocates. Returns false if the time limit passes first. */
    static boolean runUntilCompiled(List<Call> calls, Duration limit) {
        List<Call> cold = new ArrayList<>(calls);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long deadline = System.nanoTime() + limit.toNanos();
        while (!cold.isEmpty() && deadline - System.nanoTime() > 0) {
            cold.removeIf(call -> {
                long began = System.nanoTime();
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int end = 0; end <= ROWS; end++) {
                    call.run(end % 3 == 0 ? end / 4 : 0, end);
                }
                boolean compiled = threads.getCurrentThreadAllocatedBytes() == before;
                // Linux ignores the priorities of Java's threads, so the lowest one has to make room by itself.
                if (Thread.currentThread().getPriority() == Thread.MIN_PRIORITY) {
                    LockSupport.parkNanos(REST_PER_WORK * (System.nanoTime() - began));
                }
                return compiled;
            });
        }
        return cold.isEmpty();
    }
}
