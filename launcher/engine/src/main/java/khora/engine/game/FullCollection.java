package khora.engine.game;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import org.slf4j.LoggerFactory;

/** Moves all live objects to the old generation, so that no young collection has to copy them during play. */
final class FullCollection {
    private static final String MAX_FREE = "MaxHeapFreeRatio";

    private FullCollection() {}

    /** The collector would also give unused memory back, and the first snapshot or repack would then wait for the heap to grow again. */
    static void runKeepingHeap() {
        try {
            HotSpotDiagnosticMXBean options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            String before = options.getVMOption(MAX_FREE).getValue();
            options.setVMOption(MAX_FREE, "100");
            System.gc();
            options.setVMOption(MAX_FREE, before);
        } catch (IllegalArgumentException e) {
            LoggerFactory.getLogger(FullCollection.class).debug("This JVM has no option {}", MAX_FREE, e);
        }
    }
}
