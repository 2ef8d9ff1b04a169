package khora.dcc.capture;

import java.util.Map;
import khora.api.agent.Strategy;
import khora.api.control.AgentMode;

/**
 * One frame of a real run, as it was measured.
 *
 * @param stepMs the part of the work that was spent in fixed steps
 * @param fps the game's own rate, before any heuristic relaxed the target
 * @param late whether the display showed it a refresh or more after it was due
 * @param readings by the metric's name
 * @param agents those that had joined, by name
 */
public record CapturedFrame(
        double workMs,
        double stepMs,
        int steps,
        double targetMs,
        double fps,
        int entities,
        boolean loading,
        boolean late,
        String gameMode,
        Map<String, Double> readings,
        Map<String, AgentTime> agents) {

    /**
     * One agent's part in a frame.
     *
     * @param shareDone the share of their blocks that its amortised systems did
     */
    public record AgentTime(
            Activity activity,
            String strategy,
            double level,
            double millis,
            double stepMs,
            double amortisedMs,
            double shareDone,
            Terms terms) {}

    /**
     * What the DCC knew of an agent when it negotiated.
     *
     * @param quotes by the strategy's name
     * @param size the workload that the agent has reported, or -1
     */
    public record Terms(Map<String, Quote> quotes, AgentMode mode, double priority, int size) {}

    /** A strategy's figures. Those of a continuous one are for its highest level. */
    public record Quote(double millis, double quality) {
        public static Quote of(Strategy strategy) {
            Strategy highest = strategy.at(strategy.maxLevel());
            return new Quote(highest.millis(), highest.quality());
        }
    }

    /** Returns how long the frame lasts on the simulator's clock. */
    double seconds() {
        return Math.max(workMs, targetMs) / 1e3;
    }
}
