package khora.plugins.oshi;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import khora.api.control.Metric;
import khora.api.control.Readings;
import khora.api.control.Sensor;
import khora.api.settings.Setting;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import oshi.SystemInfo;
import oshi.hardware.HardwareAbstractionLayer;
import oshi.hardware.PowerSource;

/** Asks OSHI, which rides inside this bundle. On Linux, which has a sensor of its own, it loads none of it unless told to. */
@Component
public final class OshiSensor implements Sensor {
    private static final Setting<Boolean> ON_LINUX = Setting.flag("on_linux", false);

    /** On Windows a reading is a WMI query, which is too dear to make twice a second. */
    private static final double PERIOD_SECONDS = 5;

    private @Nullable HardwareAbstractionLayer hardware;
    private Map<Metric, Double> latest = Map.of();
    private double readAt = Double.NEGATIVE_INFINITY;

    @Override
    public List<Setting<?>> settings() {
        return List.of(ON_LINUX);
    }

    @Override
    public void read(Readings readings) {
        boolean isElsewhere = readings.root().toAbsolutePath().getParent() != null;
        if (isElsewhere
                || (System.getProperty("os.name", "").equals("Linux")
                        && !readings.settings().get(ON_LINUX))) {
            return;
        }
        if (readings.seconds() - readAt >= PERIOD_SECONDS) {
            hardware = hardware != null ? hardware : new SystemInfo().getHardware();
            latest = read(hardware);
            readAt = readings.seconds();
        }
        latest.forEach(readings::put);
    }

    /** OSHI gives 0 degrees for a sensor that is not there, and on a desktop a battery without any capacity. */
    static Map<Metric, Double> read(HardwareAbstractionLayer hardware) {
        Map<Metric, Double> values = new HashMap<>();
        double celsius = hardware.getSensors().getCpuTemperature();
        if (celsius > 0) {
            values.put(Metric.CELSIUS, celsius);
        }
        List<PowerSource> batteries = hardware.getPowerSources().stream()
                .filter(source -> source.getMaxCapacity() > 1 && source.getRemainingCapacityPercent() >= 0)
                .toList();
        if (!batteries.isEmpty()) {
            double held = batteries.stream()
                    .mapToDouble(source -> Math.min(1, source.getRemainingCapacityPercent()) * source.getMaxCapacity())
                    .sum();
            values.put(
                    Metric.BATTERY_PERCENT,
                    100
                            * held
                            / batteries.stream()
                                    .mapToDouble(PowerSource::getMaxCapacity)
                                    .sum());
            values.put(Metric.ON_MAINS, batteries.stream().anyMatch(PowerSource::isPowerOnLine) ? 1.0 : 0.0);
        }
        return values;
    }
}
