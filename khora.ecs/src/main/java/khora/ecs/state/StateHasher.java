package khora.ecs.state;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import khora.api.generated.Field;
import khora.ecs.storage.CodecRegistry;
import khora.ecs.storage.ColumnData;
import khora.ecs.storage.InlineArray;
import org.jspecify.annotations.Nullable;

/** Accumulates the state hash. Each mixing step is a bijection, so any one changed value changes the result. */
final class StateHasher {
    private final CodecRegistry codecs;
    private long hash;

    StateHasher(CodecRegistry codecs) {
        this.codecs = codecs;
    }

    long result() {
        return hash;
    }

    void add(long value) {
        long mixed = (hash ^ value) * 0x9E37_79B9_7F4A_7C15L;
        hash = (mixed ^ mixed >>> Integer.SIZE) + 1;
    }

    private void add(String text) {
        add(text.length());
        text.chars().forEach(this::add);
    }

    void addValues(ColumnData values, int start, int end) {
        add(values.schema().name());
        List<Field> fields = values.schema().fields();
        for (int position = 0; position < fields.size(); position++) {
            Field field = fields.get(position);
            InlineArray array = values.arrayLayout().inlineArrayAt(position);
            if (array == null) {
                for (int row = start; row < end; row++) {
                    addValue(values, field, position, row);
                }
            } else {
                addElements(values, array, start, end);
                position += array.capacity();
            }
        }
    }

    /** Only the elements in use count, so the hash does not depend on the capacity. */
    private void addElements(ColumnData values, InlineArray array, int start, int end) {
        Field element = values.schema().fields().get(array.elementField(0));
        for (int row = start; row < end; row++) {
            int length = array.length(values, row);
            add(length);
            for (int index = 0; index < length; index++) {
                addValue(values, element, array.elementField(index), row);
            }
        }
    }

    private void addValue(ColumnData values, Field field, int position, int row) {
        // The payload of a NaN can differ between vector and scalar code, so all NaNs count as one.
        switch (field.kind()) {
            case FLOAT -> add(Float.floatToIntBits(Float.intBitsToFloat((int) values.bits(position, row))));
            case DOUBLE -> add(Double.doubleToLongBits(Double.longBitsToDouble(values.bits(position, row))));
            case ENUM -> add(field.constants().get((int) values.bits(position, row)));
            case OBJECT -> addObject(field, values.object(position, row));
            default -> add(values.bits(position, row));
        }
    }

    /** An object that is not {@linkplain CodecRegistry#isHashed hashed}, such as one without a codec, counts only as being there. */
    private void addObject(Field field, @Nullable Object value) {
        add(value == null ? 0 : 1);
        if (value != null && codecs.isHashed(field, value)) {
            try {
                byte[] bytes = codecs.encode(field.objectType(), value);
                add(bytes.length);
                for (byte b : bytes) {
                    add(b);
                }
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot hash the field " + field.name() + ": " + e.getMessage(), e);
            }
        }
    }
}
