package khora.ecs.access;

import java.util.function.Consumer;
import khora.ecs.command.Fence;
import khora.ecs.entity.BulkEdits;
import khora.ecs.entity.Entities;
import khora.ecs.entity.Gate;
import khora.ecs.entity.Hooks;
import khora.ecs.entity.Spawner;
import khora.ecs.event.Events;
import khora.ecs.storage.RowSorter;
import khora.ecs.storage.Store;

/** The parts of one world that every scope shares, wired together. */
public record Core(
        Store store,
        Gate gate,
        Hooks hooks,
        Entities entities,
        Spawner spawner,
        BulkEdits bulkEdits,
        RowSorter sorter,
        Events events,
        Fence fence,
        StepCount steps,
        Consumer<RuntimeException> errors) {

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

    public static Core create(Store store, Consumer<RuntimeException> errors) {
        Gate gate = new Gate();
        Hooks hooks = new Hooks(gate, errors);
        Entities entities = new Entities(store, hooks);
        Spawner spawner = new Spawner(store, entities, hooks);
        Events events = new Events(errors);
        return new Core(
                store,
                gate,
                hooks,
                entities,
                spawner,
                new BulkEdits(store, entities, hooks),
                new RowSorter(store),
                events,
                new Fence(store, entities, spawner, events, errors),
                new StepCount(),
                errors);
    }
}
