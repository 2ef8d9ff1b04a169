package khora.api.spi;

import org.jspecify.annotations.Nullable;

/** Looks at the world after each piece of a frame that can change the simulation. Frame thread, while no system runs. */
public interface SystemProbe {
    /**
     * Called after a system has run.
     *
     * @param agent the name of its agent, or null if it is the game's
     * @param commands a checksum of its output that is not yet in the world: commands, events, reductions and a request for a mode
     */
    void afterSystem(String system, @Nullable String agent, long commands);

    /** Called after a fence has applied the commands of the systems since the last one. */
    void afterFence();

    /** Called where the actions for a change of mode may have run. */
    void afterModeActions();
}
