package khora.plugins.linux;

import khora.api.control.Metric;
import khora.api.control.Rate;
import khora.api.control.Readings;
import khora.api.control.Sensor;
import org.osgi.service.component.annotations.Component;

/** Reads what Linux knows of the machine. Elsewhere it finds no files and reports nothing. */
@Component
public final class LinuxSensor implements Sensor {
    private final Rate throttling = new Rate();

    @Override
    public void read(Readings readings) {
        Folder root = new Folder(readings.root());
        Temperature.ofProcessor(root).ifPresent(celsius -> readings.put(Metric.CELSIUS, celsius));
        Power.report(root, readings);
        ControlGroups.report(root, readings);
        ControlGroups.throttledSeconds(root)
                .ifPresent(total -> throttling
                        .of(total, readings.seconds())
                        .ifPresent(share -> readings.put(Metric.CPU_THROTTLED, Math.min(1, share))));
    }
}
