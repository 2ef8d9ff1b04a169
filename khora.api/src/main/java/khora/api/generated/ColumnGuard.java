package khora.api.generated;

import java.util.function.IntUnaryOperator;
import khora.api.ecs.Entity;
import khora.api.layout.Layout;
import org.jspecify.annotations.Nullable;

/**
 * The checks that every generated column makes. Each is the same for all rows, so the JIT moves it out of a loop.
 */
public final class ColumnGuard {
    private static final float[] NO_FLOATS = {};
    private static final double[] NO_DOUBLES = {};
    private static final int[] NO_INTS = {};
    private static final long[] NO_LONGS = {};

    /** Stands in for the guard of a column that passes none. */
    static final ColumnGuard PLAIN = new ColumnGuard(new ScratchRow(Layout.FIELDS, false));

    private final ColumnSource source;
    private final @Nullable IntUnaryOperator rowCheck;

    /** Whether a write needs no further check: the column is writable, and not in the checked mode. */
    private final boolean writesFreely;

    private final byte @Nullable [] marks;
    private final boolean isWatched;
    final boolean hasRowsLayout;
    final boolean hasSplitLayout;

    // In the rows layout, the arrays in which all fields of a type are interleaved.
    final float[] floats;
    final double[] doubles;
    final int[] ints;
    final long[] longs;

    /** Creates the guard of a column over this source. */
    public ColumnGuard(ColumnSource source) {
        this.source = source;
        this.rowCheck = source.rowCheck();
        this.writesFreely = source.writable() && rowCheck == null;
        this.marks = source.marks();
        this.isWatched = source.isWatched();
        this.hasRowsLayout = source.layout() == Layout.ROWS;
        this.hasSplitLayout = source.layout() == Layout.SPLIT;
        this.floats = source.interleaved(float.class) instanceof float[] array ? array : NO_FLOATS;
        this.doubles = source.interleaved(double.class) instanceof double[] array ? array : NO_DOUBLES;
        this.ints = source.interleaved(int.class) instanceof int[] array ? array : NO_INTS;
        this.longs = source.interleaved(long.class) instanceof long[] array ? array : NO_LONGS;
    }

    /** Checks that the column is writable, and marks the row as written. */
    @SuppressWarnings("NullAway") // While the fold says "marked", every column of the component has marks.
    public void write(Fold marking, int row) {
        marking.mark(marks, isWatched, writesFreely ? row : checkWrite(row));
    }

    private int checkWrite(int row) {
        if (!source.writable()) {
            throw readOnly();
        }
        return realRow(row);
    }

    /** Returns the row itself, unless the checked mode refuses or translates it. */
    int realRow(int row) {
        return rowCheck == null ? row : rowCheck.applyAsInt(row);
    }

    /** Checks that an entity's id may be stored, and returns it. */
    public long entity(long id) {
        if (Entity.isProvisional(id)) {
            source.storingProvisional(id);
        }
        return id;
    }

    /** Checks that whole arrays may be taken, and returns this one. */
    public <A> A array(A array) {
        if (!source.exposesArrays()) {
            String name = source.schema().shortName();
            throw new IllegalStateException(
                    "The field arrays of " + name + " were taken without asking. Declare .arrays(" + name
                            + ".class) on the system or query, which pins it to the fields layout.");
        }
        return array;
    }

    /** Checks that a value is not null, and returns it. */
    public <V> V present(@Nullable V value, String field) {
        if (value == null) {
            throw new IllegalArgumentException(describe(field)
                    + " is null, which only an object field can hold. Give it a value; no entity is Entity.NONE.");
        }
        return value;
    }

    /** Checks that a record's inline array is there, and returns it. */
    public <A> A inlineArray(@Nullable A array, String field) {
        if (array == null) {
            throw new IllegalArgumentException(
                    describe(field) + " is null, which an inline array cannot be. Give it an empty array.");
        }
        return array;
    }

    /** Checks that so many elements fit an inline array. */
    public void fits(int length, int capacity, String field) {
        if (length > capacity) {
            throw new IllegalArgumentException(describe(field) + " has " + length + " elements, and room for "
                    + capacity + ". Give it fewer, or raise its @Capacity.");
        }
    }

    /** Checks that all the entities of a record's inline array may be stored. */
    public void entities(@Nullable Entity[] entities, String field) {
        for (int index = 0; index < entities.length; index++) {
            Entity entity = entities[index];
            if (entity == null) {
                throw new IllegalArgumentException(
                        describe(field) + "[" + index + "] is null. Leave it out of the array, or use Entity.NONE.");
            }
            entity(entity.id());
        }
    }

    /** Checks that an inline array of this length has room for another element. */
    public void hasRoom(int length, int capacity, String field) {
        if (length >= capacity) {
            throw new IllegalStateException(describe(field) + " is full, with " + capacity
                    + " elements. Check its length before you add one, or raise its @Capacity.");
        }
    }

    /** Checks that an inline array of this length has an element at an index. */
    public void hasElement(int index, int length, String field) {
        if (index < 0 || index >= length) {
            throw noElement(index, length, field);
        }
    }

    private IndexOutOfBoundsException noElement(int index, int length, String field) {
        return new IndexOutOfBoundsException(describe(field) + " has no element " + index + ", since its length is "
                + length + ". Check its length first; only " + GeneratedNames.accessorOf(field)
                + "Add makes it longer.");
    }

    private String describe(String field) {
        return source.schema().shortName() + "." + field;
    }

    private IllegalStateException readOnly() {
        String name = source.schema().shortName();
        return new IllegalStateException(name + " was written through a read-only column. Declare .writes(" + name
                + ".class) and take the column with write().");
    }
}
