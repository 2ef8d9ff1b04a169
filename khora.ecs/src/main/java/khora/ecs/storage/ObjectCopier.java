package khora.ecs.storage;

import static java.util.Objects.requireNonNull;

import java.util.function.UnaryOperator;
import khora.api.generated.Binding;
import khora.api.spi.ContextLoader;
import khora.api.spi.Throwables;

/**
 * Copies the objects of {@link khora.api.ecs.Copied} fields, with the methods that their record names.
 *
 * <p>A dormant component has no record and so no such method, and its rows share their objects with snapshots. That is
 * safe because no code can reach them, and {@link SchemaMigration} copies them when the component gets a record again.
 */
public final class ObjectCopier {
    /** The game's method for copying an object threw, or returned null. */
    public static final class Failure extends IllegalStateException {
        private static final long serialVersionUID = 1;

        private Failure(String field, Throwable cause) {
            super(
                    field + " holds an object, and copying it failed with " + Throwables.describe(cause),
                    Throwables.printable(cause));
        }
    }

    private ObjectCopier() {}

    /** Returns a record like this one that shares neither an inline array nor a copied object with it; itself if it has none. */
    public static Record unshared(Component component, Record value) {
        ArrayLayout layout = component.arrayLayout();
        if (!(layout.hasCopiedFields() || layout.hasInlineArrays()) || !component.isBoundTo(value.getClass())) {
            return value;
        }
        PageColumn scratch = component.allocate(1);
        try {
            scratch.store(0, value);
            scratch.copyObjects(component, 0, 1);
            return (Record) scratch.reader().get(0);
        } finally {
            component.release(scratch);
        }
    }

    /** Returns so many rows of a value, each with copied objects of its own. */
    public static ColumnData repeated(Component component, Record value, int rows) {
        ColumnData values = new ColumnData(component.arrayLayout(), Math.max(1, rows));
        PageColumn scratch = component.allocate(1);
        try {
            scratch.store(0, value);
            values.copyRow(scratch, 0, 0);
        } finally {
            component.release(scratch);
        }
        values.repeat(0, rows);
        values.copyObjects(component, 0, rows);
        return values;
    }

    /** Copies the objects of rows that are in the binding's schema. */
    static void copy(Binding<?, ?> binding, ColumnData values, int start, int end) {
        for (int field : values.arrayLayout().copiedFields) {
            for (int row = start; row < end; row++) {
                Object value = values.object(field, row);
                if (value != null) {
                    values.setObject(field, row, copyOf(binding, field, value));
                }
            }
        }
    }

    static Object copyOf(Binding<?, ?> binding, int field, Object value) {
        String name = binding.schema().fields().get(field).name();
        UnaryOperator<Object> copier = requireNonNull(binding.copiers().get(name));
        ClassLoader previous = ContextLoader.swapFor(copier);
        try {
            return requireNonNull(copier.apply(value), "the copy is null");
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (Throwable e) {
            throw new Failure(binding.schema().shortName() + "." + name, e);
        } finally {
            ContextLoader.restore(previous);
        }
    }
}
