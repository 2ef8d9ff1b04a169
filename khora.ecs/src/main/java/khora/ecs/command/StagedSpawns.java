package khora.ecs.command;

import java.util.stream.Stream;
import khora.ecs.storage.PageColumn;
import khora.ecs.storage.SpawnShape;

/**
 * The values of a buffer's spawns of one shape. They form a small table with a row for each spawn, so the fence can copy a
 * run of them column by column.
 */
final class StagedSpawns {
    private static final int FIRST_CAPACITY = 16;

    final SpawnShape shape;
    final PageColumn[] columns;
    private int count;

    StagedSpawns(SpawnShape shape) {
        this.shape = shape;
        columns = Stream.of(shape.byColumn())
                .map(component -> component.allocate(FIRST_CAPACITY, () -> count))
                .toArray(PageColumn[]::new);
    }

    /** Stores values of its shape, and returns their row. */
    int add(Record[] values) {
        if (count == columns[columns.length - 1].capacity()) {
            for (PageColumn column : columns) {
                column.resize(count * 2, count);
            }
        }
        // The row counts before it is written, so that it is cleared even if a record's accessor throws.
        int row = count++;
        shape.store(columns, row, values);
        return row;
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
