package khora.bench;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import khora.bench.peers.Workload;

/**
 * Runs {@code play_get_set} in ten new JVMs, and reports each. Whether a record is allocated depends on what the JIT
 * inlines, which can differ from one JVM to the next, and a median would hide that.
 */
final class GetSetMeasurements {
    private static final String CASE = "get_set_jvm_";
    private static final int JVMS = 10;
    private static final int TURNS = 40;
    private static final int FRAMES_PER_TURN = 100;

    private GetSetMeasurements() {}

    static List<Result> run(Predicate<String> wanted) throws IOException, InterruptedException {
        return ForkedRuns.measure(
                GetSetMeasurements.class,
                IntStream.range(0, JVMS)
                        .mapToObj(jvm -> CASE + jvm)
                        .filter(wanted)
                        .toList(),
                1);
    }

    /** Times Khora and artemis-odb in turn. The first half of the turns is the warm-up. */
    public static void main(String[] arguments) {
        Workload workload = Workload.named("play_get_set");
        Runnable khora = workload.trial("khora").operation();
        Runnable artemis = workload.trial("artemis").operation();
        System.gc();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        double[] leads = new double[TURNS];
        long bytes = 0;
        for (int turn = 0; turn < TURNS; turn++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            long khoraNanos = time(khora);
            bytes += turn < TURNS / 2 ? 0 : threads.getCurrentThreadAllocatedBytes() - before;
            leads[turn] = (double) time(artemis) / khoraNanos;
        }
        Arrays.sort(leads, TURNS / 2, TURNS);
        ForkedRuns.print("_lead", leads[TURNS * 3 / 4], "x");
        ForkedRuns.print("_allocated", (double) bytes, "B");
    }

    private static long time(Runnable frame) {
        long start = System.nanoTime();
        for (int i = 0; i < FRAMES_PER_TURN; i++) {
            frame.run();
        }
        return System.nanoTime() - start;
    }
}
