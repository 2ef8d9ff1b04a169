package khora.ecs.entity;

import java.util.Comparator;
import java.util.List;
import khora.api.ecs.Entity;
import khora.api.ecs.World;
import khora.ecs.entity.HookRegistry.Moment;
import khora.ecs.relation.Relations;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.ColumnData;
import khora.ecs.storage.Component;
import khora.ecs.storage.Domain;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;
import org.jspecify.annotations.Nullable;

/**
 * Adds to, removes from, reparents and despawns single entities, and runs the hooks for that. A hook may change
 * anything, the entity concerned included, so the entity is looked up again after each.
 */
public final class EntityOperations {
    private final EntityStore store;
    private final EntityIndex entityIndex;
    private final HookRegistry hooks;
    private final Hierarchy hierarchy = new Hierarchy();
    private final Domain hierarchyDomain;
    private final Relations relations = new Relations();

    private final Removals removals = new Removals();
    private final LongStack work = new LongStack();
    private final DespawnCascade cascade;

    public EntityOperations(EntityStore store, HookRegistry hooks) {
        this.store = store;
        this.entityIndex = store.entityIndex();
        this.hooks = hooks;
        this.hierarchyDomain = store.components().domain(World.HIERARCHY_DOMAIN);
        store.rows().onShrink(hierarchy::shrink);
        store.rows().onShrink(relations.degrees()::shrink);
        cascade = new DespawnCascade(store, this, hooks, removals);
    }

    public Hierarchy hierarchy() {
        return hierarchy;
    }

    public Relations relations() {
        return relations;
    }

    public Domain hierarchyDomain() {
        return hierarchyDomain;
    }

    public boolean hasHooks() {
        return !hooks.isEmpty();
    }

    public boolean isAlive(long entity) {
        return entityIndex.locate(entity) != EntityIndex.NOWHERE;
    }

    boolean stillHas(long entity, @Nullable Component component) {
        return component == null ? isAlive(entity) : store.has(entity, component);
    }

    /** Returns where an entity is, or throws if it is dead. */
    public int require(long entity, String verb, Object subject) {
        int location = entityIndex.locate(entity);
        if (location == EntityIndex.NOWHERE) {
            throw new IllegalArgumentException("Cannot " + verb + " " + subject + ": " + new Entity(entity)
                    + " is not alive. Check isAlive before using a handle that was kept.");
        }
        return location;
    }

    /** Adds or overwrites a component. */
    public void add(long entity, Component component, Record value) {
        component.check(value);
        int location = require(entity, "add", component);
        PageColumn side = component.unpackedSideColumn(EntityIndex.pageId(location));
        if (side == null) {
            addToPage(entity, location, component, value);
        } else {
            side.store(EntityIndex.slot(location), value);
            afterAdd(entity, component, side.attach(EntityIndex.slot(location)));
        }
    }

    private void addToPage(long entity, int location, Component component, Record value) {
        Page page = store.pages().at(location);
        int slot = EntityIndex.slot(location);
        PageColumn column = component.on(page.id());
        boolean gained = column == null || !column.isPresent(page.row(location));
        if (column == null) {
            component.requireNotRelation();
        }
        if (gained && component.isSparse()) {
            column = store.pages().sideColumn(page, component);
            column.attach(page.start() + slot);
        } else if (column == null) {
            page = store.rows().toggle(entity, page, slot, component, true);
            slot = page.count() - 1;
            column = component.on(page);
        }
        try {
            column.store(page.start() + slot, value);
        } catch (Throwable e) {
            // The record overrides an accessor, which has thrown. The row must not keep another entity's old values.
            if (gained) {
                takeAway(entity, component, page, slot);
            }
            throw e;
        }
        afterAdd(entity, component, gained);
    }

    /** Adds or overwrites a component with a row of a column of the same schema. */
    public void add(long entity, Component component, ColumnData from, int fromRow) {
        boolean gained = ensure(entity, component);
        overwrite(entity, component, from, fromRow);
        afterAdd(entity, component, gained);
    }

    /** Writes a component that the entity has. */
    public void overwrite(long entity, Component component, ColumnData from, int fromRow) {
        int location = entityIndex.locate(entity);
        Page page = store.pages().at(location);
        int row = page.row(location);
        PageColumn column = component.on(page);
        column.separateBackup();
        column.copyRow(from, fromRow, row);
        column.markWritten(row, row + 1);
    }

    private void afterAdd(long entity, Component component, boolean gained) {
        if (!gained) {
            component.domain().bump();
            return;
        }
        component.toggles++;
        if (!hooks.isEmpty()) {
            hooks.fire(Moment.ADD, component, entity, this);
        }
    }

    /** Makes room for a component on an entity, without hooks. Returns false if it had it already. */
    public boolean ensure(long entity, Component component) {
        int location = require(entity, "add", component);
        Page page = store.pages().at(location);
        if (page.has(component, page.row(location))) {
            return false;
        }
        if (component.isSparse()) {
            store.pages().sideColumn(page, component).attach(page.row(location));
        } else {
            store.rows().toggle(entity, page, EntityIndex.slot(location), component, true);
        }
        return true;
    }

