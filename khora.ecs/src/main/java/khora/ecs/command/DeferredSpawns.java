package khora.ecs.command;

import khora.api.ecs.Entity;
import khora.ecs.entity.EntityOperations;
import khora.ecs.entity.Prefab;
import khora.ecs.entity.Spawner;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;

/** Carries out a fence's spawn commands. */
final class DeferredSpawns {
    private final EntityStore store;
    private final EntityOperations entities;
    private final Spawner spawner;
    private final CommandBatch batch;
    private final Prefab nothing;

    DeferredSpawns(EntityStore store, EntityOperations entities, Spawner spawner, CommandBatch batch) {
        this.store = store;
        this.entities = entities;
        this.spawner = spawner;
        this.batch = batch;
        this.nothing = spawner.prefab(new Record[0]);
    }

    /**
     * Spawns an entity together with the additions that directly follow: one row is written, and hooks see it whole. Returns
     * the position of the next command that is left to apply.
     */
    int apply(long entity, CommandBuffer buffer, int command, int end) {
        Prefab prefab = buffer.operands[command] instanceof Prefab given ? given : nothing;
        StagedSpawns table = buffer.operands[command] instanceof StagedSpawns given ? given : null;
        Archetype archetype = table == null ? prefab.archetype() : table.shape.archetype(store.archetypes());
        int next = command + 1;
        for (; addsTo(buffer, command, next, end); next++) {
            archetype = store.archetypes()
                    .with(archetype, buffer.stagedAt(next).values.component());
        }
        Page page = spawner.place(entity, archetype, prefab);
        for (int i = 0; table != null && i < table.columns.length; i++) {
            overwrite(page, page.count() - 1, table.columns[i], buffer.rows[command]);
        }
        for (int addition = command + 1; addition < next; addition++) {
            PageColumn values = buffer.stagedAt(addition).values;
            if (values.component().isSparse()) {
                entities.ensure(entity, values.component());
            }
            overwrite(page, page.count() - 1, values, buffer.rows[addition]);
        }
        if (table != null && next == command + 1 && !entities.hasHooks()) {
            return applyRun(table, page, buffer, next, end);
        }
        entities.runAddHooks(entity);
        return next;
    }

    private static boolean addsTo(CommandBuffer buffer, int spawn, int command, int end) {
        return command < end
                && buffer.kinds[command] == CommandKind.ADD
                && buffer.entities[command] == buffer.entities[spawn];
    }

    private static void overwrite(Page page, int row, PageColumn values, int from) {
        PageColumn column = values.component().on(page);
        column.copyRow(values, from, row);
        column.markWritten(row, row + 1);
    }

    /** Applies at once the spawns that follow from the table's next rows, as far as they fit on the page. */
    private int applyRun(StagedSpawns table, Page page, CommandBuffer buffer, int first, int end) {
        int limit = Math.min(end, first + Page.MAX_ROWS - page.count());
        int next = first;
        while (next < limit
                && buffer.operands[next] == table
                && buffer.rows[next] == buffer.rows[next - 1] + 1
                && !addsTo(buffer, next, next + 1, end)
                && batch.resolve(buffer.entities[next]) != Entity.NO_ID) {
            next++;
        }
        int rows = next - first;
        if (rows > 0) {
            int start = page.count();
            store.rows().extend(page.archetype(), rows);
            for (PageColumn values : table.columns) {
                PageColumn column = values.component().on(page);
                column.copyRows(values, buffer.rows[first], start, rows);
                column.markAdded(start, start + rows);
                column.markWritten(start, start + rows);
            }
            for (int i = 0; i < rows; i++) {
                store.rows().assignRow(batch.resolve(buffer.entities[first + i]), page, start + i);
            }
        }
        return next;
    }
}
