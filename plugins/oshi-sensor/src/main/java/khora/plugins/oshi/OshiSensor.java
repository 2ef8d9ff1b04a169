package khora.plugins.oshi;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import khora.api.control.Metric;
import khora.api.control.Readings;
import khora.api.control.Sensor;
import khora.api.settings.Setting;
import khora.api.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import oshi.SystemInfo;
import oshi.hardware.HardwareAbstractionLayer;
import oshi.hardware.PowerSource;

/**
 * Reads temperature and battery through the OSHI library, which is embedded in this bundle. Linux has a sensor of its
 * own, so there OSHI is not loaded unless a setting asks for it.
 */
@Component
public final class OshiSensor implements Sensor {
    private static final Setting<Boolean> ON_LINUX = Setting.flag("on_linux", false);

    /** For a machine on which the user knows that OSHI reads the processor itself. */
    private static final Setting<Boolean> TRUST_TEMPERATURE = Setting.flag("trust_temperature", false);

    /** A broken sensor reads its register's maximum. */
    private static final double HOTTEST_PLAUSIBLE_CELSIUS = 125;

    /** On Windows a reading is a WMI query, which is too slow to make twice a second. */
    private static final double PERIOD_SECONDS = 5;

    private @Nullable HardwareAbstractionLayer hardware;
    private Map<Metric, Double> latest = Map.of();
    private double readAt = Double.NEGATIVE_INFINITY;

    @Override
    public List<Setting<?>> settings() {
        return List.of(ON_LINUX, TRUST_TEMPERATURE);
    }

    @Override
    public void read(Readings readings) {
        // OSHI can only read the real machine, so it stays silent when the sensors are pointed at another root folder.
        boolean hasOtherRoot = readings.root().toAbsolutePath().getParent() != null;
        if (hasOtherRoot
                || (System.getProperty("os.name", "").equals("Linux")
                        && !readings.settings().get(ON_LINUX))) {
            return;
        }
        if (readings.seconds() - readAt >= PERIOD_SECONDS) {
            hardware = hardware != null ? hardware : new SystemInfo().getHardware();
            latest = read(hardware);
            readAt = readings.seconds();
        }
        trusted(latest, System.getProperty("os.name", ""), readings.settings()).forEach(readings::put);
    }

    /**
     * Leaves out a temperature that may not be the processor's. On Windows and Linux, OSHI falls back to an ACPI zone
     * without saying so, and such a zone may report a fixed value or any spot on the board.
     */
    static Map<Metric, Double> trusted(Map<Metric, Double> values, String system, Settings settings) {
        Map<Metric, Double> kept = new HashMap<>(values);
        if (!system.startsWith("Mac") && !system.equals("FreeBSD") && !settings.get(TRUST_TEMPERATURE)) {
            kept.remove(Metric.CELSIUS);
        }
        return kept;
    }

    /** Leaves out OSHI's placeholders: 0 degrees for a missing sensor, and a battery without capacity on a desktop. */
    static Map<Metric, Double> read(HardwareAbstractionLayer hardware) {
        Map<Metric, Double> values = new HashMap<>();
        double celsius = hardware.getSensors().getCpuTemperature();
        if (celsius > 0 && celsius <= HOTTEST_PLAUSIBLE_CELSIUS) {
            values.put(Metric.CELSIUS, celsius);
        }
        List<PowerSource> batteries = hardware.getPowerSources().stream()
                .filter(source -> source.getMaxCapacity() > 1 && source.getRemainingCapacityPercent() >= 0)
                .toList();
        if (!batteries.isEmpty()) {
            double charge = batteries.stream()
                    .mapToDouble(source -> Math.min(1, source.getRemainingCapacityPercent()) * source.getMaxCapacity())
                    .sum();
            values.put(
                    Metric.BATTERY_PERCENT,
                    100
                            * charge
                            / batteries.stream()
                                    .mapToDouble(PowerSource::getMaxCapacity)
                                    .sum());
            values.put(Metric.ON_MAINS, batteries.stream().anyMatch(PowerSource::isPowerOnLine) ? 1.0 : 0.0);
        }
        return values;
    }
}