    /** Returns copies of the components that an entity has, in the order of their names. */
    public List<Record> valuesOf(long entity) {
        int location = require(entity, "list", "its components");
        Page page = store.pages().at(location);
        int row = page.row(location);
        return store.pages().componentsOn(page).stream()
                .filter(component -> !component.isDormant()
                        && !component.isBoundTo(EntityNames.Name.class)
                        && page.has(component, row))
                .sorted(Comparator.comparing(component -> component.schema().name()))
                .<Record>map(component -> component.on(page).reader().get(row))
                .toList();
    }

    public boolean remove(long entity, Component component) {
        int location = require(entity, "remove", component);
        PageColumn side = component.unpackedSideColumn(EntityIndex.pageId(location));
        if (side == null || !hooks.isEmpty()) {
            return removeFromPage(entity, location, component);
        }
        boolean had = side.detach(EntityIndex.slot(location));
        component.toggles += had ? 1 : 0;
        return had;
    }

    private boolean removeFromPage(long entity, int location, Component component) {
        Page page = store.pages().at(location);
        if (!page.has(component, page.row(location))) {
            component.requireNotRelation();
            return false;
        }
        if (!hooks.isEmpty()) {
            return removeAfterHooks(entity, component);
        }
        takeAway(entity, component, page, EntityIndex.slot(location));
        component.toggles++;
        return true;
    }

    private boolean removeAfterHooks(long entity, Component component) {
        int base = removals.size();
        boolean first = removals.begin(entity, component.id());
        if (first) {
            hooks.fire(Moment.REMOVE, component, entity, this);
        }
        removals.truncate(base);
        if (first && store.has(entity, component)) {
            int location = entityIndex.locate(entity);
            takeAway(entity, component, store.pages().at(location), EntityIndex.slot(location));
            component.toggles++;
        }
        return first;
    }

    private void takeAway(long entity, Component component, Page page, int slot) {
        if (component.isSparse()) {
            component.on(page).detach(page.start() + slot);
        } else {
            store.rows().toggle(entity, page, slot, component, false);
        }
    }

    public void setEnabled(long entity, boolean enabled) {
        require(entity, enabled ? "enable" : "disable", "it");
        if (enabled) {
            remove(entity, store.components().disabled());
        } else {
            ensure(entity, store.components().disabled());
        }
    }

    public void setParent(long child, long parent) {
        require(child, "set", "a parent");
        if (parent != Entity.NO_ID) {
            require(parent, "attach", "a child");
            if (hierarchy.wouldCycle(EntityIndex.index(child), EntityIndex.index(parent))) {
                throw new IllegalArgumentException(new Entity(parent) + " cannot be the parent of " + new Entity(child)
                        + ": that would make a cycle. Detach it from that branch first.");
            }
            if (hierarchy.parent(EntityIndex.index(child)) == EntityIndex.index(parent)) {
                return;
            }
        }
        detach(EntityIndex.index(child));
        if (parent != Entity.NO_ID) {
            hierarchy.attach(EntityIndex.index(child), EntityIndex.index(parent));
            hierarchyDomain.bump();
        }
    }

    void detach(int child) {
        if (hierarchy.detach(child)) {
            hierarchyDomain.bump();
        }
    }

    /** Runs the add hooks for everything that a new entity has. */
    public void runAddHooks(long entity) {
        if (hooks.isEmpty() || !isAlive(entity)) {
            return;
        }
        int base = pushComponents(entity, work);
        fireAdded(entity, base);
        work.truncate(base);
    }

    /**
     * Runs the add hooks for a batch of new entities that have the same components. A component that a hook adds runs
     * its own hooks as it is added.
     */
    void runAddHooks(long[] batch) {
        int base = pushComponents(batch[0], work);
        for (long entity : batch) {
            fireAdded(entity, base);
        }
        work.truncate(base);
    }

    private void fireAdded(long entity, int firstComponent) {
        for (int i = firstComponent; i < work.size(); i++) {
            hooks.fire(Moment.ADD, store.components().all()[(int) work.get(i)], entity, this);
        }
    }

    /** Says whether a despawn is only the removal of a row, for every entity. */
    boolean despawnIsPlain() {
        return hooks.isEmpty() && hierarchy.isEmpty() && relations.isEmpty() && removals.size() == 0;
    }

    private boolean despawnIsPlain(int index) {
        return hooks.isEmpty() && removals.size() == 0 && !hierarchy.isLinked(index) && !relations.isLinked(index);
    }

    public boolean despawn(long entity) {
        int location = entityIndex.locate(entity);
        if (location == EntityIndex.NOWHERE || removals.contains(entity, Removals.WHOLE_ENTITY)) {
            return false;
        }
        if (despawnIsPlain(EntityIndex.index(entity))) {
            store.rows().delete(entity, location);
            return true;
        }
        cascade.despawn(entity);
        return true;
    }

    /** Pushes the ids of an entity's components on a stack, and returns where they begin. */
    int pushComponents(long entity, LongStack work) {
        int base = work.size();
        int location = entityIndex.locate(entity);
        Page page = store.pages().at(location);
        Archetype archetype = page.archetype();
        for (Component component : archetype.components()) {
            work.push(component.id());
        }
        // Hooks run in this order, which for the simulation's components must not depend on which was used first.
        for (PageColumn side : page.sideColumns()) {
            if (!side.component().isTransient() && side.isPresent(page.row(location))) {
                work.push(side.component().id());
            }
        }
        for (Component component : store.components().sparse()) {
            if (component.isTransient() && page.has(component, page.row(location))) {
                work.push(component.id());
            }
        }
        return base;
    }
}
