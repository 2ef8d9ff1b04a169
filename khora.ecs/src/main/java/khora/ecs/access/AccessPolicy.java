package khora.ecs.access;

import khora.ecs.storage.Component;
import khora.ecs.storage.Domain;
import org.jspecify.annotations.Nullable;

/**
 * What the world, a system or a flow may do to components by entity or as singletons. The rows of its own blocks are
 * governed by its query.
 */
public interface AccessPolicy {
    /** The world itself may do anything, whenever it may be used at all. */
    AccessPolicy EVERYTHING = (_, _) -> null;

    /** A way of touching a component. */
    enum Use {
        READ,
        WRITE,
        READ_SINGLETON,
        WRITE_SINGLETON
    }

    /** Returns why a use is not allowed, or null if it is. The answer never changes. */
    @Nullable
    String refusal(Component component, Use use);

    /** Throws if the holder may not depend on which entities have a domain's components. */
    default void observe(Domain domain) {}

    /** Returns where to record the reads that no epoch tracks, or null if the holder caches nothing. */
    default @Nullable UntrackedReads untrackedReads() {
        return null;
    }

    /** Returns the start of a sentence about the holder. */
    default String subject() {
        return "The game";
    }

    /** Says whether the holder runs on several threads at once. */
    default boolean isParallel() {
        return false;
    }

    /** Says whether timing decides how much of the holder's work is done, so that it may issue no commands. */
    default boolean isAmortised() {
        return false;
    }

    default void require(Component component, Use use) {
        String refusal = refusal(component, use);
        if (refusal != null) {
            throw new IllegalStateException(refusal);
        }
    }
}
