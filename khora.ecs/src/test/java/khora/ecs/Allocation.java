package khora.ecs;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Reads the JVM's count of what this thread has allocated. */
final class Allocation {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Allocation() {}

    static long soFar() {
        return THREADS.getCurrentThreadAllocatedBytes();
    }

    /** Returns the least that any of some runs allocated, since the first ones grow buffers and load classes. */
    static long leastOf(Runnable work) {
        long least = Long.MAX_VALUE;
        for (int run = 0; run < 20; run++) {
            long before = soFar();
            work.run();
            least = Math.min(least, soFar() - before);
        }
        return least;
    }
}
