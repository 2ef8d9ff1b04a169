package khora.ecs.save;

import java.util.List;
import java.util.Map;
import khora.ecs.entity.Hierarchy;
import khora.ecs.storage.Directory;
import khora.ecs.storage.RowSet;
import khora.ecs.storage.Shape;
import khora.ecs.storage.Values;

/**
 * The contents of a save, found consistent and not yet part of any world.
 *
 * @param ids the generations and the free list; no entity is placed in it
 */
record Saved(
        long step,
        List<Type> types,
        Directory ids,
        List<Table> tables,
        Hierarchy hierarchy,
        List<Column> singletons,
        List<Log> logs) {

    /** A component as the save describes it. */
    record Type(Shape shape, List<String> watchers) {
        String name() {
            return shape.schema().name();
        }
    }

    /** Rows of one component. Its values are replaced when they are converted to the world's schema. */
    static final class Column {
        final Type type;
        final int rows;
        final Map<String, RowSet> pendingByWatcher;
        Values values;

        Column(Type type, int rows, Values values, Map<String, RowSet> pendingByWatcher) {
            this.type = type;
            this.rows = rows;
            this.values = values;
            this.pendingByWatcher = pendingByWatcher;
        }
    }

    /** At most a page of an archetype's rows. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Run(int[] indices, List<Column> columns) {}

    record Table(List<Type> types, List<Run> runs) {}

    record Log(Column events, Map<String, Integer> unreadByReader) {}
}
