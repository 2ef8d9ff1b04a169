package khora.ecs.entity;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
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
    /** The component id that stands for the entity itself in {@link #removals}. */
    private static final int WHOLE_ENTITY = -1;

    /**
     * How often hooks may give new children to an entity that is being despawned, before that is assumed to be endless.
     */
    private static final int MAX_LATE_GENERATIONS = 8;

    private final EntityStore store;
    private final EntityIndex entityIndex;
    private final HookRegistry hooks;
    private final Hierarchy hierarchy = new Hierarchy();
    private final Domain hierarchyDomain;
    private final Relations relations = new Relations();

    /** The entities that have to follow the target of one of their links. */
    private final LongStack doomed = new LongStack();

    private final IntConsumer doom;

    /** Pairs of entity and component id whose removal has begun, so that a hook cannot begin it again. */
    private final LongStack removals = new LongStack();

    private final LongStack work = new LongStack();

    /**
     * How often that has happened. It is carried through nested despawns, since a new child can be given a child in
     * turn.
     */
    private int lateGenerations;

    public EntityOperations(EntityStore store, HookRegistry hooks) {
        this.store = store;
        this.entityIndex = store.entityIndex();
        this.hooks = hooks;
        this.hierarchyDomain = store.components().domain(World.HIERARCHY_DOMAIN);
        store.rows().onShrink(hierarchy::shrink);
        store.rows().onShrink(relations.degrees()::shrink);
        doom = index -> doomed.push(entityIndex.idAt(index));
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

    public void add(long entity, Component component, Record value) {
        component.check(value);
        int location = require(entity, "add", component);
        Page page = store.pages().at(location);
        int slot = EntityIndex.slot(location);
        PageColumn column = component.on(page.id());
        boolean gained = column == null || !column.isPresent(page.row(location));
        if (column == null) {
            component.requireNotRelation();
        }
        if (gained && component.isSparse()) {
            column = column == null ? store.pages().sideColumn(page, component) : column;
            store.rows().attach(column, page.start() + slot);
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
            PageColumn column = store.pages().sideColumn(page, component);
            store.rows().attach(column, page.row(location));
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
        boolean first = beginRemoval(entity, component.id());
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
            store.rows().detach(component.on(page), page.start() + slot);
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

    private void detach(int child) {
        if (hierarchy.detach(child)) {
            hierarchyDomain.bump();
        }
    }

    /** Runs the add hooks for everything that a new entity has. */
    public void runAddHooks(long entity) {
        if (hooks.isEmpty() || !isAlive(entity)) {
            return;
        }
        int base = pushComponents(entity);
        fireAdded(entity, base);
        work.truncate(base);
    }

    /**
     * Runs the add hooks for a batch of new entities that have the same components. A component that a hook adds runs
     * its own hooks as it is added.
     */
    void runAddHooks(long[] batch) {
        int base = pushComponents(batch[0]);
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
        if (location == EntityIndex.NOWHERE || isBeingRemoved(entity, WHOLE_ENTITY)) {
            return false;
        }
        if (despawnIsPlain(EntityIndex.index(entity))) {
            store.rows().delete(entity, location);
            return true;
        }
        // A cascade along links is a queue, so neither a long chain nor a cycle needs recursion.
        int base = doomed.size();
        try {
            despawnTree(entity);
            for (int i = base; i < doomed.size(); i++) {
                if (isAlive(doomed.get(i)) && !isBeingRemoved(doomed.get(i), WHOLE_ENTITY)) {
                    despawnTree(doomed.get(i));
                }
            }
        } finally {
            doomed.truncate(base);
        }
        return true;
    }

    private void despawnTree(long entity) {
        // The work list grows breadth first and is emptied from its end, so children go before their parents, and a
        // chain of any depth needs no recursion.
        int base = work.size();
        work.push(entity);
        for (int i = base; i < work.size(); i++) {
            pushChildren(work.get(i));
        }
        while (work.size() > base) {
            destroy(work.pop());
        }
    }

    private void destroy(long entity) {
        int guarded = removals.size();
        if (!isAlive(entity) || !beginRemoval(entity, WHOLE_ENTITY)) {
            return;
        }
        int base = work.size();
        int outerGenerations = lateGenerations;
        try {
            hooks.fire(Moment.DESPAWN, null, entity, this);
            int index = EntityIndex.index(entity);
            fireRemoved(entity);
            while (hierarchy.firstChild(index) != Hierarchy.NONE) {
                if (lateGenerations++ < MAX_LATE_GENERATIONS) {
                    despawnLateChildren(entity);
                    fireRemoved(entity);
                } else {
                    abandonChildren(entity);
                }
            }
            detach(index);
            relations.unlinkAll(index, doom);
            store.rows().delete(entity, entityIndex.locate(entity));
        } finally {
            work.truncate(base);
            removals.truncate(guarded);
            lateGenerations = outerGenerations;
        }
    }

    /** Runs the remove hooks of each component once, and of each that those hooks add. */
    private void fireRemoved(long entity) {
        for (boolean again = !hooks.isEmpty(); again; ) {
            again = false;
            int base = pushComponents(entity);
            for (int i = base; i < work.size(); i++) {
                Component component = store.components().all()[(int) work.get(i)];
                again |= beginRemoval(entity, component.id())
                        ? hooks.fire(Moment.REMOVE, component, entity, this)
                        : hooks.finishRemoval(component, entity, this);
            }
            work.truncate(base);
        }
    }

    /**
     * Despawns the children that are left. They were attached by a hook, or are already being despawned further up the
     * call stack.
     */
    private void despawnLateChildren(long parent) {
        int base = work.size();
        pushChildren(parent);
        for (int i = base; i < work.size(); i++) {
            long child = work.get(i);
            if (!despawn(child) && isAlive(child)) {
                detach(EntityIndex.index(child));
            }
        }
        work.truncate(base);
    }

    private void abandonChildren(long parent) {
        for (int child; (child = hierarchy.firstChild(EntityIndex.index(parent))) != Hierarchy.NONE; ) {
            detach(child);
        }
        hooks.report("Hooks kept attaching children to " + new Entity(parent)
                + " while it was despawned; the last were detached and live on. Look for a hook that triggers itself.");
    }

    private void pushChildren(long entity) {
        int child = hierarchy.firstChild(EntityIndex.index(entity));
        for (; child != Hierarchy.NONE; child = hierarchy.nextSibling(child)) {
            work.push(entityIndex.idAt(child));
        }
    }

    /** Pushes the ids of an entity's components on the work list, and returns where they begin. */
    private int pushComponents(long entity) {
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

    private boolean beginRemoval(long entity, int componentId) {
        if (isBeingRemoved(entity, componentId)) {
            return false;
        }
        removals.push(entity);
        removals.push(componentId);
        return true;
    }

    private boolean isBeingRemoved(long entity, int componentId) {
        for (int i = 0; i < removals.size(); i += 2) {
            if (removals.get(i) == entity && removals.get(i + 1) == componentId) {
                return true;
            }
        }
        return false;
    }
}
