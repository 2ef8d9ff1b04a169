package khora.ecs.inspect;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import khora.api.generated.Field;
import khora.ecs.storage.CodecRegistry;
import org.jspecify.annotations.Nullable;

/** Describes the content of an object field, in words that are the same whenever the content is. */
record ObjectText(CodecRegistry codecs) {
    private static final int MAX_LENGTH = 400;

    /** How {@code Object.toString} ends. It differs between objects that are alike. */
    private static final Pattern IDENTITY = Pattern.compile("(?<=[\\w;])@\\p{XDigit}{1,8}\\b");

    String of(Field field, @Nullable Object value) {
        if (value == null || value instanceof String) {
            return value == null ? "(null)" : (String) value;
        }
        try {
            if (value instanceof CodecRegistry.Encoded encoded) {
                Optional<Object> decoded = codecs.decodeIfBuiltIn(field.objectType(), encoded);
                return decoded.isPresent()
                        ? of(field, decoded.get())
                        : describe(codecs.encode(field.objectType(), value));
            }
            String content = content(value);
            if (content != null) {
                return abbreviate(IDENTITY.matcher(content).replaceAll(""));
            }
            String type = value.getClass().getSimpleName();
            return codecs.canEncode(field.objectType(), value)
                    ? type + ", " + describe(codecs.encode(field.objectType(), value))
                    : "a " + type;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            return "unreadable (" + e.getClass().getSimpleName() + ")";
        }
    }

    /** Returns null for a class whose {@code toString} may show caches or leave content out. */
    private static @Nullable String content(Object value) {
        return switch (value) {
            case Set<?> set ->
                set.stream().map(String::valueOf).sorted().toList().toString();
            case Map<?, ?> map -> content(map.entrySet());
            case Collection<?> _,
                    Record _,
                    Number _,
                    CharSequence _,
                    Enum<?> _,
                    Boolean _,
                    Character _,
                    BitSet _,
                    Optional<?> _ -> value.toString();
            default -> {
                String wrapped = value.getClass().isArray() ? Arrays.deepToString(new Object[] {value}) : null;
                yield wrapped == null ? null : wrapped.substring(1, wrapped.length() - 1);
            }
        };
    }

    private static String abbreviate(String text) {
        return text.length() <= MAX_LENGTH
                ? text
                : text.substring(0, MAX_LENGTH) + "... (checksum " + Integer.toHexString(text.hashCode()) + ")";
    }

    static String describe(byte[] bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        return bytes.length + " bytes with the checksum " + Long.toHexString(checksum.getValue());
    }
}
