package khora.dcc.negotiation;

import khora.dcc.analysis.CombinedAdvice;
import khora.dcc.arbitration.Cost;
import khora.dcc.cost.LoadForecast;
import khora.dcc.link.ControlSettings;
import khora.dcc.link.ControlSnapshot;
import khora.dcc.link.GameHints;

/**
 * Works out how much time and memory one frame may use. The time starts as a frame at the game's own rate, and is
 * scaled down by the heuristics' tightening, by the load forecast and by the multiplier. The multiplier is the PID's
 * output or the heuristics' cap, whichever is lower.
 */
final class FrameBudget {
    /** A change of the multiplier below this size is ignored, so that the PID's jitter causes no new selection. */
    private static final double DEAD_BAND = 0.05;

    /** The PID measures the third slowest of this many frames. So it sees overruns that recur, and no single hitch. */
    private static final int FRAMES_MEASURED = 24;

    private static final int OVERRUNS_TO_ACT = 3;

    /** The highest load, in frames, that is fed to the PID. Large overruns are for the selector to correct. */
    private static final double MAX_LOAD = 1.5;

    /**
     * The most room, in frames, that is fed to the PID. The costs did not explain the overruns, so neither can they say
     * when they are over. The multiplier therefore creeps back, by 3% a second.
     */
    private static final double MAX_ROOM = 0.02;

    /** When most frames overrun, the multiplier drops at once to this share of what the granted strategies use. */
    private static final double CUT = 0.9;

    /** Most frames overrun if this quantile of them does. */
    private static final double MOST_FRAMES = 0.25;

    /** Each such cut halves the speed of creeping back, up to this many times, until the multiplier is 1 again. */
    private static final int MAX_SLOWDOWNS = 3;

    private final FrameAccounting accounting;
    private final PidController pid = new PidController();
    private final LoadForecast loadForecast = new LoadForecast();
    private double pidMultiplier = 1;
    private double cap = 1;
    private double tightening = 1;
    private double forecastFactor = 1;
    private double hostGrowth = 1;
    private double lastSeconds;
    private long lastFrames;
    private int cuts;

    FrameBudget(FrameAccounting accounting) {
        this.accounting = accounting;
    }

    /** Takes in this tick's advice and hints, and returns whether the cap moved the multiplier enough to select again. */
    boolean update(double seconds, int entities, CombinedAdvice advice, GameHints hints) {
        loadForecast.tick(seconds, entities);
        for (GameHints.ExpectedLoad expected; (expected = hints.takeExpectedLoad()) != null; ) {
            loadForecast.announce(expected, accounting.host.millis());
        }
        forecastFactor = forecastFactor(seconds, entities, hints.isLoading());
        if (Math.abs(pid.output() - pidMultiplier) > DEAD_BAND || pid.output() == 1) {
            pidMultiplier = pid.output();
        }
        double before = multiplier();
        tightening = advice.tightening();
        cap = advice.multiplierCap();
        return Math.abs(multiplier() - before) > DEAD_BAND;
    }

    /**
     * Returns the present work divided by the work that is expected soon, which is at most 1. It also adds the present
     * costs to the cost models.
     */
    private double forecastFactor(double seconds, int entities, boolean loading) {
        if (accounting.host.isKnown() && !loading) {
            accounting.hostModel.add(entities, accounting.host.millis());
        }
        double now = accounting.host.millis();
        hostGrowth = loadForecast.growth(accounting.hostModel);
        double soon = now * hostGrowth;
        for (AgentAccount account : accounting.accounts()) {
            account.forecast(seconds, entities, loading, loadForecast);
            now += account.costs.estimate().millis();
            soon += account.costs.estimate().millis() * account.growth;
        }
        return soon > 0 ? now / soon : 1;
    }

    /**
     * Feeds the PID the load of the frames that ran on the current budgets.
     *
     * @param grantedMs what a frame should cost with the granted strategies
     * @param saturated whether a lower multiplier would change nothing, as when all agents are at their cheapest. The
     *     output may then not fall, so that the integral does not wind up.
     */
    void updatePid(double seconds, ControlSettings settings, double grantedMs, boolean saturated) {
        double elapsed = Math.min(seconds - lastSeconds, 0.25);
        lastSeconds = seconds;
        int frames = Math.min(FRAMES_MEASURED, accounting.workMs.size());
        if (frames >= 2 * OVERRUNS_TO_ACT && accounting.workMs.total() > lastFrames) {
            double slowMs = accounting.workMs.quantile((frames - OVERRUNS_TO_ACT + 0.5) / frames, frames);
            double frameMs = 1e3 / settings.fps();
            double floor = Math.max(settings.multiplierFloor(), saturated ? pid.output() : 0);
            double room = MAX_ROOM / (1 << Math.clamp(cuts - 1, 0, MAX_SLOWDOWNS));
            pid.update(1, Math.clamp(slowMs / frameMs, 1 - room, MAX_LOAD), elapsed, floor);
            cuts = pid.output() == 1 ? 0 : cuts;
            // A multiplier above what the strategies use changes nothing, so the integral need not work through it.
            double binding = Math.max(floor, CUT * grantedMs / frameMs);
            if (grantedMs <= frameMs
                    && accounting.workMs.quantile(MOST_FRAMES, frames) > frameMs
                    && pid.output() > binding) {
                pid.lowerTo(binding);
                cuts++;
            }
        }
        lastFrames = accounting.workMs.total();
    }

    double multiplier() {
        return Math.min(pidMultiplier, cap);
    }

    /** Returns whether it is the PID that holds the multiplier down. */
    boolean isTrimmed() {
        return pidMultiplier < cap;
    }

    ControlSnapshot.Host hostSnapshot(double frameMs) {
        double measuredMs = accounting.host.isKnown() ? accounting.host.millis() : Double.NaN;
        return new ControlSnapshot.Host(
                measuredMs,
                new ControlSnapshot.Forecast(
                        accounting.hostModel.complexity(), Math.max(measuredMs * hostGrowth, announcedHostMs())),
                accounting.spikes.isSpiky() ? frameMs - accounting.spikes.limit(frameMs, 1) : 0);
    }

    boolean isForecasting() {
        return forecastFactor < 0.99 || loadForecast.hostMs() > accounting.host.millis();
    }

    double announcedHostMs() {
        return loadForecast.hostMs();
    }

    /** Returns the limits for one frame. A relaxed target adds no time, because its purpose is less work per second. */
    Cost limits(ControlSettings settings) {
        return new Cost(
                settings.frameNanos() / 1e6 * tightening * forecastFactor * multiplier(),
                scaled(settings.memoryBytes()),
                scaled(settings.vramBytes()));
    }

    private double scaled(double limit) {
        return Double.isFinite(limit) ? limit * multiplier() : limit;
    }
}
