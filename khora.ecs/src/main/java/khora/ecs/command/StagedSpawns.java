package khora.ecs.command;

import java.util.Arrays;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.ArchetypeGraph;
import khora.ecs.storage.Component;
import khora.ecs.storage.PageColumn;
import org.jspecify.annotations.Nullable;

/**
 * The values of a buffer's spawns that give the same table components in the same order. They form a small table with a
 * row for each spawn, so the fence can copy a run of them column by column.
 */
final class StagedSpawns {
    private static final int FIRST_CAPACITY = 16;

    final PageColumn[] columns;
    private int count;
    private @Nullable Archetype archetype;

    StagedSpawns(Component[] components) {
        columns = new PageColumn[components.length];
        Arrays.setAll(columns, i -> components[i].allocate(FIRST_CAPACITY, () -> count));
    }

    boolean fits(Record[] values) {
        if (values.length != columns.length) {
            return false;
        }
        for (int i = 0; i < values.length; i++) {
            if (!columns[i].component().isBoundTo(values[i].getClass())) {
                return false;
            }
        }
        return true;
    }

    /** Stores values that {@linkplain #fits fit}, and returns their row. */
    int add(Record[] values) {
        if (count == columns[columns.length - 1].capacity()) {
            for (PageColumn column : columns) {
                column.resize(count * 2, count);
            }
        }
        // The row counts before it is written, so that it is cleared even if a record's accessor throws.
        int row = count++;
        for (int i = 0; i < values.length; i++) {
            columns[i].store(row, values[i]);
        }
        return row;
    }

    /** Returns the archetype of its entities. Only a fence may ask, since that can change the graph. */
    Archetype archetype(ArchetypeGraph graph) {
        if (archetype == null) {
            Archetype found = graph.empty();
            for (PageColumn column : columns) {
                found = graph.with(found, column.component());
            }
            archetype = found;
        }
        return archetype;
    }

    void clear() {
        for (int i = 0; count > 0 && i < columns.length; i++) {
            columns[i].dropReferences(0, count);
        }
        count = 0;
    }

    void release() {
        for (PageColumn column : columns) {
            column.component().release(column);
        }
    }
}
