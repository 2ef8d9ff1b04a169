package khora.ecs.storage;

import java.util.Arrays;
import khora.api.generated.Schema;
import org.jspecify.annotations.Nullable;

/** Rows of one component's values in a given {@link Shape}, with no knowledge of a world or of a record class. */
public sealed class Values permits Cells {
    /** Interleaved rows are passed over once per field, so they are converted in tiles that stay in the first cache. */
    private static final int TILE_ROWS = 256;

    private Shape shape;
    private Object[] strips;
    private int capacity;

    public Values(Shape shape, int capacity) {
        this.shape = shape;
        this.strips = shape.allocate(capacity);
        this.capacity = capacity;
    }

    public final Shape shape() {
        return shape;
    }

    public final Schema schema() {
        return shape.schema();
    }

    public final int capacity() {
        return capacity;
    }

    final Object strip(int field) {
        return strips[shape.strip(field)];
    }

    /** Takes over the memory of other values. */
    void become(Values other) {
        shape = other.shape;
        strips = other.strips;
        capacity = other.capacity;
    }

    /** Copies a row from values of the same schema, in any layout. */
    public final void copyRow(Values from, int fromRow, int toRow) {
        if (from.shape != shape) {
            copyRows(from, fromRow, toRow, 1);
            return;
        }
        Object[] sources = from.strips;
        Object[] targets = strips;
        int[] strides = shape.strides;
        for (int strip = 0; strip < targets.length; strip++) {
            Strips.copyRow(sources[strip], fromRow, targets[strip], toRow, strides[strip]);
        }
    }

    /** Copies rows from values of the same schema, in any layout. */
    public final void copyRows(Values from, int fromRow, int toRow, int rows) {
        if (from.shape == shape) {
            for (int strip = 0; strip < strips.length; strip++) {
                int stride = shape.strides[strip];
                System.arraycopy(from.strips[strip], fromRow * stride, strips[strip], toRow * stride, rows * stride);
            }
        } else {
            for (int done = 0; done < rows; done += TILE_ROWS) {
                for (int field = 0; field < schema().fields().size(); field++) {
                    copyField(from, field, fromRow + done, field, toRow + done, Math.min(TILE_ROWS, rows - done));
                }
            }
        }
    }

    final void copyField(Values from, int fromField, int fromRow, int toField, int toRow, int rows) {
        Strips.copyField(
                from.strip(fromField),
                from.shape.index(fromField, fromRow),
                from.shape.stride(fromField),
                strip(toField),
                shape.index(toField, toRow),
                shape.stride(toField),
                rows);
    }

    /** Sets rows 0, 1, ... to the rows {@code order[start]} to {@code order[end - 1]} of values of the same schema. */
    final void gather(Values from, int[] order, int start, int end) {
        if (from.shape != shape) {
            Values gathered = new Values(from.shape, end - start);
            gathered.gather(from, order, start, end);
            copyRows(gathered, 0, 0, end - start);
            return;
        }
        for (int strip = 0; strip < strips.length; strip++) {
            Strips.gather(from.strips[strip], order, start, end, strips[strip], shape.strides[strip]);
        }
    }

    /** Repeats a row until {@code rows} rows, itself included, are alike. */
    public final void repeat(int row, int rows) {
        for (int filled = 1; filled < rows; filled *= 2) {
            copyRows(this, row, row + filled, Math.min(filled, rows - filled));
        }
    }

    /** Zeroes a row. */
    public final void clear(int row) {
        for (int strip = 0; strip < strips.length; strip++) {
            Strips.copyRow(shape.blankRow[strip], 0, strips[strip], row, shape.strides[strip]);
        }
    }

    /** Lets go of the objects that unused rows refer to. */
    public final void dropReferences(int start, int end) {
        for (int strip : shape.objectStrips) {
            int stride = shape.strides[strip];
            Arrays.fill((@Nullable Object[]) strips[strip], start * stride, end * stride, null);
        }
    }

    public final long bits(int field, int row) {
        return Strips.bits(strip(field), shape.index(field, row));
    }

    public final long entity(int field, int row) {
        return ((long[]) strip(field))[shape.index(field, row)];
    }

    public final void setBits(int field, int row, long bits) {
        Strips.setBits(strip(field), shape.index(field, row), bits);
    }

    public final @Nullable Object object(int field, int row) {
        return ((@Nullable Object[]) strip(field))[shape.index(field, row)];
    }

    public final void setObject(int field, int row, @Nullable Object value) {
        ((@Nullable Object[]) strip(field))[shape.index(field, row)] = value;
    }
}
