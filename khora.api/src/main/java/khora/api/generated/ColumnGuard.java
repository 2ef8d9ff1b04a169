package khora.api.generated;

import khora.api.ecs.Entity;
import org.jspecify.annotations.Nullable;

/**
 * The checks that every generated column makes. Each is the same for all rows, so the JIT moves it out of a loop.
 */
public final class ColumnGuard {
    private final ColumnSource source;
    private final boolean writable;
    private final byte @Nullable [] marks;

    /** Creates the guard of a column over this source. */
    public ColumnGuard(ColumnSource source) {
        this.source = source;
        this.writable = source.writable();
        this.marks = source.marks();
    }

    /** Allows a write to a row, and marks the row. */
    public void write(Fold marking, int row) {
        if (!writable) {
            throw readOnly();
        }
        marking.mark(marks, row);
    }

    /** Allows an entity's id to be stored, and returns it. */
    public long entity(long id) {
        if (Entity.isProvisional(id)) {
            source.storingProvisional(id);
        }
        return id;
    }

    /** Allows a whole array to be taken, and returns it. */
    public <A> A array(A array) {
        if (!source.exposesArrays()) {
            String name = source.schema().shortName();
            throw new IllegalStateException(
                    "The field arrays of " + name + " were taken without asking. Declare .arrays(" + name
                            + ".class) on the system or query, which pins it to the fields layout.");
        }
        return array;
    }

    /** Allows a value that cannot be stored as null, and returns it. */
    public <V> V present(@Nullable V value, String field) {
        if (value == null) {
            throw new IllegalArgumentException(source.schema().shortName() + "." + field
                    + " is null, which only an object field can hold. Give it a value; no entity is Entity.NONE.");
        }
        return value;
    }

    private IllegalStateException readOnly() {
        String name = source.schema().shortName();
        return new IllegalStateException(name + " was written through a read-only column. Declare .writes(" + name
                + ".class) and take the column with write().");
    }
}
