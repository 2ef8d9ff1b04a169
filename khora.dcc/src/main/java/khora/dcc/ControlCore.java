package khora.dcc;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import khora.api.control.AgentMode;
import khora.api.control.Heuristic;
import khora.api.control.Metric;
import khora.api.spi.Extension;
import khora.api.spi.Notice;
import khora.dcc.analysis.CombinedAdvice;
import khora.dcc.analysis.HeuristicRunner;
import khora.dcc.guard.GuardedCaller;
import khora.dcc.guard.QuarantineListener;
import khora.dcc.link.AgentLink;
import khora.dcc.link.AgentSchedule;
import khora.dcc.link.Cause;
import khora.dcc.link.ControlSettings;
import khora.dcc.link.ControlSnapshot;
import khora.dcc.link.FrameTarget;
import khora.dcc.link.GameHints;
import khora.dcc.link.RefreshRate;
import khora.dcc.link.RememberedCosts;
import khora.dcc.link.TelemetryQueue;
import khora.dcc.metrics.MetricStore;
import khora.dcc.negotiation.Negotiator;

/**
 * The control loop. Each {@link #tick} reads the new frame samples, asks the heuristics for advice, updates the frame
 * target and lets the {@link Negotiator} issue budgets.
 *
 * <p>One thread calls {@link #tick} and {@link #snapshot}. Any thread may call the other methods, which only read or
 * replace a published value and never wait. The core has no clock of its own, so the same inputs always give the same
 * decisions.
 */
public final class ControlCore implements AutoCloseable {
    public static final int DEFAULT_TICKS_PER_SECOND = 20;

    /** The failed ticks before a plugin is quarantined: two seconds at the default rate. */
    private static final int MAX_STRIKES = 40;

    private final TelemetryQueue telemetry = new TelemetryQueue();
    private final MetricStore metrics = new MetricStore();
    private final GameHints hints = new GameHints();
    private final Map<String, RememberedCosts> remembered = new ConcurrentHashMap<>();
    private final HeuristicRunner heuristicRunner;
    private final Negotiator negotiator;
    private volatile List<Extension<Heuristic>> heuristics = List.of();
    private volatile AgentSchedule schedule = AgentSchedule.inSequence(List.of());
    private volatile Map<Metric, Double> readings = Map.of();
    private volatile ControlSettings settings;
    private volatile FrameTarget target;
    private volatile double multiplier = 1;
    private volatile boolean everHostBound;
    private volatile RefreshRate refreshRate = RefreshRate.NONE;
    private volatile boolean windowHidden;
    private RefreshRate lastRefreshRate = RefreshRate.NONE;
    private double relaxation = 1;

    /** Creates a core that waits at most {@code callTimeout} for any one call into a plugin. */
    public ControlCore(
            ControlSettings settings,
            int stepsPerSecond,
            Duration callTimeout,
            Consumer<Notice> notices,
            QuarantineListener quarantineListener) {
        this.settings = settings;
        target = new FrameTarget(settings.frameNanos(), new Cause("the game's own rate", Cause.DCC));
        heuristicRunner = new HeuristicRunner(
                new GuardedCaller.Rules("heuristic", callTimeout, MAX_STRIKES), notices, quarantineListener);
        negotiator = new Negotiator(
                stepsPerSecond,
                metrics,
                hints,
                remembered,
                new GuardedCaller<>(
                        new GuardedCaller.Rules("quote", callTimeout, MAX_STRIKES),
                        AgentLink::origin,
                        notices,
                        quarantineListener),
                notices);
    }

    public TelemetryQueue telemetry() {
        return telemetry;
    }

    public GameHints hints() {
        return hints;
    }

    /** Returns the latest target. It is the same object until it changes. */
    public FrameTarget target() {
        return target;
    }

    public double multiplier() {
        return multiplier;
    }

    /** Returns the sentences that a report adds to its figures. */
    public List<String> remarks() {
        return everHostBound
                ? List.of(
                        "At times the work outside agents alone took more than a frame. The agents cannot help with that.")
                : List.of();
    }

    public ControlSettings settings() {
        return settings;
    }

