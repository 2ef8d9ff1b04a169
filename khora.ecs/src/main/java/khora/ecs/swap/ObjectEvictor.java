package khora.ecs.swap;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.generated.Schema;
import khora.ecs.storage.CodecRegistry;
import khora.ecs.storage.ColumnData;
import org.jspecify.annotations.Nullable;

/**
 * Takes the objects that would keep a bundle's classes loaded out of component values. An object is replaced by its
 * encoded bytes, which the next version's codec reads, or by null if it has no codec. All objects are encoded before
 * any is replaced, so a codec that throws leaves everything as it was.
 */
final class ObjectEvictor {
    /** How deep to search arrays and collections for an instance of a leaving class. Anything deeper is assumed to hold one. */
    private static final int MAX_DEPTH = 8;

    private final CodecRegistry codecs;
    private final Predicate<Class<?>> leaving;
    private final Consumer<String> onCodecFailure;

    /** By declared type, what each object that has to go is replaced with. Rows that shared it share that. */
    private final Map<String, IdentityHashMap<Object, CodecRegistry.@Nullable Encoded>> replacements = new HashMap<>();

    /** If {@code onCodecFailure} returns, the object is replaced by null. */
    ObjectEvictor(CodecRegistry codecs, Predicate<Class<?>> leaving, Consumer<String> onCodecFailure) {
        this.codecs = codecs;
        this.leaving = leaving;
        this.onCodecFailure = onCodecFailure;
    }

    /** Encodes the objects in the first rows of a column, and changes nothing. */
    void encode(ColumnData values, int rows) {
        for (int position : evictedFields(values)) {
            Field field = values.schema().fields().get(position);
            boolean codecLeaves = codecs.involves(field.objectType(), leaving);
            var known = replacements.computeIfAbsent(field.objectType(), _ -> new IdentityHashMap<>());
            for (int row = 0; row < rows; row++) {
                Object value = values.object(position, row);
                if (value != null
                        && !(value instanceof CodecRegistry.Encoded)
                        && !known.containsKey(value)
                        && (codecLeaves || holdsLeavingClass(value, 0))) {
                    known.put(value, encode(values.schema(), field, value));
                }
            }
        }
    }

    private CodecRegistry.@Nullable Encoded encode(Schema schema, Field field, Object value) {
        try {
            return codecs.canEncode(field.objectType(), value)
                    ? new CodecRegistry.Encoded(codecs.encode(field.objectType(), value))
                    : null;
        } catch (IOException e) {
            onCodecFailure.accept(schema.shortName() + "." + field.name() + " holds an object, and " + e.getMessage());
            return null;
        }
    }

    /** Replaces the objects that {@link #encode} has found. */
    void replace(ColumnData values, int rows) {
        for (int position : evictedFields(values)) {
            var known = requireNonNull(
                    replacements.get(values.schema().fields().get(position).objectType()));
            values.replaceObjects(position, rows, value -> known.containsKey(value) ? known.get(value) : value);
        }
        forgetDecoded(values, evictedFields(values), rows);
    }

    /** Returns the object fields that it looks at. */
    int[] evictedFields(ColumnData values) {
        return IntStream.of(objectFields(values))
                .filter(position ->
                        !codecs.staysInSwaps(values.schema().fields().get(position)))
                .toArray();
    }

    /** Drops what the encoded objects in a column have been decoded to. */
    static void forgetDecoded(ColumnData values, int rows) {
        forgetDecoded(values, objectFields(values), rows);
    }

    private static void forgetDecoded(ColumnData values, int[] fields, int rows) {
        for (int position : fields) {
            for (int row = 0; row < rows; row++) {
                if (values.object(position, row) instanceof CodecRegistry.Encoded encoded) {
                    encoded.forgetDecoded();
                }
            }
        }
    }

    private static int[] objectFields(ColumnData values) {
        List<Field> fields = values.schema().fields();
        return IntStream.range(0, fields.size())
                .filter(position -> fields.get(position).kind() == FieldKind.OBJECT)
                .toArray();
    }

    private boolean holdsLeavingClass(@Nullable Object value, int depth) {
        if (value == null) {
            return false;
        }
        if (depth > MAX_DEPTH || leaving.test(value.getClass())) {
            return true;
        }
        return switch (value) {
            case Object[] array -> anyHoldsLeavingClass(Arrays.asList(array), depth);
            case Collection<?> collection -> anyHoldsLeavingClass(collection, depth);
            case Map<?, ?> map ->
                holdsLeavingClass(map.keySet(), depth + 1) || holdsLeavingClass(map.values(), depth + 1);
            case Optional<?> optional -> holdsLeavingClass(optional.orElse(null), depth + 1);
            default -> false;
        };
    }

    /** A loop, since a stream for each row would fill the young generation. */
    private boolean anyHoldsLeavingClass(Collection<?> elements, int depth) {
        for (Object element : elements) {
            if (holdsLeavingClass(element, depth + 1)) {
                return true;
            }
        }
        return false;
    }
}
