package khora.dcc.metrics;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import khora.api.agent.Workload;
import khora.api.control.AgentStatus;
import khora.api.control.Metric;
import khora.api.control.Series;
import khora.api.control.Telemetry;
import khora.api.schedule.Schedule;
import khora.api.settings.Settings;
import khora.dcc.link.ControlSnapshot;
import khora.dcc.link.FrameSample;

/** The telemetry that heuristics and agents read. The DCC's thread writes it between its calls to them. */
public final class MetricStore implements Workload {
    /** Ten seconds at 60 Hz. */
    private static final int FRAMES_KEPT = 600;

    private final RingBuffer workMs = new RingBuffer(FRAMES_KEPT);
    private final RingBuffer load = new RingBuffer(FRAMES_KEPT);
    private final RingBuffer gpuMs = new RingBuffer(FRAMES_KEPT);
    private Map<Metric, Double> readings = Map.of();
    private Map<String, String> strategies = Map.of();
    private Map<String, AgentStatus> agents = Map.of();
    private String mode = Schedule.DEFAULT_MODE;
    private double seconds;
    private double baseTargetMs;
    private double targetMs;
    private double multiplier = 1;
    private int entityCount;
    private int steadyFrames;
    private boolean loading;

    public void beginTick(double now, double baseTarget, double target, Map<Metric, Double> latestReadings) {
        steadyFrames = target == targetMs ? steadyFrames : 0;
        seconds = now;
        baseTargetMs = baseTarget;
        targetMs = target;
        readings = latestReadings;
    }

    public void addFrame(FrameSample frame) {
        workMs.add(frame.workMs);
        if (!Double.isNaN(frame.gpuMs)) {
            gpuMs.add(frame.gpuMs);
        }
        entityCount = frame.entities;
        mode = frame.mode;
        loading = frame.loading;
    }

    /** Adds a frame's load, which is its work divided by its target. A steady frame ran on the latest budgets. */
    public void addLoad(double share, boolean steady) {
        load.add(share);
        steadyFrames = steady ? Math.min(FRAMES_KEPT, steadyFrames + 1) : 0;
    }

    public void setDecisions(Map<String, String> granted, double newMultiplier) {
        steadyFrames = granted.equals(strategies) ? steadyFrames : 0;
        strategies = granted;
        multiplier = newMultiplier;
    }

    public void setAgents(List<ControlSnapshot.Agent> latest) {
        Map<String, AgentStatus> byName = new TreeMap<>();
        latest.forEach(agent -> byName.put(agent.name(), new SnapshotAgentStatus(agent)));
        agents = Collections.unmodifiableMap(byName);
    }

    public Map<String, AgentStatus> agents() {
        return agents;
    }

    @Override
    public int entityCount() {
        return entityCount;
    }

    /** Returns a read-only view for a heuristic, which also carries the settings of its bundle. */
    public Telemetry seenWith(Settings settings) {
        return new View(settings);
    }

    private final class View implements Telemetry {
        private final Settings settings;

        View(Settings settings) {
            this.settings = settings;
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
        public double multiplier() {
            return multiplier;
        }

        @Override
        public int entityCount() {
            return entityCount;
        }

        @Override
        public String mode() {
            return mode;
        }

        @Override
        public boolean isLoading() {
            return loading;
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
        public int steadyFrames() {
            return steadyFrames;
        }

        @Override
        public Series gpuMs() {
            return gpuMs;
        }

        @Override
        public Map<String, String> strategies() {
            return strategies;
        }

        @Override
        public Map<String, AgentStatus> agents() {
            return agents;
        }

        @Override
        public OptionalDouble reading(Metric metric) {
            Double value = readings.get(metric);
            return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
        }

        @Override
        public Settings settings() {
            return settings;
        }
    }
}
