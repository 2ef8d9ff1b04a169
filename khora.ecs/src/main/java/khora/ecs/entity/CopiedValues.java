package khora.ecs.entity;

import java.io.IOException;
import java.util.List;
import java.util.function.LongUnaryOperator;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.ecs.storage.ColumnData;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.PageColumn;
import khora.ecs.storage.SchemaMigration;

/**
 * The values of one component that an {@link EntityCopier} carries over. They are gathered, converted to what the
 * receiving world calls by that name, and then taken in the order in which they were gathered.
 */
final class CopiedValues {
    private static final int FIRST_CAPACITY = 4;

    /** The component in the receiving world. */
    final Component target;

    private final Component source;
    private ColumnData values;
    private int count;
    private int taken;

    CopiedValues(Component source, EntityStore into) {
        this.source = source;
        target = counterpart(source, into);
        values = new ColumnData(source.arrayLayout(), FIRST_CAPACITY);
    }

    /** The receiving world's own record wins. Without one, it takes the other's, or the data stays dormant. */
    private static Component counterpart(Component source, EntityStore into) {
        Component known = into.components().named(source.schema().name());
        if (known != null && (!known.isDormant() || source.isDormant())) {
            return known;
        }
        return source.isDormant()
                ? into.components().adopt(source.schema())
                : into.components().of(source.binding());
    }

    void add(ColumnData from, int row) {
        if (count == values.capacity()) {
            ColumnData larger = new ColumnData(values.arrayLayout(), 2 * count);
            larger.copyRows(values, 0, 0, count);
            values = larger;
        }
        values.copyRow(from, row, count++);
    }

    /** Converts the values if the two worlds' records differ, or throws if they would lose something. Copied objects are copied either way. */
    void convert(EntityStore into, boolean areLinks) {
        try {
            target.requireFitFor(areLinks);
            if (source.schema() != target.schema() || source.isDormant() != target.isDormant()) {
                values = SchemaMigration.to(target, source.schema(), into.codecs())
                        .convert(values, count, target.arrayLayout());
            } else {
                values.copyObjects(target, 0, count);
            }
        } catch (IOException e) {
            throw new IllegalStateException("The other world's data does not fit: " + e.getMessage() + ".", e);
        }
    }

    /** Writes the next value to a row, with its entity fields mapped. */
    void takeInto(PageColumn column, int row, LongUnaryOperator mapping) {
        column.copyRow(values, taken++, row);
        List<Field> fields = target.schema().fields();
        for (int field = 0; field < fields.size(); field++) {
            if (fields.get(field).kind() == FieldKind.ENTITY) {
                column.setEntity(field, row, mapping.applyAsLong(column.entity(field, row)));
            }
        }
        column.markWritten(row, row + 1);
    }
}
