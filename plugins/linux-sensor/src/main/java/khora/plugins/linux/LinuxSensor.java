package khora.plugins.linux;

import khora.api.control.Metric;
import khora.api.control.Readings;
import khora.api.control.Sensor;
import org.osgi.service.component.annotations.Component;

/** Reads what Linux knows of the machine. Elsewhere it finds no files and reports nothing. */
@Component
public final class LinuxSensor implements Sensor {
    @Override
    public void read(Readings readings) {
        Folder root = new Folder(readings.root());
        Temperature.ofProcessor(root).ifPresent(celsius -> readings.put(Metric.CELSIUS, celsius));
        Power.report(root, readings);
        ControlGroups.report(root, readings);
    }
}
