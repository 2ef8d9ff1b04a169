package khora.ecs.storage;

import java.util.function.IntUnaryOperator;
import khora.api.generated.ColumnSource;
import khora.api.generated.Schema;
import khora.api.layout.Layout;
import org.jspecify.annotations.Nullable;

/** What a generated accessor is made from: a column's memory, and what the accessor may do with it. */
record AccessorSource(
        PageColumn column,
        boolean writable,
        boolean exposesArrays,
        @Nullable IntUnaryOperator rowCheck) implements ColumnSource {
    @Override
    public Schema schema() {
        return column.schema();
    }

    @Override
    public Object array(int field) {
        return column.array(field);
    }

    @Override
    public int placement(int field) {
        return column.arrayLayout().placement(field);
    }

    @Override
    public Layout layout() {
        return column.arrayLayout().layout();
    }

    @Override
    public @Nullable Object interleaved(Class<?> elementType) {
        ColumnData inRows = layout() == Layout.ROWS
                ? column
                : column.component().layoutState().standInForRows(column.capacity());
        return inRows == null ? null : inRows.interleaved(elementType);
    }

    @Override
    public byte[] marks() {
        return column.isWatched() ? column.marks().written : ChangeMarks.unread(column.capacity());
    }

    @Override
    public boolean isWatched() {
        return column.isWatched();
    }

    @Override
    public void storingProvisional(long id) {
        column.component().provisionalIds().requireCurrent(id);
        column.noteProvisionalIds();
    }
}
