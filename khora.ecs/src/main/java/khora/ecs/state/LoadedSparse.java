package khora.ecs.state;

import static khora.ecs.save.InconsistentState.require;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import khora.ecs.entity.EntityOperations;
import khora.ecs.save.PageDemand;
import khora.ecs.save.SaveReader;
import khora.ecs.save.SavedColumn;
import khora.ecs.save.SavedType;
import khora.ecs.storage.ChangeWatcher;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;
import khora.ecs.storage.RowBitSet;

/**
 * The sparse values of a save, read and checked. Restoring adds each to its entity, in the saved order and without
 * hooks. If this world keeps the component in tables, that moves the row as any add does.
 */
final class LoadedSparse implements StatePart.Restorable {
    /** The values that lay on one page. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Batch(int[] indices, SavedColumn saved, Map<String, RowBitSet> pendingByWatcher) {}

    private record Values(SavedType type, Deque<Batch> batches) {}

    private final EntityStore store;
    private final EntityOperations entities;
    private final PageDemand pageDemand;
    private final List<Values> components;

    LoadedSparse(EntityStore store, EntityOperations entities, SaveReader in) throws IOException {
        this.store = store;
        this.entities = entities;
        pageDemand = in.pages();
        BitSet holders = new BitSet();
        components = in.list(ComponentRegistry.MAX_TYPES, () -> readValues(in, holders));
        require(
                components.stream()
                                .map(values -> values.type().name())
                                .distinct()
                                .count()
                        == components.size(),
                "a sparse component is there twice");
    }

    /** Leaves the scratch set of entity indices empty, as it finds it. */
    private static Values readValues(SaveReader in, BitSet holders) throws IOException {
        SavedType type = in.type();
        require(type.isSparse(), "a component of the tables is among the sparse ones");
        List<Batch> batches = in.list(Integer.MAX_VALUE, () -> readBatch(in, type, holders));
        holders.clear();
        return new Values(type, new ArrayDeque<>(batches));
    }

    private static Batch readBatch(SaveReader in, SavedType type, BitSet holders) throws IOException {
        int rows = in.count(Integer.BYTES);
        require(rows > 0 && rows <= Page.MAX_ROWS, "a batch of sparse values has an impossible size");
        int[] indices = new int[rows];
        for (int row = 0; row < rows; row++) {
            int index = in.integer();
            indices[row] = index;
            require(in.entities().isAlive(index), "a dead entity has a sparse component");
            require(!holders.get(index), "an entity has a sparse component twice");
            holders.set(index);
        }
        Batch batch = new Batch(indices, in.values(type, rows), new HashMap<>());
        for (String watcher : type.watchers()) {
            batch.pendingByWatcher().put(watcher, in.rowBits(rows));
        }
        return batch;
    }

    @Override
    public void prepare() throws IOException {
        for (Values values : components) {
            long count = 0;
            for (Batch batch : values.batches()) {
                batch.saved().type.requireFit(store, false);
                batch.saved().migrate(store);
                count += batch.indices().length;
            }
            Component known = store.components().named(values.type().name());
            if (known != null && !known.isSparse()) {
                // At worst, the rows leave every archetype so far for a new one.
                long archetypes = Math.min(count, pageDemand.archetypes());
                pageDemand.add(store.pages(), archetypes, archetypes + count / Page.MAX_ROWS);
            }
        }
    }

    /** The tables must have been restored. Each batch's memory is dropped once its values are in the world. */
    @Override
    public void restore() {
        for (Values values : components) {
            Component component = values.type().in(store);
            for (Batch batch;
                    !component.isTransient() && (batch = values.batches().poll()) != null; ) {
                for (int i = 0; i < batch.indices().length; i++) {
                    add(component, batch, i);
                }
            }
        }
    }

    private void add(Component component, Batch batch, int from) {
        long entity = store.entityIndex().idAt(batch.indices()[from]);
        entities.ensure(entity, component);
        int location = store.entityIndex().locate(entity);
        Page page = store.pages().at(location);
        int row = page.row(location);
        PageColumn column = component.on(page);
        column.copyRow(batch.saved().values(), from, row);
        column.unmark(row, row + 1);
        for (ChangeWatcher watcher : component.changes().watchers()) {
            RowBitSet pending = batch.pendingByWatcher().get(watcher.name());
            watcher.pending(column).set(row, pending == null || pending.get(from));
        }
    }
}
