package khora.ecs.inspect;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import khora.api.ecs.Entity;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.ecs.storage.Checksums;
import khora.ecs.storage.ColumnData;
import org.jspecify.annotations.Nullable;

/** Some rows of a {@link Table}, copied. Dumps share the slices that have not been written in between. Immutable. */
final class Slice {
    final long[] entities;

    /** The targets, if the rows are links. Otherwise it is empty. */
    final long[] targets;

    /** By field and row. An object field has its {@link #texts} instead. */
    private final long[][] bits;

    private final String[][] texts;
    private final List<Field> fields;
    private long @Nullable [] checksums;

    /** Copies some rows of a column. */
    Slice(long[] entities, long[] targets, ColumnData values, int[] rows, ObjectText objects) {
        this.entities = entities;
        this.targets = targets;
        fields = values.schema().fields();
        bits = new long[fields.size()][0];
        texts = new String[fields.size()][0];
        for (int position = 0; position < fields.size(); position++) {
            int at = position;
            Field field = fields.get(at);
            if (field.kind() == FieldKind.OBJECT) {
                texts[at] = IntStream.of(rows)
                        .mapToObj(row -> objects.of(field, values.object(at, row)))
                        .toArray(String[]::new);
            } else {
                bits[at] = new long[rows.length];
                for (int i = 0; i < rows.length; i++) {
                    bits[at][i] = FieldText.canonicalBits(values, field.kind(), at, rows[i]);
                }
            }
        }
    }

    /** Takes the values of at most one field. */
    Slice(long[] entities, List<Field> fields, long[] values, String[] words) {
        this.entities = entities;
        this.targets = new long[0];
        this.fields = fields;
        bits = new long[][] {values};
        texts = new String[][] {words};
    }

    long target(int row) {
        return targets.length == 0 ? Entity.NO_ID : targets[row];
    }

    String text(int field, int row) {
        return fields.get(field).kind() == FieldKind.OBJECT
                ? texts[field][row]
                : FieldText.format(fields.get(field), bits[field][row]);
    }

    /** Says whether a row has the same values as one of a slice with the same fields. */
    boolean hasSameRow(int row, Slice other, int otherRow) {
        for (int field = 0; field < fields.size(); field++) {
            if (fields.get(field).kind() == FieldKind.OBJECT
                    ? !texts[field][row].equals(other.texts[field][otherRow])
                    : bits[field][row] != other.bits[field][otherRow]) {
                return false;
            }
        }
        return true;
    }

    boolean hasSameKeys(Slice other) {
        return Arrays.equals(entities, other.entities) && Arrays.equals(targets, other.targets);
    }

    boolean isSameAs(Slice other) {
        return this == other
                || (hasSameKeys(other) && Arrays.deepEquals(bits, other.bits) && Arrays.deepEquals(texts, other.texts));
    }

    /** Returns a field's checksum, or for the position after the last field that of the keys. The order of rows does not count. */
    long checksum(int field) {
        if (checksums == null) {
            checksums =
                    IntStream.rangeClosed(0, fields.size()).mapToLong(this::sum).toArray();
        }
        return checksums[field];
    }

    private long sum(int field) {
        boolean isKey = field == fields.size();
        boolean isText = !isKey && fields.get(field).kind() == FieldKind.OBJECT;
        long sum = 0;
        for (int row = 0; row < entities.length; row++) {
            long value = isKey ? 0 : isText ? texts[field][row].hashCode() : bits[field][row];
            sum += Checksums.mix(Checksums.mix(entities[row], target(row)), value);
        }
        return sum;
    }
}