    /** Returns the mode that an agent of this name joins in. */
    public AgentMode modeOf(String agent) {
        return settings.modes().getOrDefault(agent, hints.modeOf(agent));
    }

    public void setSettings(ControlSettings current) {
        settings = current;
    }

    public void setHeuristics(List<Extension<Heuristic>> current) {
        heuristics = List.copyOf(current);
    }

    public void setAgents(AgentSchedule current) {
        schedule = current;
    }

    /** Has agents that join from now on start from these costs, by their names. */
    public void remember(Map<String, RememberedCosts> costs) {
        remembered.putAll(costs);
    }

    /** Returns the costs of each agent that is remembered or has been measured, by name, as of the last tick. */
    public Map<String, RememberedCosts> rememberedCosts() {
        return Map.copyOf(remembered);
    }

    /** Returns the rate that the settings and the display give, before any heuristic relaxes it. */
    public double baseFps() {
        return refreshRate.framesPerSecond(settings.fps());
    }

    public void setReadings(Map<Metric, Double> latest) {
        readings = Map.copyOf(latest);
    }

    public void setDisplay(RefreshRate rate, boolean hidden) {
        refreshRate = rate;
        windowHidden = hidden;
    }

    /** Runs one round of the loop, at a time in seconds. */
    public void tick(double seconds) {
        RefreshRate display = refreshRate;
        ControlSettings wanted = settings;
        ControlSettings current = wanted.withFps(display.framesPerSecond(wanted.fps()));
        negotiator.setAgents(schedule);
        metrics.beginTick(seconds, current.frameNanos() / 1e6, target.millis(), readings());
        telemetry.drain(frame -> {
            metrics.addFrame(frame);
            negotiator.observe(frame, seconds, current);
        });
        CombinedAdvice advice = heuristicRunner.run(heuristics, metrics);
        updateTarget(current, display, advice);
        negotiator.negotiate(new Negotiator.TickInput(seconds, current, advice, target.millis()));
        metrics.setAgents(negotiator.snapshot());
        heuristicRunner.checkNames(metrics.agents());
        multiplier = negotiator.multiplier();
        if (negotiator.isHostBound()) {
            everHostBound = true;
        }
    }

    /** Returns the state after the last tick. Only the thread that ticks may call it. */
    public ControlSnapshot snapshot() {
        return new ControlSnapshot(
                negotiator.snapshot(),
                negotiator.hostSnapshot(settings),
                heuristicRunner.snapshot(),
                negotiator.whyModesAreOverridden());
    }

    /** Returns what heuristics read: the sensors' latest readings, and whether the window is hidden. */
    public Map<Metric, Double> readings() {
        if (!windowHidden) {
            return readings;
        }
        Map<Metric, Double> all = new HashMap<>(readings);
        all.put(Metric.WINDOW_HIDDEN, 1.0);
        return all;
    }

    private void updateTarget(ControlSettings current, RefreshRate display, CombinedAdvice advice) {
        long nanos = Math.round(current.frameNanos() * display.relaxation(current.fps(), advice.relaxation()));
        if (nanos != target.nanos()) {
            String previousSource = target.cause().source();
            Cause cause = advice.relaxation() == relaxation
                    ? whyTheRateChanged(display)
                    : advice.whyRelaxed()
                            .orElse(new Cause(previousSource + " no longer asks for a lower rate", previousSource));
            target = new FrameTarget(nanos, cause);
        }
        relaxation = advice.relaxation();
        lastRefreshRate = display;
    }

    private Cause whyTheRateChanged(RefreshRate display) {
        if (display.equals(lastRefreshRate)) {
            return new Cause("the frame rate was set", "settings");
        }
        return new Cause(
                display.equals(RefreshRate.NONE)
                        ? "frames do not wait for the display"
                        : "the display refreshes at " + Math.round(display.hertz()) + " Hz",
                "display");
    }

    @Override
    public void close() {
        heuristicRunner.close();
        negotiator.close();
    }

    /** Changes the rate of the game's fixed step. Any thread. */
    public void setStepsPerSecond(int rate) {
        negotiator.setStepsPerSecond(rate);
    }
}
