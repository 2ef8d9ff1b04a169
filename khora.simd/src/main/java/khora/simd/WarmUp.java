package khora.simd;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/**
 * Exercises the vector kernels until the optimising compiler has taken them. Before that every vector is an object, a
 * first frame over a large world takes hundreds of milliseconds, and a kernel that is called once a frame stays slow
 * for minutes. A kernel counts as compiled when it stops allocating.
 */
final class WarmUp {
    /** A few of the widest vectors and a tail. */
    static final int ROWS = 70;

    /** The longest that {@link Kernels}, which the engine itself asks for, may hold up a start. */
    private static final Duration START_LIMIT = Duration.ofSeconds(3);

    /** Long enough that a busy machine is not mistaken for a JIT that cannot compile a kernel. */
    private static final Duration GIVE_UP_LIMIT = Duration.ofSeconds(20);

    interface Call {
        void run(int start, int end);
    }

    private WarmUp() {}

    static Kernels warmed(Kernels vector) {
        compiles(Exercises.kernels(vector), START_LIMIT);
        return vector;
    }

    /** Returns a family's vector code once it is compiled, or else its scalar twins. */
    static <T> T compiledOr(T scalar, T vector, Function<T, List<Call>> exercises) {
        if (VectorSupport.BITS == 0) {
            return scalar;
        }
        if (compiles(exercises.apply(vector), GIVE_UP_LIMIT)) {
            return vector;
        }
        LoggerFactory.getLogger(Kernels.class)
                .info(
                        "Using scalar kernels for {}: the JIT did not compile its vectors within {} seconds.",
                        scalar.getClass().getSimpleName(),
                        GIVE_UP_LIMIT.toSeconds());
        return scalar;
    }

    static boolean compiles(List<Call> calls, Duration limit) {
        List<Call> cold = new ArrayList<>(calls);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long deadline = System.nanoTime() + limit.toNanos();
        while (!cold.isEmpty() && deadline - System.nanoTime() > 0) {
            cold.removeIf(call -> {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int end = 0; end <= ROWS; end++) {
                    call.run(end % 3 == 0 ? end / 4 : 0, end);
                }
                return threads.getCurrentThreadAllocatedBytes() == before;
            });
        }
        return cold.isEmpty();
    }
}
