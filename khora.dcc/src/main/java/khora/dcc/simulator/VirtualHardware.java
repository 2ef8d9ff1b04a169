package khora.dcc.simulator;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;
import khora.api.control.Metric;
import khora.dcc.capture.Column;
import org.jspecify.annotations.Nullable;

/**
 * The simulated machine: its temperature, its speed, and what its sensors read. Where several sources give one metric,
 * the thermal model wins over events, those over curves, and those over a capture.
 */
final class VirtualHardware {
    /** Real sensors are polled twice a second too. */
    private static final double POLL_SECONDS = 0.5;

    private final Scenario scenario;
    private final @Nullable ThermalModel thermal;
    private final List<String> capturedMetrics;
    private final Queue<ScriptedEvent> events;
    private final Map<Metric, Double> ofCurves = new HashMap<>();
    private final Map<Metric, Double> ofEvents = new HashMap<>();
    private Map<Metric, Double> ofThermalModel = Map.of();
    private Map<Metric, Double> readings = Map.of();
    private double nextPoll;
    private double celsius;

    VirtualHardware(Scenario scenario, List<ScriptedEvent> moreEvents) {
        this.scenario = scenario;
        thermal = scenario.thermal;
        capturedMetrics = scenario.capture.table.metrics();
        events = new ArrayDeque<>(Stream.concat(scenario.events.stream(), moreEvents.stream())
                .sorted(Comparator.comparingDouble(ScriptedEvent::seconds))
                .toList());
        celsius = thermal == null ? 0 : thermal.startCelsius();
    }

    /** Brings the readings up to a moment, and returns the total time of the hitches that have fallen due. */
    double advanceTo(Moment moment) {
        double hitchMs = 0;
        while (!events.isEmpty() && events.element().seconds() <= moment.seconds()) {
            hitchMs += events.element().hitchMs();
            ofEvents.putAll(events.remove().readings());
        }
        if (moment.seconds() >= nextPoll) {
            nextPoll = POLL_SECONDS * (Math.floor(moment.seconds() / POLL_SECONDS) + 1);
            scenario.readings.forEach((metric, curve) -> ofCurves.put(metric, curve.at(moment.seconds())));
            ofThermalModel = thermal == null ? Map.of() : thermal.readings(celsius);
        }
        Map<Metric, Double> latest = new HashMap<>();
        for (String metric : capturedMetrics) {
            double value = scenario.capture.table.number(Column.Kind.READING.of(metric), moment.row());
            if (!Double.isNaN(value)) {
                latest.put(new Metric(metric), value);
            }
        }
        Stream.of(ofCurves, ofEvents, ofThermalModel).forEach(latest::putAll);
        readings = latest.equals(readings) ? readings : Map.copyOf(latest);
        return hitchMs;
    }

    /** Returns the same object until a reading changes, so that frames can share it. */
    Map<Metric, Double> readings() {
        return readings;
    }

    double slowdown() {
        return thermal == null ? 1 : thermal.slowdown(celsius);
    }

    void heat(double workMs, double frameMs) {
        if (thermal != null) {
            celsius = thermal.after(celsius, workMs, frameMs);
        }
    }
}
