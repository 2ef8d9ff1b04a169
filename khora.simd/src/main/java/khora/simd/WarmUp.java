package khora.simd;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Exercises the vector kernels until the optimising compiler has taken them. Before that every vector is an object, a
 * first frame over a large world takes hundreds of milliseconds, and a kernel that is called once a frame stays slow
 * for minutes. A kernel counts as compiled when it stops allocating.
 */
final class WarmUp {
    private static final Duration LIMIT = Duration.ofSeconds(3);

    /** A few of the widest vectors and a tail. */
    private static final int ROWS = 70;

    private interface Call {
        void run(int start, int end);
    }

    private WarmUp() {}

    static void run(Kernels kernels) {
        float[] a = new float[ROWS];
        float[] b = new float[ROWS];
        float[] c = new float[ROWS];
        float[] d = new float[ROWS];
        float[] speed = new float[ROWS];
        // Zero and other lengths both occur, so that compiled code is not thrown away at its first real input.
        for (int row = 0; row < ROWS; row += 2) {
            a[row] = b[row] = speed[row] = 1;
        }
        List<Call> cold = new ArrayList<>(List.of(
                (start, end) -> kernels.integrate(c, speed, 0.5f, start, end),
                (start, end) -> kernels.normalise(a, b, start, end),
                (start, end) -> kernels.steer(a, b, c, d, speed, 0, 0, 0.5f, start, end)));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long deadline = System.nanoTime() + LIMIT.toNanos();
        while (!cold.isEmpty() && deadline - System.nanoTime() > 0) {
            cold.removeIf(call -> {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int end = 0; end <= ROWS; end++) {
                    call.run(end % 3 == 0 ? end / 4 : 0, end);
                }
                return threads.getCurrentThreadAllocatedBytes() == before;
            });
        }
    }
}
