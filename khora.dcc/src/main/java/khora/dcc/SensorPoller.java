package khora.dcc;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import khora.api.control.Metric;
import khora.api.control.Readings;
import khora.api.control.Sensor;
import khora.api.settings.Settings;
import khora.api.spi.Extension;
import khora.api.spi.Notice;
import khora.dcc.guard.GuardedCaller;
import khora.dcc.guard.QuarantineListener;

/** Reads all sensors. One thread polls, and any thread may replace the sensors. */
public final class SensorPoller implements AutoCloseable {
    /**
     * The failed polls before a sensor is quarantined: five seconds, as a library's first reading can take a second.
     */
    private static final int MAX_STRIKES = 10;

    private static final double DEFAULT_LIMIT_CELSIUS = 100;

    private final Path root;
    private final GuardedCaller<Extension<Sensor>, Map<Metric, Double>> caller;
    private volatile List<Extension<Sensor>> sensors = List.of();

    private record CollectedReadings(Path root, double seconds, Settings settings, Map<Metric, Double> values)
            implements Readings {
        @Override
        public void put(Metric metric, double value) {
            if (!Double.isFinite(value)) {
                throw new IllegalArgumentException(
                        metric + " was reported as " + value + ". Leave out what is unknown.");
            }
            values.put(requireNonNull(metric), value);
        }
    }

    public SensorPoller(
            Path root, Duration callTimeout, Consumer<Notice> notices, QuarantineListener quarantineListener) {
        this.root = root;
        this.caller = new GuardedCaller<>(
                new GuardedCaller.Rules("sensor", callTimeout, MAX_STRIKES),
                sensor -> sensor,
                notices,
                quarantineListener);
    }

    public void setSensors(List<Extension<Sensor>> current) {
        sensors = List.copyOf(current);
    }

    /** Returns the highest reading of each metric. */
    public Map<Metric, Double> poll(double seconds) {
        Map<Metric, Double> all = new HashMap<>();
        caller.ask(sensors, sensor -> {
                    CollectedReadings readings =
                            new CollectedReadings(root, seconds, sensor.settings(), new HashMap<>());
                    sensor.service().read(readings);
                    Double celsius = readings.values().get(Metric.CELSIUS);
                    if (celsius != null) {
                        // Filled in for each sensor, so that its temperature is never judged by another's limit.
                        readings.values().putIfAbsent(Metric.CELSIUS_OVER_LIMIT, celsius - DEFAULT_LIMIT_CELSIUS);
                    }
                    return Map.copyOf(readings.values());
                })
                .values()
                .forEach(values -> values.forEach((metric, value) -> all.merge(metric, value, Math::max)));
        return all;
    }

    @Override
    public void close() {
        caller.close();
    }
}
