package khora.plugins.jvm;

import com.sun.management.ThreadMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.Comparator;
import java.util.List;
import khora.api.control.Metric;
import khora.api.control.Rate;
import khora.api.control.Readings;
import khora.api.control.Sensor;
import khora.api.settings.Setting;
import org.osgi.service.component.annotations.Component;

/**
 * Reports the heap in use, the allocation rate and the share of time spent in garbage collection pauses. The heap is
 * measured after collection, because garbage that has not been collected yet is no pressure.
 */
@Component
public final class JvmSensor implements Sensor {
    /** 0 stands for the largest heap that the JVM may have. */
    private static final Setting<Double> HEAP_BUDGET = Setting.number("heap_budget_mb", 0, 0, 1e7);

    /**
     * How long the heap's figure holds after a collection. Memory that the game frees shows only at the next one, which
     * never comes if nothing allocates. A heap that is really short is collected far more often than this.
     */
    private static final double FRESH_SECONDS = 5;

    private final List<MemoryPoolMXBean> pools;
    private final List<GarbageCollectorMXBean> collectors;
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final Rate allocation = new Rate();
    private final Rate pauses = new Rate();
    private long lastCollections = -1;
    private double collectedAtSeconds;

    /** Reads this JVM. */
    public JvmSensor() {
        this(ManagementFactory.getMemoryPoolMXBeans(), ManagementFactory.getGarbageCollectorMXBeans());
    }

    JvmSensor(List<MemoryPoolMXBean> pools, List<GarbageCollectorMXBean> collectors) {
        this.pools =
                pools.stream().filter(pool -> pool.getType() == MemoryType.HEAP).toList();
        this.collectors = collectors;
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(HEAP_BUDGET);
    }

    @Override
    public void read(Readings readings) {
        double survived = pools.stream().mapToLong(JvmSensor::survivedIn).sum();
        double budget = readings.settings().get(HEAP_BUDGET) * (1 << 20);
        if (isFresh(readings.seconds()) && survived > 0) {
            readings.put(Metric.HEAP_BYTES, survived);
            readings.put(
                    Metric.MEMORY_PRESSURE,
                    Math.min(
                            1,
                            survived
                                    / (budget > 0
                                            ? budget
                                            : (double) Runtime.getRuntime().maxMemory())));
        }
        long allocated = threads.getTotalThreadAllocatedBytes();
        if (allocated >= 0) {
            allocation
                    .of((double) allocated, readings.seconds())
                    .ifPresent(rate -> readings.put(Metric.ALLOCATED_BYTES_PER_SECOND, rate));
        }
        // ZGC and Shenandoah have separate beans for their concurrent cycles, which do not pause the game.
        double pausedSeconds = collectors.stream()
                        .filter(collector -> !collector.getName().endsWith("Cycles"))
                        .mapToLong(collector -> Math.max(0, collector.getCollectionTime()))
                        .sum()
                / 1e3;
        pauses.of(pausedSeconds, readings.seconds())
                .ifPresent(share -> readings.put(Metric.GC_PAUSED, Math.min(1, share)));
    }

    /** A pool may have shrunk since its figure was taken, as G1's does when a young collection frees a large array. */
    private static long survivedIn(MemoryPoolMXBean pool) {
        MemoryUsage collected = pool.getCollectionUsage();
        MemoryUsage present = pool.getUsage();
        return collected == null
                ? 0
                : Math.min(collected.getUsed(), present == null ? Long.MAX_VALUE : present.getUsed());
    }

    /** Says whether the fullest pool was collected lately. Collecting the young generation says nothing of the old. */
    private boolean isFresh(double seconds) {
        long collections = pools.stream().max(Comparator.comparingLong(JvmSensor::survivedIn)).stream()
                .flatMap(pool -> collectors.stream()
                        .filter(collector ->
                                List.of(collector.getMemoryPoolNames()).contains(pool.getName())))
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
        if (collections != lastCollections) {
            lastCollections = collections;
            collectedAtSeconds = seconds;
        }
        return seconds - collectedAtSeconds <= FRESH_SECONDS;
    }
}
