package khora.api.control;

import org.jspecify.annotations.Nullable;

/** How freely the DCC may choose an agent's strategy. A death spiral overrides every mode. */
public sealed interface AgentMode {
    /** The DCC chooses freely. This is the default. */
    AgentMode LEARNING = new Learning();

    /** The agent starts on its best strategy, and the DCC only ever steps it down. */
    AgentMode STABLE = new Stable();

    /** The type of {@link #LEARNING}. */
    record Learning() implements AgentMode {}

    /** The type of {@link #STABLE}. */
    record Stable() implements AgentMode {}

    /**
     * Pins the agent.
     *
     * @param strategy the name of a strategy that it quotes
     */
    record Manual(String strategy) implements AgentMode {}

    /**
     * Keeps the agent within a stretch of the strategies that it quotes.
     *
     * @param min the first allowed, or null for the first quoted
     * @param max the last allowed, or null for the last quoted
     */
    record Bounded(@Nullable String min, @Nullable String max) implements AgentMode {}
}
