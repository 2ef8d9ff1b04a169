package khora.dcc;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import khora.api.control.Heuristic;
import khora.api.control.Metric;
import khora.api.spi.Notice;
import khora.api.spi.Offered;
import khora.dcc.analysis.Panel;
import khora.dcc.analysis.Verdict;
import khora.dcc.metrics.MetricStore;

/**
 * The control loop. One thread calls {@link #tick}; everything else is a hand-off that any thread may make without
 * waiting. It has no clock and no thread of its own, so the same ticks always give the same decisions.
 */
public final class ControlCore {
    /** The source of a change that no heuristic brought about. */
    public static final String SOURCE = "khora.dcc";

    /** About how long the JIT takes over code that has just begun to run. */
    private static final double WARM_UP_SECONDS = 0.5;

    private final TelemetryQueue telemetry = new TelemetryQueue();
    private final MetricStore metrics;
    private final Panel panel;
    private final Negotiator negotiator;
    private final long baseTargetNanos;
    private final double stepsPerFrame;
    private volatile List<Offered<Heuristic>> heuristics = List.of();
    private volatile List<AgentLink> agents = List.of();
    private volatile Map<Metric, Double> readings = Map.of();
    private volatile Target target;
    private double coldUntil = Double.NaN;

    public ControlCore(double framesPerSecond, int stepsPerSecond, Consumer<Notice> notices) {
        baseTargetNanos = (long) Math.ceil(1e9 / framesPerSecond);
        stepsPerFrame = stepsPerSecond / framesPerSecond;
        target = new Target(baseTargetNanos, "the game's own rate", SOURCE);
        metrics = new MetricStore(target.millis());
        panel = new Panel(notices);
        negotiator = new Negotiator(notices);
    }

    public TelemetryQueue telemetry() {
        return telemetry;
    }

    /** Returns the latest target. It is the same object until it changes. */
    public Target target() {
        return target;
    }

    public void setHeuristics(List<Offered<Heuristic>> current) {
        heuristics = List.copyOf(current);
    }

    public void setAgents(List<AgentLink> current) {
        agents = List.copyOf(current);
    }

    public void setReadings(Map<Metric, Double> latest) {
        readings = Map.copyOf(latest);
    }

    /** Runs awareness, analysis, negotiation and arbitration, at a time in seconds. */
    public void tick(double seconds) {
        metrics.beginTick(seconds, readings);
        telemetry.drain(this::observe);
        Verdict verdict = panel.consult(heuristics, metrics);
        retarget(verdict);
        negotiator.negotiate(agents, verdict, metrics);
    }

    private void observe(FrameSample sample) {
        metrics.addFrame(sample.workMs, sample.entities);
        boolean firstUse = Double.isNaN(coldUntil);
        for (int i = 0; i < sample.agentCount; i++) {
            firstUse |= sample.agents[i].everRun.add(sample.strategies[i]);
        }
        if (firstUse) {
            coldUntil = metrics.seconds() + WARM_UP_SECONDS;
        }
        if (metrics.seconds() < coldUntil) {
            return;
        }
        double host = sample.workMs;
        for (int i = 0; i < sample.agentCount; i++) {
            AgentLink agent = sample.agents[i];
            host -= sample.agentMs[i];
            if (sample.strategies[i].equals(agent.granted.strategy())) {
                agent.measuredMs.add(sample.agentMs[i]);
            }
        }
        // A longer frame holds more fixed steps; the budget is that of a frame at the game's own rate.
        double extraStepsMs = sample.steps > stepsPerFrame ? sample.stepMs * (1 - stepsPerFrame / sample.steps) : 0;
        metrics.addWarmFrame(sample.workMs / sample.targetMs, Math.max(0, host - extraStepsMs));
    }

    private void retarget(Verdict verdict) {
        long nanos = Math.round(baseTargetNanos * verdict.relaxation());
        if (nanos != target.nanos()) {
            String lapsed = target.source();
            target = verdict.mostRelaxing()
                    .map(opinion -> new Target(nanos, opinion.advice().reason(), opinion.source()))
                    .orElseGet(() -> new Target(nanos, lapsed + " no longer asks for a lower rate", lapsed));
            metrics.setTargetMs(target.millis());
        }
    }
}
