package khora.ecs.storage;

import java.util.Arrays;
import java.util.function.Function;
import khora.api.ecs.Entity;
import khora.api.generated.Schema;
import org.jspecify.annotations.Nullable;

/** Rows of one component's values in a given {@link ArrayLayout}. It knows neither a world nor a record class. */
public sealed class ColumnData permits PageColumn {
    /** A change of layout passes over the rows once for each field, so it works in tiles that stay in the L1 cache. */
    private static final int TILE_ROWS = 256;

    private ArrayLayout arrayLayout;
    private Object[] arrays;
    private int capacity;

    /** Whether the next fence has to look here for provisional ids. It spreads to the columns that rows are copied to. */
    boolean holdsProvisionalIds;

    public ColumnData(ArrayLayout arrayLayout, int capacity) {
        this(arrayLayout, capacity, arrayLayout.allocate(capacity));
    }

    ColumnData(ArrayLayout arrayLayout, int capacity, Object[] arrays) {
        this.arrayLayout = arrayLayout;
        this.arrays = arrays;
        this.capacity = capacity;
    }

    public final ArrayLayout arrayLayout() {
        return arrayLayout;
    }

    public final Schema schema() {
        return arrayLayout.schema();
    }

    public final int capacity() {
        return capacity;
    }

    final Object array(int field) {
        return arrays[arrayLayout.array(field)];
    }

    final @Nullable Object interleaved(Class<?> elementType) {
        Integer array = arrayLayout.sharedArrays.get(elementType);
        return array == null ? null : arrays[array];
    }

    /** Replaces this column's arrays and layout with another's. */
    void takeMemoryOf(ColumnData other) {
        arrayLayout = other.arrayLayout;
        arrays = other.arrays;
        capacity = other.capacity;
    }

    /** Returns a copy that shares no array with this column. */
    public final ColumnData copy() {
        ColumnData copy = new ColumnData(arrayLayout, capacity);
        copy.copyRows(this, 0, 0, capacity);
        return copy;
    }

    /** Returns a copy that shares all arrays with this column but those of some object fields. */
    final ColumnData copyOfFields(int[] objectFields) {
        Object[] shared = arrays.clone();
        for (int field : objectFields) {
            shared[arrayLayout.array(field)] = ((Object[]) array(field)).clone();
        }
        return new ColumnData(arrayLayout, capacity, shared);
    }

    /** Returns these values under another layout of their schema. They share their arrays if those fit. */
    public final ColumnData as(ArrayLayout layout, int rows) {
        if (layout.isArrangedLike(arrayLayout) && rows == capacity) {
            return new ColumnData(layout, rows, arrays);
        }
        ColumnData converted = new ColumnData(layout, rows);
        converted.copyRows(this, 0, 0, Math.min(capacity, rows));
        return converted;
    }

    /** Is told that a provisional id may have been stored. That matters only to a column that belongs to a world. */
    void noteProvisionalIds() {}

    private void inheritProvisionalIds(ColumnData from) {
        if (from.holdsProvisionalIds) {
            noteProvisionalIds();
        }
    }

    /** Copies a row from values of the same schema, in any layout. */
    public final void copyRow(ColumnData from, int fromRow, int toRow) {
        inheritProvisionalIds(from);
        if (from.arrayLayout != arrayLayout) {
            copyRows(from, fromRow, toRow, 1);
            return;
        }
        Object[] sources = from.arrays;
        Object[] targets = arrays;
        int[] strides = arrayLayout.strides;
        for (int array = 0; array < targets.length; array++) {
            FieldArrays.copyRow(sources[array], fromRow, targets[array], toRow, strides[array]);
        }
    }

    /** Copies rows from values of the same schema, in any layout. */
    public final void copyRows(ColumnData from, int fromRow, int toRow, int rows) {
        inheritProvisionalIds(from);
        if (from.arrayLayout == arrayLayout) {
            for (int array = 0; array < arrays.length; array++) {
                int stride = arrayLayout.strides[array];
                System.arraycopy(from.arrays[array], fromRow * stride, arrays[array], toRow * stride, rows * stride);
            }
        } else {
            for (int done = 0; done < rows; done += TILE_ROWS) {
                convertRows(from, fromRow + done, toRow + done, Math.min(TILE_ROWS, rows - done));
            }
        }
    }

