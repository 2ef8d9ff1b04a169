package khora.ecs.entity;

import java.util.Arrays;
import khora.api.ecs.Entity;
import khora.ecs.relation.LinkGraph;
import khora.ecs.relation.LinkTable;
import khora.ecs.relation.Relations;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.ColumnData;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.ObjectCopier;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;
import khora.ecs.storage.RowOperations;
import khora.ecs.storage.SpawnShape;
import khora.ecs.storage.SpawnShapes;
import org.jspecify.annotations.Nullable;

/** Creates entities. Whatever can be refused is checked before the first row is added. */
public final class Spawner {
    /** Receives each range of rows that a batch adds to a page. */
    @FunctionalInterface
    public interface NewRows {
        void accept(Page page, int start, int end);
    }

    private final EntityStore store;
    private final EntityOperations entities;
    private final HookRegistry hooks;

    private final SpawnShapes shapes;

    /** The components of a spawn that has no shape. It is reused, so that such a spawn allocates nothing either. */
    private Component[] resolved = new Component[8];

    public Spawner(EntityStore store, EntityOperations entities, HookRegistry hooks) {
        this.store = store;
        this.entities = entities;
        this.hooks = hooks;
        this.shapes = new SpawnShapes(store.components());
    }

    public Prefab prefab(Record[] values) {
        Component[] components = new Component[values.length];
        Archetype archetype = resolve(values, components);
        for (int i = 0; i < values.length; i++) {
            components[i].requireRealIds(values[i]);
        }
        Record[] own = new Record[values.length];
        Arrays.setAll(own, i -> ObjectCopier.unshared(components[i], values[i]));
        return new Prefab(store, archetype, own, components);
    }

    private Archetype resolve(Record[] values, Component[] components) {
        Archetype archetype = store.archetypes().empty();
        for (int i = 0; i < values.length; i++) {
            Component component = store.components().of(values[i].getClass());
            for (int earlier = 0; earlier < i; earlier++) {
                if (components[earlier] == component) {
                    throw givenTwice(component);
                }
            }
            component.requireNotRelation();
            component.check(values[i]);
            components[i] = component;
            archetype = store.archetypes().with(archetype, component);
        }
        return archetype;
    }

    public static IllegalArgumentException givenTwice(Component component) {
        return new IllegalArgumentException(
                component + " is given twice, and an entity has at most one of each. Drop one.");
    }

    public long spawn(Record[] values) {
        int number = shapes.find(values);
        if (number == SpawnShapes.NONE) {
            return spawnWithoutShape(values);
        }
        SpawnShape shape = shapes.get(number);
        shape.check(values);
        Archetype archetype = shape.archetype(store.archetypes());
        long entity = store.entityIndex().reserve();
        Page page = insert(entity, archetype);
        try {
            shape.storeInLastRow(page, values);
        } catch (Throwable e) {
            undo(entity);
            throw e;
        }
        entities.runAddHooks(entity);
        return entity;
    }

    private long spawnWithoutShape(Record[] values) {
        if (resolved.length < values.length) {
            resolved = new Component[values.length];
        }
        return spawn(resolve(values, resolved), values, resolved, false);
    }

    public long spawn(Prefab prefab) {
        return spawn(prefab.archetype(), prefab.values, prefab.components, prefab.hasCopiedFields);
    }

    private long spawn(Archetype archetype, Record[] values, Component[] components, boolean copies) {
        long entity = store.entityIndex().reserve();
        write(insert(entity, archetype), values, components, copies);
        entities.runAddHooks(entity);
        return entity;
    }

    /** Gives a reserved entity a row in an archetype that includes the prefab's, and its values. Runs no hook.
     * Returns the page, whose last row it is. */
    public Page place(long entity, Archetype archetype, Prefab prefab) {
        Page page = insert(entity, archetype);
        write(page, prefab.values, prefab.components, prefab.hasCopiedFields);
        return page;
    }

    /** Appends the entity's row. If there is no page or no memory for it, the reserved id is released. */
    private Page insert(long entity, Archetype archetype) {
        try {
            return store.rows().insert(entity, archetype);
        } catch (Throwable e) {
            store.entityIndex().release(entity);
            throw e;
        }
    }

