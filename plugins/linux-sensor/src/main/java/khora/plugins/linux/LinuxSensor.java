package khora.plugins.linux;

import khora.api.control.Metric;
import khora.api.control.Rate;
import khora.api.control.Readings;
import khora.api.control.Sensor;
import org.osgi.service.component.annotations.Component;

/**
 * Reads temperature, power and cgroup limits from Linux's files. On other systems it finds none and reports nothing.
 */
@Component
public final class LinuxSensor implements Sensor {
    private final Rate throttling = new Rate();
    private final ThrottleCounts throttleCounts = new ThrottleCounts();

    @Override
    public void read(Readings readings) {
        KernelFolder root = new KernelFolder(readings.root());
        CpuTemperature.report(root, readings);
        throttleCounts.report(root, readings);
        PowerSupplies.report(root, readings);
        ControlGroups.report(root, readings);
        ControlGroups.throttledSeconds(root)
                .ifPresent(total -> throttling
                        .of(total, readings.seconds())
                        .ifPresent(share -> readings.put(Metric.CPU_THROTTLED, Math.min(1, share))));
    }
}
