package khora.ecs.entity;

import khora.ecs.entity.Hooks.Moment;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.Cells;
import khora.ecs.storage.Component;
import khora.ecs.storage.Match;
import khora.ecs.storage.Page;
import khora.ecs.storage.Store;

/**
 * Changes all entities of a query. Whole archetypes are moved with array copies where no hook or filter stands in the
 * way, and otherwise entity by entity. Both ways leave rows and free ids in the same order, so adding a hook does not
 * change a simulation.
 */
public final class BulkEdits {
    /** The entities to change. */
    public interface Selection {
        Match match();

        /** Says whether every row of the matching archetypes is selected. */
        boolean isWhole();

        /** Returns the selected entities, in the order of iteration. */
        long[] entities();
    }

    private final Store store;
    private final Entities entities;
    private final Hooks hooks;

    public BulkEdits(Store store, Entities entities, Hooks hooks) {
        this.store = store;
        this.entities = entities;
        this.hooks = hooks;
    }

    public void add(Selection selection, Record value) {
        Component component = store.components().of(value.getClass());
        component.check(value);
        if (!selection.isWhole() || component.isTransient() || hooks.has(Moment.ADD, component)) {
            for (long entity : selection.entities()) {
                if (entities.isAlive(entity)) {
                    entities.add(entity, component, value);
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
            Cells cells = component.on(page);
            cells.store(start, value);
            cells.repeat(start, page.end() - start);
            cells.markWritten(start, page.end());
        }
        component.domain().bump();
    }

    public void remove(Selection selection, Component component) {
        if (!selection.isWhole() || component.isTransient() || hooks.has(Moment.REMOVE, component)) {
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
        if (selection.isWhole() && entities.despawnsSilently()) {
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
    private static Archetype[] populated(Match match) {
        return match.archetypes().stream().filter(a -> a.size() > 0).toArray(Archetype[]::new);
    }
}