    /** Writes the last row of an unpacked page. If a record's own accessor or copier throws, the entity is removed again. */
    private void write(Page page, Record[] values, Component[] components, boolean copies) {
        int row = page.count() - 1;
        try {
            for (int i = 0; i < values.length; i++) {
                columnFor(components[i], page, row, row + 1).store(row, values[i]);
            }
            for (int i = 0; copies && i < values.length; i++) {
                components[i].on(page).copyObjects(components[i], row, row + 1);
            }
        } catch (Throwable e) {
            undo(page.entities()[row]);
            throw e;
        }
    }

    private void undo(long spawned) {
        store.rows().delete(spawned, store.entityIndex().locate(spawned));
    }

    private PageColumn columnFor(Component component, Page page, int start, int end) {
        return component.isSparse() ? store.rows().attach(component, page, start, end) : component.on(page);
    }

    /** Adds a batch without running hooks; {@link #runAddHooks} does that. */
    public void spawn(Prefab prefab, int count, NewRows observer) {
        if (count < 0) {
            throw new IllegalArgumentException("Cannot spawn " + count + " entities. Pass 0 or more.");
        }
        store.entityIndex().requireRoomFor(count);
        @Nullable ColumnData[] copied = new ColumnData[prefab.values.length];
        for (int i = 0; i < copied.length; i++) {
            if (prefab.components[i].arrayLayout().hasCopiedFields()) {
                copied[i] = ObjectCopier.repeated(prefab.components[i], prefab.values[i], count);
            }
        }
        store.pages().provide(prefab.archetype(), count);
        for (int left = count, rows; left > 0; left -= rows) {
            rows = RowOperations.fitting(prefab.archetype(), left);
            Page page = store.rows().extend(prefab.archetype(), rows);
            int start = page.count() - rows;
            store.entityIndex().reserveAll(page.entities(), page.id(), start, start + rows);
            for (int i = 0; i < prefab.values.length; i++) {
                PageColumn column = columnFor(prefab.components[i], page, start, start + rows);
                ColumnData copies = copied[i];
                column.store(start, prefab.values[i]);
                if (copies == null) {
                    column.repeat(start, rows);
                } else {
                    column.copyRows(copies, count - left, start, rows);
                }
                column.markAdded(start, start + rows);
            }
            observer.accept(page, start, start + rows);
        }
    }

    /** Runs the add hooks for an archetype's last rows. */
    public void runAddHooks(Archetype archetype, int count) {
        if (hooks.isEmpty() || count == 0) {
            return;
        }
        long[] batch = new long[count];
        for (int i = 0; i < count; i++) {
            int position = archetype.size() - count + i;
            Page page = archetype.page(position / Page.MAX_ROWS);
            batch[i] = page.entities()[page.start() + position % Page.MAX_ROWS];
        }
        entities.runAddHooks(batch);
    }

    public long copy(long original) {
        int location = entities.require(original, "clone", "it");
        Page source = store.pages().at(location);
        long entity = store.entityIndex().reserve();
        Page page = insert(entity, source.archetype());
        int row = page.count() - 1;
        try {
            for (Component component : store.pages().componentsOn(source)) {
                if (source.has(component, source.row(location))) {
                    PageColumn column = columnFor(component, page, row, row + 1);
                    column.copyRow(component.on(source), source.row(location), row);
                    column.copyObjects(component, row, row + 1);
                }
            }
            copyLinks(EntityIndex.index(original), EntityIndex.index(entity));
        } catch (Throwable e) {
            entities.relations().unlinkAll(EntityIndex.index(entity), _ -> {});
            undo(entity);
            throw e;
        }
        int parent = entities.hierarchy().parent(EntityIndex.index(original));
        entities.setParent(
                entity,
                parent == Hierarchy.NONE ? Entity.NO_ID : store.entityIndex().idAt(parent));
        entities.runAddHooks(entity);
        return entity;
    }

    private void copyLinks(int original, int clone) {
        Relations relations = entities.relations();
        for (LinkTable table : relations.tables()) {
            LinkGraph graph = table.graph();
            for (int link = graph.first(original, LinkGraph.SOURCE);
                    link != LinkGraph.NONE;
                    link = graph.next(link, LinkGraph.SOURCE)) {
                int copy = relations.link(table, clone, graph.entity(link, LinkGraph.TARGET));
                table.values().copyRow(table.values(), link, copy);
                table.values().copyObjects(table.component(), copy, copy + 1);
                table.values().markWritten(copy, copy + 1);
            }
        }
    }
}
