package khora.dcc.metrics;

import java.util.Map;
import java.util.OptionalDouble;
import khora.api.agent.Workload;
import khora.api.control.Metric;
import khora.api.control.Series;
import khora.api.control.Telemetry;

/** The telemetry that heuristics and agents are shown. Owned by the DCC's thread. */
public final class MetricStore implements Telemetry, Workload {
    /** Ten seconds at 60 Hz. */
    private static final int FRAMES_KEPT = 600;

    private final Ring workMs = new Ring(FRAMES_KEPT);
    private final Ring load = new Ring(FRAMES_KEPT);
    private final Ring hostMs = new Ring(FRAMES_KEPT);
    private final double baseTargetMs;
    private Map<Metric, Double> readings = Map.of();
    private double seconds;
    private double targetMs;
    private int entityCount;

    public MetricStore(double baseTargetMs) {
        this.baseTargetMs = baseTargetMs;
        this.targetMs = baseTargetMs;
    }

    public void beginTick(double now, Map<Metric, Double> latestReadings) {
        seconds = now;
        readings = latestReadings;
    }

    public void addFrame(double work, int entities) {
        workMs.add(work);
        entityCount = entities;
    }

    /** Adds what is learnt only from a frame that ran no cold code. */
    public void addWarmFrame(double share, double outsideAgentsMs) {
        load.add(share);
        hostMs.add(outsideAgentsMs);
    }

    public void setTargetMs(double target) {
        targetMs = target;
    }

    /** Returns the time outside agents, as it would be in a frame at the game's own rate. */
    public Series hostMs() {
        return hostMs;
    }

    @Override
    public double seconds() {
        return seconds;
    }

    @Override
    public double baseTargetMs() {
        return baseTargetMs;
    }

    @Override
    public double targetMs() {
        return targetMs;
    }

    @Override
    public int entityCount() {
        return entityCount;
    }

    @Override
    public Series workMs() {
        return workMs;
    }

    @Override
    public Series load() {
        return load;
    }

    @Override
    public OptionalDouble reading(Metric metric) {
        Double value = readings.get(metric);
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }
}
