package khora.api.control;

import java.util.List;
import java.util.OptionalDouble;
import khora.api.agent.Strategy;

/** What the DCC knows of one running agent. A heuristic gets it from {@link Telemetry#agents}. */
public interface AgentStatus {
    /** Returns the priority that the DCC last used. Settings, regions and the last tick's advice are in it. */
    double priority();

    /**
     * Returns the strategies as the agent last quoted them, in its order. A continuous one that runs is at its granted
     * level, and so is its {@link #expectedMs}.
     */
    List<Strategy> quotes();

    /** Returns the time per frame that the running strategy is measured to take, or nothing before it has run. */
    OptionalDouble measuredMs();

    /**
     * Returns the time per frame that the DCC expects of a strategy, from the quote and from what it has measured.
     *
     * @throws IllegalArgumentException if the agent quotes no strategy of this name
     */
    double expectedMs(String strategy);
}
