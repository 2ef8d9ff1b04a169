package khora.api.game;

import java.util.List;

/**
 * How the engine is doing, for a HUD. Any system or flow may read it, which allocates nothing. It follows timing, so
 * keep it out of the simulation.
 */
public interface Performance {
    /** Returns how long the last frame worked. */
    double workMs();

    /** Returns how long a frame should last at the moment. */
    double targetMs();

    /** Returns the names of the agents that run. */
    List<String> agents();

    /** Returns the strategy that an agent runs, or an empty string if there is no such agent. */
    String strategyOf(String agent);
}
