package khora.ecs.entity;

import java.util.function.IntConsumer;
import khora.api.ecs.Entity;
import khora.ecs.entity.HookRegistry.Moment;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.EntityStore;

/**
 * Despawns an entity that has hooks, children or links, and all that must go with it. A hook may change anything, so the
 * entity is looked up again after each.
 */
final class DespawnCascade {
    /** How often hooks may give new children to an entity that is being despawned, before that is assumed to be endless. */
    private static final int MAX_LATE_GENERATIONS = 8;

    private final EntityStore store;
    private final EntityIndex entityIndex;
    private final EntityOperations entities;
    private final HookRegistry hooks;
    private final Hierarchy hierarchy;
    private final Removals removals;
    private final LongStack work = new LongStack();

    /** The entities that have to follow the target of one of their links. */
    private final LongStack doomed = new LongStack();

    private final IntConsumer doom;

    /** How often hooks have given such children. It is carried through nested despawns, since a new child can be given a child in turn. */
    private int lateGenerations;

    DespawnCascade(EntityStore store, EntityOperations entities, HookRegistry hooks, Removals removals) {
        this.store = store;
        this.entityIndex = store.entityIndex();
        this.entities = entities;
        this.hooks = hooks;
        this.hierarchy = entities.hierarchy();
        this.removals = removals;
        doom = index -> doomed.push(entityIndex.idAt(index));
    }

    void despawn(long entity) {
        // A cascade along links is a queue, so neither a long chain nor a cycle needs recursion.
        int base = doomed.size();
        try {
            despawnTree(entity);
            for (int i = base; i < doomed.size(); i++) {
                if (entities.isAlive(doomed.get(i)) && !removals.contains(doomed.get(i), Removals.WHOLE_ENTITY)) {
                    despawnTree(doomed.get(i));
                }
            }
        } finally {
            doomed.truncate(base);
        }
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
        if (!entities.isAlive(entity) || !removals.begin(entity, Removals.WHOLE_ENTITY)) {
            return;
        }
        int base = work.size();
        int outerGenerations = lateGenerations;
        try {
            hooks.fire(Moment.DESPAWN, null, entity, entities);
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
            entities.detach(index);
            entities.relations().unlinkAll(index, doom);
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
            int base = entities.pushComponents(entity, work);
            for (int i = base; i < work.size(); i++) {
                Component component = store.components().all()[(int) work.get(i)];
                again |= removals.begin(entity, component.id())
                        ? hooks.fire(Moment.REMOVE, component, entity, entities)
                        : hooks.finishRemoval(component, entity, entities);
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
            if (!entities.despawn(child) && entities.isAlive(child)) {
                entities.detach(EntityIndex.index(child));
            }
        }
        work.truncate(base);
    }

    private void abandonChildren(long parent) {
        for (int child; (child = hierarchy.firstChild(EntityIndex.index(parent))) != Hierarchy.NONE; ) {
            entities.detach(child);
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
}
