package khora.api.agent;

import java.util.List;
import khora.api.ecs.Codec;
import khora.api.settings.Tunable;

/** A subsystem with several ways of working. Register it as an OSGi service, or hand it to the game's context. */
public interface Agent extends Tunable {
    /** Says who the agent is. Called once, on any thread. */
    AgentProfile profile();

    /**
     * Gives the codecs for the objects in its components. Without one, an object of the bundle's own classes is reset to null
     * when the bundle is replaced or the world is saved. Called on the frame thread, before {@link #join}.
     */
    default void codecs(Codecs codecs) {}

    /** Where an agent gives its codecs. */
    interface Codecs {
        /** Sets the codec for object fields whose declared type is exactly this class. */
        <T> void set(Class<T> type, Codec<T> codec);
    }

    /** Adds the agent's systems and flows. Called on the frame thread, between frames, each time the agent joins. */
    void join(AgentContext context);

    /**
     * Offers strategies, cheapest first. Called on the DCC's thread while frames run, so it must not touch the world;
     * and once on the frame thread as the agent joins, which it does with the first.
     */
    List<Strategy> quote(Workload workload);

    /** Switches to a strategy. Called on the frame thread, between frames, and before the agent's first. */
    void apply(Budget budget);

    /** Lets go of what {@link #join} took. Called on the frame thread, between frames. */
    default void leave() {}
}
