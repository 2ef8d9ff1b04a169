package khora.dcc.link;

import java.util.List;
import khora.api.agent.Strategy;
import khora.api.control.Advice;
import khora.api.control.AgentMode;

/** The DCC's state at the end of one tick, for the inspector. It holds no reference to a plugin's objects. */
public record ControlSnapshot(List<Agent> agents, List<HeuristicAdvice> heuristics) {
    public static final ControlSnapshot EMPTY = new ControlSnapshot(List.of(), List.of());

    /**
     * An agent that runs.
     *
     * @param measuredMs NaN until it has run
     */
    public record Agent(
            String name,
            String source,
            AgentMode mode,
            double priority,
            String strategy,
            double measuredMs,
            List<StrategyCost> strategies) {}

    /** A strategy as it was quoted, and the time that the DCC predicts for it from its measurements. */
    public record StrategyCost(Strategy quote, double expectedMs) {}

    /**
     * What one heuristic says.
     *
     * @param shadowed whether it is asked and not obeyed
     */
    public record HeuristicAdvice(String source, Advice advice, boolean shadowed) {}
}
