package khora.ecs.storage;

import java.util.List;
import khora.api.ecs.Entity;
import khora.api.generated.Field;

/** Checksums that tell values apart within one run. They are no part of any file. */
public final class Checksums {
    private Checksums() {}

    public static long mix(long checksum, long value) {
        long mixed = (checksum * 0xD6E8_FEB8_6659_FD93L + value + 1) * 0x9E37_79B9_7F4A_7C15L;
        return mixed ^ mixed >>> 29;
    }

    /** Returns the checksum of a row. Strings count by their text, other objects as present, and provisional ids as alike. */
    public static long of(ColumnData values, int row) {
        List<Field> fields = values.schema().fields();
        long checksum = values.schema().name().hashCode();
        for (int field = 0; field < fields.size(); field++) {
            checksum = mix(
                    checksum,
                    switch (fields.get(field).kind()) {
                        case OBJECT ->
                            values.object(field, row) instanceof String text
                                    ? text.hashCode()
                                    : values.object(field, row) == null ? 0 : 1;
                        case ENTITY -> ofEntity(values.bits(field, row));
                        default -> values.bits(field, row);
                    });
        }
        return checksum;
    }

    public static long ofEntity(long id) {
        return Entity.isProvisional(id) ? -1 : id;
    }
}
