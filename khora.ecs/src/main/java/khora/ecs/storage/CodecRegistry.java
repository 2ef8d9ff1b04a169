package khora.ecs.storage;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import khora.api.ecs.Codec;
import khora.api.generated.Field;
import khora.api.spi.ContextLoader;
import khora.api.spi.SimulationRules;
import khora.api.spi.Throwables;
import org.jspecify.annotations.Nullable;

/**
 * The game's codecs for object fields, by {@linkplain Field#objectType the declared type}. Strings have one from the
 * start, and an array of primitives that has none falls back on a {@link PrimitiveArrayCodec}.
 */
public final class CodecRegistry {
    private final Map<String, Typed<?>> byType = new HashMap<>();
    private final Map<String, PrimitiveArrayCodec> arrayCodecs = new HashMap<>();
    private final SimulationRules rules;

    /** An object from a save that has not been decoded yet, because its component is dormant. */
    public static final class Encoded {
        private final byte[] bytes;

        /**
         * The decoded object by declared type, since fields that shared it may have been given different types since.
         */
        private final Map<String, Object> decoded = HashMap.newHashMap(1);

        public Encoded(byte[] bytes) {
            this.bytes = bytes;
        }

        /** Lets go of the objects that were decoded, whose classes may be about to be unloaded. */
        public void forgetDecoded() {
            decoded.clear();
        }
    }

    private record Typed<T>(
            Class<T> type, Codec<T> codec, @Nullable ClassLoader loader) {
        void write(Object value, DataOutputStream out) throws IOException {
            ClassLoader previous = ContextLoader.swap(loader);
            try {
                codec.write(type.cast(value), out);
            } finally {
                ContextLoader.restore(previous);
            }
        }

        T read(DataInputStream in) throws IOException {
            ClassLoader previous = ContextLoader.swap(loader);
            try {
                return codec.read(in);
            } finally {
                ContextLoader.restore(previous);
            }
        }
    }

    public CodecRegistry(SimulationRules rules) {
        this.rules = rules;
        for (PrimitiveArrayCodec codec : PrimitiveArrayCodec.ALL) {
            arrayCodecs.put(codec.typeName(), codec);
            arrayCodecs.put(Field.COPIED + codec.typeName(), codec);
        }
        set(String.class, new StringCodec());
    }

    /** Says whether values of a type are immutable and have the built-in codec, so that any thread can encode them later. */
    public boolean isBuiltIn(String type) {
        Typed<?> typed = byType.get(type);
        return typed != null && typed.codec() instanceof StringCodec;
    }

    /** Says whether a field's objects can be of no plugin, and have no codec of one, so that a swap need not look at them. */
    public boolean staysInSwaps(Field field) {
        return !field.isCopied() && isBuiltIn(field.objectType());
    }

    public <T> void set(Class<T> type, Codec<T> codec) {
        Typed<T> typed = new Typed<>(type, codec, ContextLoader.of(codec));
        byType.put(type.getTypeName(), typed);
        byType.put(Field.COPIED + type.getTypeName(), typed);
    }

    /**
     * Returns the built-in codec of a type of primitive array. A run that a trace of format 1 recorded had none, so its
     * saves failed or held null, and they must do so again in its replay.
     */
    private @Nullable PrimitiveArrayCodec arrayCodec(String type) {
        return rules.isFormatOne() && !type.startsWith(Field.COPIED) ? null : arrayCodecs.get(type);
    }

    /** Says whether the codec for a type, or the type itself, is of these classes. */
    public boolean involves(String type, Predicate<Class<?>> classes) {
        Typed<?> typed = byType.get(type);
        return typed != null
                && (classes.test(typed.type()) || classes.test(typed.codec().getClass()));
    }

    /** Removes the codecs that involve these classes, and returns an action that puts them back. */
    public Runnable withdraw(Predicate<Class<?>> classes) {
        Map<String, Typed<?>> withdrawn = new HashMap<>(byType);
        withdrawn.keySet().removeIf(type -> !involves(type, classes));
        byType.keySet().removeAll(withdrawn.keySet());
        return () -> byType.putAll(withdrawn);
    }

    public boolean canEncode(String type, Object value) {
        return value instanceof Encoded || byType.containsKey(type) || arrayCodec(type) != null;
    }

    /**
     * Says whether an object's bytes go into the state hash. Those from a built-in array codec do only if the field is
     * copied, so that a world keeps the hash that it had before there were such codecs.
     */
    public boolean isHashed(Field field, Object value) {
        String type = field.objectType();
        if (field.isCopied() || !arrayCodecs.containsKey(type)) {
            return canEncode(type, value);
        }
        return value instanceof Encoded encoded ? !PrimitiveArrayCodec.wrote(encoded.bytes) : byType.containsKey(type);
    }

    public byte[] encode(String type, Object value) throws IOException {
        if (value instanceof Encoded encoded) {
            return encoded.bytes;
        }
        PrimitiveArrayCodec arrayCodec = arrayCodec(type);
        if (arrayCodec != null && !byType.containsKey(type)) {
            return arrayCodec.encode(value);
        }
        Typed<?> typed = codecFor(type);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            typed.write(value, new DataOutputStream(bytes));
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (Throwable e) {
            throw failure(type, e);
        }
        return bytes.toByteArray();
    }

    /** Decodes a string or an array of primitives, which take no class of the game's. */
    public Optional<Object> decodeIfBuiltIn(String type, Encoded encoded) throws IOException {
        boolean builtIn =
                isBuiltIn(type) || (arrayCodecs.containsKey(type) && PrimitiveArrayCodec.wrote(encoded.bytes));
        return builtIn ? Optional.of(read(type, encoded.bytes)) : Optional.empty();
    }

    /** Decodes an object once, however many rows share it. */
    Object decode(String type, Encoded encoded) throws IOException {
        Object decoded = encoded.decoded.get(type);
        if (decoded == null) {
            decoded = read(type, encoded.bytes);
            encoded.decoded.put(type, decoded);
        }
        return decoded;
    }

    public Object read(String type, byte[] bytes) throws IOException {
        PrimitiveArrayCodec arrayCodec = arrayCodecs.get(type);
        if (arrayCodec != null && PrimitiveArrayCodec.wrote(bytes)) {
            return arrayCodec.decode(bytes);
        }
        if (arrayCodec != null && !byType.containsKey(type)) {
            throw new IOException("it was not written by the built-in codec for " + className(type)
                    + ". Register the codec that wrote it with World.setCodec");
        }
        Typed<?> typed = codecFor(type);
        try {
            return requireNonNull(typed.read(new DataInputStream(new ByteArrayInputStream(bytes))), "it read null");
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (Throwable e) {
            throw failure(type, e);
        }
    }

    private static String className(String type) {
        return type.startsWith(Field.COPIED) ? type.substring(Field.COPIED.length()) : type;
    }

    private static IOException failure(String type, Throwable cause) {
        return new IOException(
                "the codec for " + className(type) + " failed with " + Throwables.describe(cause),
                Throwables.printable(cause));
    }

    private Typed<?> codecFor(String type) throws IOException {
        Typed<?> typed = byType.get(type);
        if (typed == null) {
            throw new IOException("there is no codec for " + className(type) + ". Register one with World.setCodec");
        }
        return typed;
    }
}
