package khora.ecs.storage;

import java.util.ArrayList;
import java.util.List;
import khora.api.ecs.Capacity;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.generated.GeneratedNames;
import khora.api.generated.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Where an array with a {@link Capacity} lies among the stored fields of a schema.
 *
 * <p>A schema holds it as plain fields: {@code ammo[].length}, then {@code ammo[0]}, {@code ammo[1]} and so on up to the
 * capacity. Code that goes through a schema field by field, as saves and the fence do, therefore needs to know nothing
 * of arrays. Elements past a row's length are zero. The array is recognised by those names, so a schema from a save has
 * the same arrays as the record that it was written from.
 *
 * @param path the array's name, as its record declares it
 * @param lengthField the position of the stored field that holds the length
 */
public record InlineArray(String path, int lengthField, int capacity) {
    private static final String LENGTH_SUFFIX = GeneratedNames.lengthFieldOf("");

    /** Returns the array that begins at a stored field, if one does. Fields that only resemble one are plain fields. */
    static @Nullable InlineArray at(List<Field> fields, int position) {
        Field length = fields.get(position);
        if (length.kind() != FieldKind.INT || !length.name().endsWith(LENGTH_SUFFIX)) {
            return null;
        }
        String path = length.name().substring(0, length.name().length() - LENGTH_SUFFIX.length());
        List<Field> after = fields.subList(position + 1, Math.min(fields.size(), position + 1 + Capacity.MAX));
        int capacity = 0;
        for (Field element : after) {
            if (element.kind() != after.getFirst().kind()
                    || element.kind() == FieldKind.OBJECT
                    || element.kind() == FieldKind.ENUM
                    || !element.name().equals(GeneratedNames.elementFieldOf(path, capacity))) {
                break;
            }
            capacity++;
        }
        return capacity == 0 ? null : new InlineArray(path, position, capacity);
    }

    /** Returns a schema's fields as its record declares them: an inline array is one, of the kind of its elements. */
    public static List<Field> declaredFields(Schema schema) {
        List<Field> declared = new ArrayList<>();
        List<Field> fields = schema.fields();
        for (int position = 0; position < fields.size(); position++) {
            InlineArray array = at(fields, position);
            if (array == null) {
                declared.add(fields.get(position));
            } else {
                Field first = fields.get(array.elementField(0));
                declared.add(new Field(array.path, first.kind(), first.hot(), "", List.of()));
                position += array.capacity;
            }
        }
        return declared;
    }

    /** Returns the position of the stored field that holds an element. */
    public int elementField(int index) {
        return lengthField + 1 + index;
    }

    /** Returns a row's length, cut to the capacity: a dormant component holds whatever its save said. */
    public int length(ColumnData values, int row) {
        return Math.clamp(values.bits(lengthField, row), 0, capacity);
    }

    /** Cuts a row's length to the capacity, and zeroes the elements past it. */
    void trim(ColumnData values, int row) {
        int length = length(values, row);
        values.setBits(lengthField, row, length);
        for (int index = length; index < capacity; index++) {
            values.setBits(elementField(index), row, 0);
        }
    }
}
