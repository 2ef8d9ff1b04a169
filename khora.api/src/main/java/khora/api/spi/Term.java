package khora.api.spi;

import java.util.List;
import khora.api.ecs.Entity;

/**
 * One call on a {@link khora.api.ecs.Terms}.
 *
 * @param kind which method was called
 * @param components its arguments
 * @param target the entity of {@link Kind#LINKED_TO}
 */
public record Term(Kind kind, List<Class<?>> components, long target) {
    /** Creates a term without a target. */
    public Term(Kind kind, List<Class<?>> components) {
        this(kind, components, Entity.NO_ID);
    }

    /** The methods of {@link khora.api.ecs.Terms}, by what each requires and allows. */
    public enum Kind {
        READS(true, true, false),
        WRITES(true, true, true),
        MAY_READ(false, true, false),
        MAY_WRITE(false, true, true),
        WITH(true, false, false),
        WITHOUT(false, false, false),
        ANY_OF(false, true, false),
        CHANGED(true, true, false),
        ADDED(true, true, false),
        ARRAYS(false, false, false),
        LINKED(false, true, false),
        LINKED_TO(false, true, false),
        UNLINKED(false, false, false),
        INCLUDE_DISABLED(false, false, false);

        private final boolean requires;
        private final boolean reads;
        private final boolean writes;

        Kind(boolean requires, boolean reads, boolean writes) {
            this.requires = requires;
            this.reads = reads;
            this.writes = writes;
        }

        /** Says whether a matching entity must have the components. */
        public boolean requires() {
            return requires;
        }

        /** Says whether the components may be read. */
        public boolean reads() {
            return reads;
        }

        /** Says whether the components may be written. */
        public boolean writes() {
            return writes;
        }
    }
}
