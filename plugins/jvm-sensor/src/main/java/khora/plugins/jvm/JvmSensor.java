package khora.plugins.jvm;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import khora.api.control.Metric;
import khora.api.control.Readings;
import khora.api.control.Sensor;
import org.osgi.service.component.annotations.Component;

/** Reports the heap that survived the last collection; what is merely uncollected says nothing of pressure. */
@Component
public final class JvmSensor implements Sensor {
    private final List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .toList();

    @Override
    public void read(Readings readings) {
        long survived = 0;
        for (MemoryPoolMXBean pool : pools) {
            MemoryUsage usage = pool.getCollectionUsage();
            survived += usage == null ? 0 : usage.getUsed();
        }
        if (survived > 0) {
            readings.put(
                    Metric.MEMORY_PRESSURE,
                    Math.min(1, (double) survived / Runtime.getRuntime().maxMemory()));
        }
    }
}
