package khora.ecs;

import java.util.Objects;
import java.util.function.Consumer;
import khora.api.ecs.World;
import khora.ecs.access.WorldParts;
import khora.ecs.packing.PackingPolicy;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.PageAllocator;
import khora.ecs.world.ArchetypeWorld;
import khora.ecs.world.CheckedWorld;
import org.jspecify.annotations.Nullable;

/** Creates worlds. */
public final class Worlds {
    /** The most entities that a world can hold. */
    public static final int MAX_ENTITIES = 1 << 27;

    /** The most component, singleton and event types that a world can hold. */
    public static final int MAX_COMPONENT_TYPES = ComponentRegistry.MAX_TYPES;

    /** The largest save that is loaded unless {@link Builder#maxSaveBytes} says otherwise: 2 GiB. */
    public static final long DEFAULT_MAX_SAVE_BYTES = 1L << 31;

    private Worlds() {}

    /** Returns an empty world with the default settings. */
    public static World create() {
        return builder().build();
    }

    /** Begins a world with other settings. */
    public static Builder builder() {
        return new Builder();
    }

    /** The settings of a world. */
    public static final class Builder {
        private int maxEntities = MAX_ENTITIES;
        private int maxComponentTypes = MAX_COMPONENT_TYPES;
        private int maxPages = PageAllocator.MAX_PAGES;
        private long maxSaveBytes = DEFAULT_MAX_SAVE_BYTES;
        private @Nullable PackingPolicy packing;
        private boolean checks;
        private long seed = WorldParts.Seed.DEFAULT;
        private Consumer<RuntimeException> errors = new ErrorLog();

        private Builder() {}

        /** Lowers the limit on entities. */
        public Builder maxEntities(int limit) {
            maxEntities = (int) within("maxEntities", limit, 1, MAX_ENTITIES);
            return this;
        }

        /** Lowers the limit on component types. */
        public Builder maxComponentTypes(int limit) {
            maxComponentTypes = (int) within("maxComponentTypes", limit, 1, MAX_COMPONENT_TYPES);
            return this;
        }

        /** Lowers the limit on pages, which takes too much memory to reach in a test. */
        Builder maxPages(int limit) {
            maxPages = limit;
            return this;
        }

        /** Sets the size above which a save is neither written nor read. */
        public Builder maxSaveBytes(long limit) {
            maxSaveBytes = within("maxSaveBytes", limit, 1, Long.MAX_VALUE);
            return this;
        }

        /**
         * Sets when {@link World#maintain()} packs.
         *
         * @param stableFrames how long an archetype must have gone without a structural change; 120 by default
         * @param minMissesSaved the least estimated gain, in cache misses per sweep; 16 by default
         * @param rowsPerFrame how many rows one frame may copy; 16,384 by default, and 0 turns packing off
         */
        public Builder packing(int stableFrames, int minMissesSaved, int rowsPerFrame) {
            packing = new PackingPolicy(
                    (int) within("stableFrames", stableFrames, 0, Integer.MAX_VALUE),
                    (int) within("minMissesSaved", minMissesSaved, 1, Integer.MAX_VALUE),
                    (int) within("rowsPerFrame", rowsPerFrame, 0, Integer.MAX_VALUE));
            return this;
        }

        /**
         * Sets who is told of a failure that has no caller to throw to: a hook, a flow or a deferred command. By default
         * it is logged, once and then as a count; or, without an SLF4J provider, printed to standard error. If the handler throws, the change completes first, and then its caller gets that.
         */
        public Builder onError(Consumer<RuntimeException> handler) {
            errors = handler;
            return this;
        }

        /**
         * Switches the checked mode on. It refuses rows outside a block, columns that were kept too long, handles of
         * other worlds and two threads at once, and changes no result. Loops are several times slower, in every world of
         * the JVM that shares a component with this one.
         */
        public Builder checks(boolean enabled) {
            checks = enabled;
            return this;
        }

        /** Sets what {@link World#random} follows from; 1 by default. A save keeps the seed, and a load restores it. */
        public Builder seed(long value) {
            seed = value;
            return this;
        }

        /** Returns a new, empty world. */
        public World build() {
            WorldParts parts =
                    WorldParts.create(EntityStore.create(maxEntities, maxComponentTypes, maxPages, checks), errors);
            parts.seed().value = seed;
            return checks
                    ? new CheckedWorld(parts, Objects.requireNonNullElse(packing, PackingPolicy.CHECKED), maxSaveBytes)
                    : new ArchetypeWorld(
                            parts, Objects.requireNonNullElse(packing, PackingPolicy.DEFAULT), maxSaveBytes);
        }

        private static long within(String setting, long value, long least, long most) {
            if (value < least || value > most) {
                throw new IllegalArgumentException(
                        setting + " must be from " + least + " to " + most + ", not " + value + ".");
            }
            return value;
        }
    }
}
