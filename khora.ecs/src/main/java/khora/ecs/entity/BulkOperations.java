package khora.ecs.entity;

import khora.ecs.entity.HookRegistry.Moment;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.ArchetypeMatch;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.ObjectCopier;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;

/**
 * Changes all entities of a query. Whole archetypes are moved with array copies unless a hook or a row filter requires
 * going entity by entity. Both ways leave rows and free ids in the same order, so adding a hook does not change a
 * simulation.
 */
public final class BulkOperations {
    /** The entities to change. */
    public interface Selection {
        ArchetypeMatch match();

        /** Says whether every row of the matching archetypes is selected. */
        boolean isWhole();

        /** Returns the selected entities, in the order of iteration. */
        long[] entities();
    }

    private final EntityStore store;
    private final EntityOperations entities;
    private final HookRegistry hooks;

    public BulkOperations(EntityStore store, EntityOperations entities, HookRegistry hooks) {
        this.store = store;
        this.entities = entities;
        this.hooks = hooks;
    }

    public void add(Selection selection, Record value) {
        Component component = store.components().of(value.getClass());
        component.checkAlways(value);
        boolean copies = component.arrayLayout().hasCopiedFields();
        if (!selection.isWhole() || component.isSparse() || copies || hooks.has(Moment.ADD, component)) {
            for (long entity : selection.entities()) {
                if (entities.isAlive(entity)) {
                    entities.add(entity, component, copies ? ObjectCopier.unshared(component, value) : value);
                }
            }
            return;
        }
        for (Archetype archetype : populated(selection.match())) {
            Archetype target = store.archetypes().with(archetype, component);
            int first = target == archetype ? 0 : target.size();
            if (target != archetype) {
                store.rows().moveAll(archetype, target);
            }
            fill(target, first, component, value);
        }
    }

    private static void fill(Archetype archetype, int first, Component component, Record value) {
        for (int index = first / Page.MAX_ROWS; index < archetype.pageCount(); index++) {
            Page page = archetype.page(index);
            int start = page.start() + Math.max(0, first - index * Page.MAX_ROWS);
            PageColumn column = component.on(page);
            column.store(start, value);
            column.repeat(start, page.end() - start);
            column.markWritten(start, page.end());
        }
        component.domain().bump();
    }

    public void remove(Selection selection, Component component) {
        component.requireNotRelation();
        if (!selection.isWhole() || component.isSparse() || hooks.has(Moment.REMOVE, component)) {
            for (long entity : selection.entities()) {
                if (entities.isAlive(entity)) {
                    entities.remove(entity, component);
                }
            }
            return;
        }
        for (Archetype archetype : populated(selection.match())) {
            if (archetype.has(component)) {
                store.rows().moveAll(archetype, store.archetypes().toggled(archetype, component));
            }
        }
    }

    public void despawn(Selection selection) {
        if (selection.isWhole() && entities.despawnIsPlain()) {
            for (Archetype archetype : populated(selection.match())) {
                store.rows().deleteAll(archetype);
            }
        } else {
            for (long entity : selection.entities()) {
                entities.despawn(entity);
            }
        }
    }

    /** Copies the list, which may grow as rows arrive in new archetypes. */
    private static Archetype[] populated(ArchetypeMatch match) {
        return match.archetypes().stream().filter(a -> a.size() > 0).toArray(Archetype[]::new);
    }
}
