package khora.ecs.state;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.ecs.storage.CodecRegistry;

/** A snapshot shares its objects with the world, except those of copied fields. It stays a whole state only if those that are saved cannot change. */
final class SharedObjects {
    private SharedObjects() {}

    /** Returns the name of a field that holds an object which would be saved, and which may be mutable. */
    static Optional<String> findMutable(WorldSnapshot snapshot, CodecRegistry codecs) {
        List<String> found = new ArrayList<>();
        snapshot.forEachColumn(column -> {
            List<Field> fields = column.component().schema().fields();
            for (int position = 0;
                    position < fields.size() && !column.component().isTransient();
                    position++) {
                Field field = fields.get(position);
                if (field.kind() == FieldKind.OBJECT
                        && !field.isCopied()
                        && holdsMutable(column, position, field, codecs)) {
                    found.add(column.component() + "." + field.name());
                }
            }
        });
        return found.stream().findFirst();
    }

    private static boolean holdsMutable(ColumnImage column, int position, Field field, CodecRegistry codecs) {
        Class<?> harmless = String.class;
        for (int row = 0; row < column.rows(); row++) {
            Object value = column.values().object(position, row);
            if (value != null && value.getClass() != harmless && codecs.canEncode(field.objectType(), value)) {
                if (!isImmutable(value)) {
                    return true;
                }
                harmless = value.getClass();
            }
        }
        return false;
    }

    private static boolean isImmutable(Object value) {
        return value instanceof String
                || value instanceof Enum<?>
                || value instanceof CodecRegistry.Encoded
                || (value instanceof Record
                        && Stream.of(value.getClass().getRecordComponents())
                                .map(RecordComponent::getType)
                                .allMatch(type -> type.isPrimitive() || type.isEnum() || type == String.class));
    }
}
