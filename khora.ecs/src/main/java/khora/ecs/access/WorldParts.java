package khora.ecs.access;

import java.util.function.Consumer;
import khora.api.spi.Owners;
import khora.ecs.command.Fence;
import khora.ecs.entity.BulkOperations;
import khora.ecs.entity.EntityNames;
import khora.ecs.entity.EntityOperations;
import khora.ecs.entity.ErrorReporter;
import khora.ecs.entity.HookRegistry;
import khora.ecs.entity.LinkOperations;
import khora.ecs.entity.MutationGuard;
import khora.ecs.entity.Spawner;
import khora.ecs.event.EventLogs;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.RowSorter;
import khora.ecs.usage.AccessStatistics;
import org.jspecify.annotations.Nullable;

/**
 * The parts of one world that every scope shares, wired together.
 *
 * @param checks null unless the world is in the checked mode
 */
public record WorldParts(
        EntityStore store,
        MutationGuard guard,
        Owners owners,
        HookRegistry hooks,
        EntityOperations entities,
        LinkOperations links,
        EntityNames names,
        Spawner spawner,
        BulkOperations bulkOperations,
        RowSorter sorter,
        EventLogs events,
        Fence fence,
        StepCount steps,
        Seed seed,
        AccessStatistics statistics,
        ErrorReporter errors,
        @Nullable MisuseChecks checks) {
    /** The number of fixed steps completed. */
    public static final class StepCount {
        private long value;

        public long get() {
            return value;
        }

        public void set(long steps) {
            value = steps;
        }
    }

    /** What random numbers follow from. A load replaces it. */
    public static final class Seed {
        public static final long DEFAULT = 1;

        public long value = DEFAULT;
    }

    public static WorldParts create(EntityStore store, Consumer<RuntimeException> handler) {
        ErrorReporter errors = new ErrorReporter(handler);
        MutationGuard guard = new MutationGuard();
        HookRegistry hooks = new HookRegistry(guard, errors);
        EntityOperations entities = new EntityOperations(store, hooks);
        LinkOperations links = new LinkOperations(entities.relations(), entities);
        Spawner spawner = new Spawner(store, entities, hooks);
        StepCount steps = new StepCount();
        EventLogs events = new EventLogs(errors, steps::get);
        return new WorldParts(
                store,
                guard,
                new Owners(),
                hooks,
                entities,
                links,
                new EntityNames(store, entities),
                spawner,
                new BulkOperations(store, entities, hooks),
                new RowSorter(store),
                events,
                new Fence(store, entities, links, spawner, events, errors),
                steps,
                new Seed(),
                new AccessStatistics(),
                errors,
                store.components().isChecked() ? new MisuseChecks() : null);
    }
}
