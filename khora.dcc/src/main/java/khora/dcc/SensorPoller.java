package khora.dcc;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import khora.api.control.Metric;
import khora.api.control.Readings;
import khora.api.control.Sensor;
import khora.api.spi.Notice;
import khora.api.spi.Offered;

/** Reads all sensors. One thread polls; any may replace the sensors. One that fails is left out of that poll. */
public final class SensorPoller {
    private final Path root;
    private final Consumer<Notice> notices;
    private volatile List<Offered<Sensor>> sensors = List.of();
    private Set<Offered<Sensor>> failing = Set.of();

    private record Sheet(Path root, Map<Metric, Double> values) implements Readings {
        @Override
        public void put(Metric metric, double value) {
            if (!Double.isFinite(value)) {
                throw new IllegalArgumentException(
                        metric + " was reported as " + value + ". Leave out what is unknown.");
            }
            values.put(metric, value);
        }
    }

    public SensorPoller(Path root, Consumer<Notice> notices) {
        this.root = root;
        this.notices = notices;
    }

    public void setSensors(List<Offered<Sensor>> current) {
        sensors = List.copyOf(current);
    }

    public Map<Metric, Double> poll() {
        Map<Metric, Double> all = new HashMap<>();
        Set<Offered<Sensor>> failed = new HashSet<>();
        for (Offered<Sensor> sensor : sensors) {
            Sheet sheet = new Sheet(root, new HashMap<>());
            try {
                sensor.service().read(sheet);
                sheet.values().forEach((metric, value) -> all.merge(metric, value, Math::max));
            } catch (Throwable e) {
                failed.add(sensor);
                if (!failing.contains(sensor)) {
                    notices.accept(Notice.of("alert", sensor.source(), "its sensor failed and is left out: " + e));
                }
            }
        }
        failing = failed;
        return all;
    }
}
