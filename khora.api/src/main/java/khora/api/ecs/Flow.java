package khora.api.ecs;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A read-only projection of a world, published once a frame for agents to read. Called on the frame thread.
 *
 * @param <V> the view that it publishes
 */
public interface Flow<V> {
    /** Returns the type under which the view is published. */
    Class<V> viewType();

    /**
     * Computes the view.
     *
     * @param previous what this flow last returned for this world, to be refilled instead of allocating
     */
    V project(Scope scope, @Nullable V previous);

    /**
     * Returns the domains that the view is computed from; asked once. A flow that names some may read no others, and
     * its last view is republished for as long as their epochs and its {@link #fingerprint} stay the same, along
     * with any step, entity count or entity's liveness that it read from its scope. A flow that names none runs every
     * frame.
     */
    default Set<String> inputs() {
        return Set.of();
    }

    /** Sums up whatever else the view depends on, such as the size of the window. */
    default long fingerprint() {
        return 0;
    }
}