    private void convertRows(ColumnData from, int fromRow, int toRow, int rows) {
        for (int field = 0; field < schema().fields().size(); field++) {
            copyField(from, field, fromRow, field, toRow, rows);
            InlineArray inline = arrayLayout.inlineArrayAt(field);
            if (inline != null) {
                // The elements lie alike in every layout.
                int first = inline.elementField(0);
                int stride = inline.capacity();
                System.arraycopy(from.array(first), fromRow * stride, array(first), toRow * stride, rows * stride);
                field += stride;
            }
        }
    }

    final void copyField(ColumnData from, int fromField, int fromRow, int toField, int toRow, int rows) {
        FieldArrays.copyField(
                from.array(fromField),
                from.arrayLayout.index(fromField, fromRow),
                from.arrayLayout.stride(fromField),
                array(toField),
                arrayLayout.index(toField, toRow),
                arrayLayout.stride(toField),
                rows);
    }

    /** Sets the rows from {@code toRow} on to the rows {@code order[start]} to {@code order[end - 1]} of values of the same schema. */
    final void gather(ColumnData from, int[] order, int start, int end, int toRow) {
        inheritProvisionalIds(from);
        if (from.arrayLayout != arrayLayout) {
            ColumnData gathered = new ColumnData(from.arrayLayout, end - start);
            gathered.gather(from, order, start, end, 0);
            copyRows(gathered, 0, toRow, end - start);
            return;
        }
        for (int array = 0; array < arrays.length; array++) {
            FieldArrays.gather(from.arrays[array], order, start, end, arrays[array], toRow, arrayLayout.strides[array]);
        }
    }

    /** Copies a row into those that follow it, until {@code rows} rows, itself included, are alike. */
    public final void repeat(int row, int rows) {
        for (int filled = 1; filled < rows; filled *= 2) {
            copyRows(this, row, row + filled, Math.min(filled, rows - filled));
        }
    }

    /** Zeroes a row. */
    public final void clear(int row) {
        for (int array = 0; array < arrays.length; array++) {
            FieldArrays.copyRow(arrayLayout.blankRow[array], 0, arrays[array], row, arrayLayout.strides[array]);
        }
    }

    /** Clears the object fields of unused rows, so that the objects can be collected. */
    public final void dropReferences(int start, int end) {
        for (int array : arrayLayout.objectArrays) {
            int stride = arrayLayout.strides[array];
            Arrays.fill((@Nullable Object[]) arrays[array], start * stride, end * stride, null);
        }
    }

    /**
     * Replaces the objects in the {@linkplain khora.api.ecs.Copied copied} fields of some rows by copies, so that the rows
     * share none with those that they came from. Without such fields it costs one comparison.
     *
     * @param component whose values these are, in its present schema
     * @throws ObjectCopier.Failure if the game's method fails, which leaves the remaining rows as they were
     */
    public final void copyObjects(Component component, int start, int end) {
        if (arrayLayout.hasCopiedFields() && !component.isDormant()) {
            ObjectCopier.copy(component.binding(), this, start, end);
        }
    }

    public final long bits(int field, int row) {
        return FieldArrays.bits(array(field), arrayLayout.index(field, row));
    }

    public final long entity(int field, int row) {
        return ((long[]) array(field))[arrayLayout.index(field, row)];
    }

    /** Returns the first row from {@code start} on whose entity field holds a provisional id, or else {@code end}. */
    public final int nextProvisional(int field, int start, int end) {
        long[] ids = (long[]) array(field);
        int stride = arrayLayout.stride(field);
        int offset = arrayLayout.index(field, 0);
        int row = start;
        while (row < end && !Entity.isProvisional(ids[row * stride + offset])) {
            row++;
        }
        return row;
    }

    public final void setBits(int field, int row, long bits) {
        FieldArrays.setBits(array(field), arrayLayout.index(field, row), bits);
    }

    public final @Nullable Object object(int field, int row) {
        return ((@Nullable Object[]) array(field))[arrayLayout.index(field, row)];
    }

    /** Replaces each object in one field of the first rows. */
    public final void replaceObjects(int field, int rows, Function<Object, @Nullable Object> replacement) {
        for (int row = 0; row < rows; row++) {
            Object value = object(field, row);
            if (value != null) {
                setObject(field, row, replacement.apply(value));
            }
        }
    }

    public final void setObject(int field, int row, @Nullable Object value) {
        ((@Nullable Object[]) array(field))[arrayLayout.index(field, row)] = value;
    }
}
