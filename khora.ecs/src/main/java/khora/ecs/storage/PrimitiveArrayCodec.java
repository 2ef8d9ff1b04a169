package khora.ecs.storage;

import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;

/**
 * The built-in codec for one type of primitive array. It writes a signature, the element type's descriptor, the length
 * and the elements, all big-endian.
 *
 * <p>A save does not say which codec wrote an object, and a game can gain or drop a codec of its own for these types.
 * The signature tells this codec's bytes from those of any other, so that neither is read as the other.
 */
record PrimitiveArrayCodec(Class<?> elementType) {
    static final List<PrimitiveArrayCodec> ALL = Stream.<Class<?>>of(
                    boolean.class,
                    byte.class,
                    short.class,
                    char.class,
                    int.class,
                    long.class,
                    float.class,
                    double.class)
            .map(PrimitiveArrayCodec::new)
            .toList();

    /** {@code KHORAARR} in ASCII. */
    private static final long SIGNATURE = 0x4B48_4F52_4141_5252L;

    private static final int HEADER_BYTES = Long.BYTES + Byte.BYTES + Integer.BYTES;

    /** Room for the header, and for what the JVM keeps of an array's length. */
    private static final int MAX_ELEMENT_BYTES = Integer.MAX_VALUE - 64;

    String typeName() {
        return elementType.arrayType().getTypeName();
    }

    /** Says whether the bytes are those of a built-in codec, for any element type. */
    static boolean wrote(byte[] bytes) {
        return bytes.length >= HEADER_BYTES && ByteBuffer.wrap(bytes).getLong() == SIGNATURE;
    }

    /** All NaNs are written as one, since their payload can differ between vector and scalar code and these bytes are hashed. */
    byte[] encode(Object array) throws IOException {
        if (array.getClass() != elementType.arrayType()) {
            throw new IOException(
                    "it is a " + array.getClass().getTypeName() + " where " + typeName() + " is declared");
        }
        int length = Array.getLength(array);
        if (sizeOf(length) > MAX_ELEMENT_BYTES) {
            throw new IOException("its " + length + " elements take 2 GiB or more. Split the array");
        }
        ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + (int) sizeOf(length));
        out.putLong(SIGNATURE).put(descriptor()).putInt(length);
        switch (array) {
            case byte[] typed -> out.put(typed);
            case short[] typed -> out.asShortBuffer().put(typed);
            case char[] typed -> out.asCharBuffer().put(typed);
            case int[] typed -> out.asIntBuffer().put(typed);
            case long[] typed -> out.asLongBuffer().put(typed);
            case float[] typed -> {
                for (float element : typed) {
                    out.putInt(Float.floatToIntBits(element));
                }
            }
            case double[] typed -> {
                for (double element : typed) {
                    out.putLong(Double.doubleToLongBits(element));
                }
            }
            default -> {
                for (boolean element : (boolean[]) array) {
                    out.put((byte) (element ? 1 : 0));
                }
            }
        }
        return out.array();
    }

    /** Reads bytes that a built-in codec {@link #wrote}. It allocates only once the length has matched the bytes. */
    Object decode(byte[] bytes) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(bytes).position(Long.BYTES);
        if (in.get() != descriptor()) {
            throw new IOException("it was saved as another type of array than " + typeName()
                    + ". Change it back, or give the new field another name");
        }
        int length = in.getInt();
        if (sizeOf(length) != in.remaining()) {
            throw new IOException(
                    "it is damaged: its length is " + length + ", and " + in.remaining() + " bytes follow");
        }
        Object array = Array.newInstance(elementType, length);
        switch (array) {
            case byte[] typed -> in.get(typed);
            case short[] typed -> in.asShortBuffer().get(typed);
            case char[] typed -> in.asCharBuffer().get(typed);
            case int[] typed -> in.asIntBuffer().get(typed);
            case long[] typed -> in.asLongBuffer().get(typed);
            case float[] typed -> in.asFloatBuffer().get(typed);
            case double[] typed -> in.asDoubleBuffer().get(typed);
            default -> {
                for (int index = 0; index < length; index++) {
                    ((boolean[]) array)[index] = in.get() != 0;
                }
            }
        }
        return array;
    }

    private long sizeOf(int length) {
        return (long) length * FieldArrays.bytes(elementType);
    }

    private byte descriptor() {
        return (byte) elementType.descriptorString().charAt(0);
    }
}
