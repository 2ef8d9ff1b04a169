package khora.api.ecs;

import khora.api.layout.Layout;

/**
 * Says which entities a query or a system visits, and what it does to their components.
 *
 * @param <B> the builder that these terms belong to
 */
public interface Terms<B> {
    /** Requires the components, and allows reading them. */
    B reads(Class<?>... components);

    /** Requires the components, and allows reading and writing them. */
    B writes(Class<?>... components);

    /** Allows reading components without requiring them: as optional columns, by entity, or as singletons. */
    B mayRead(Class<?>... components);

    /** Allows writing components without requiring them: as optional columns, by entity, or as singletons. */
    B mayWrite(Class<?>... components);

    /** Requires the components without touching them. */
    B with(Class<?>... components);

    /** Leaves out entities that have any of the components. */
    B without(Class<?>... components);

    /** Requires at least one of the components, and allows reading them. Each call is a condition of its own. */
    B anyOf(Class<?>... components);

    /**
     * Requires and reads the components, and visits only entities on which one of them was added or written since the
     * last run. The first run visits all. A reader is not told of what it wrote during its own run.
     */
    B changed(Class<?>... components);

    /**
     * Requires and reads the components, and visits only entities that gained one of them since the last run. Together
     * with {@link #changed}, either kind of change is enough.
     */
    B added(Class<?>... components);

    /**
     * Allows taking whole field arrays from the columns of components that are read or written, to hand them to a
     * kernel. This pins them to {@link Layout#FIELDS}, and taking write access marks the whole block as changed.
     */
    B arrays(Class<?>... components);

    /** Requires a link of a {@link Relation} from the entity, and allows reading that relation. */
    B linked(Class<? extends Record> relation);

    /** Requires a link from the entity to this target, and allows reading the relation. */
    B linked(Class<? extends Record> relation, Entity target);

    /** Leaves out entities that are the source of a link of this relation. */
    B unlinked(Class<? extends Record> relation);

    /** Visits disabled entities too. */
    B includeDisabled();
}
