package khora.api.agent;

import java.util.Map;

/** What the DCC has granted an agent. Immutable. */
public interface Budget {
    /** Returns the name of the strategy to use. */
    String strategy();

    /** Returns the level to use if the strategy is {@linkplain Strategy#range continuous}, and otherwise 0. */
    default double level() {
        return 0;
    }

    /** Returns the time per frame that the strategy is expected to keep within. */
    double millis();

    /** Returns the memory granted. */
    long memoryBytes();

    /** Returns the video memory granted. */
    long vramBytes();

    /** Returns the agent's importance: its profile's, unless a heuristic has suggested another. */
    Importance importance();

    /** Returns further figures by name: {@code targetMs} and {@code multiplier} as they stood at the decision. */
    Map<String, Double> extras();
}
