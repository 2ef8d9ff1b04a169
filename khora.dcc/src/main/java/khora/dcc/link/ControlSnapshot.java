package khora.dcc.link;

import java.util.List;
import khora.api.agent.Strategy;
import khora.api.control.Advice;
import khora.api.control.AgentMode;

/**
 * The DCC's state at the end of one tick, for the inspector. It holds no reference to a plugin's objects.
 *
 * @param whyModesAreOverridden why agents may run what their modes do not allow, or empty
 */
public record ControlSnapshot(
        List<Agent> agents, Host host, List<HeuristicAdvice> heuristics, String whyModesAreOverridden) {
    public static final ControlSnapshot EMPTY =
            new ControlSnapshot(List.of(), new Host(Double.NaN, new Forecast("unknown", Double.NaN), 0), List.of(), "");

    /**
     * The work outside agents.
     *
     * @param headroomMs how much of a frame is kept free for spikes
     */
    public record Host(double measuredMs, Forecast forecast, double headroomMs) {}

    /** How a cost grows with its count, and what it is expected to be in a quarter of a second. */
    public record Forecast(String complexity, double millis) {}

    /**
     * An agent that runs.
     *
     * @param level NaN unless the strategy is continuous
     * @param measuredMs NaN until it has run
     */
    public record Agent(
            String name,
            String source,
            AgentMode mode,
            double priority,
            String strategy,
            double level,
            double measuredMs,
            Forecast forecast,
            List<StrategyCost> strategies) {}

    /** A strategy as it was quoted, and the times that the DCC predicts for it and for a switch to it, from its measurements. */
    public record StrategyCost(Strategy quote, double expectedMs, double switchMs) {}

    /**
     * What one heuristic says.
     *
     * @param shadowed whether it is asked and not obeyed
     */
    public record HeuristicAdvice(String source, Advice advice, boolean shadowed) {}
}
