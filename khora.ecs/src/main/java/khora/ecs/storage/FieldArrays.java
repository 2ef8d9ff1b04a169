package khora.ecs.storage;

import java.lang.reflect.Array;

/** Operations on a column's arrays, whatever their element type. An array holds one field, or several interleaved. */
final class FieldArrays {
    private static final int CACHE_LINE_BYTES = 64;
    private static final int ARRAY_HEADER_BYTES = 16;

    /** A loop over a shorter array is too brief to repay padding. */
    private static final int PADDED_FROM = 256;

    /**
     * Arrays whose size is a multiple of this would all begin near the same offset in a 4 KiB page. A load from one
     * then waits for a store to another whose address has the same low bits: up to 1.6 times slower in {@code
     * simple_iter}.
     */
    private static final int ALIASING_BYTES = 4096;

    /**
     * The padding that gives such arrays different offsets. From 6 to 13 cache lines measured alike, and fewer did not
     * help.
     */
    private static final int STAGGER_BYTES = 8 * CACHE_LINE_BYTES;

    private FieldArrays() {}

    /**
     * Allocates an array. A long one is padded to whole cache lines, header included, so that arrays allocated one
     * after another share an alignment and a vectorised loop can align all its accesses at once.
     */
    static Object create(Class<?> elementType, int length) {
        if (length < PADDED_FROM) {
            return Array.newInstance(elementType, length);
        }
        int width = bytes(elementType);
        int padding = -(ARRAY_HEADER_BYTES + length * width) & (CACHE_LINE_BYTES - 1);
        int stagger = length * width % ALIASING_BYTES == 0 ? STAGGER_BYTES : 0;
        return Array.newInstance(elementType, length + (padding + stagger) / width);
    }

    static int bytes(Class<?> elementType) {
        if (elementType == long.class || elementType == double.class) {
            return Long.BYTES;
        }
        if (elementType == short.class || elementType == char.class) {
            return Short.BYTES;
        }
        return elementType == byte.class || elementType == boolean.class ? 1 : Integer.BYTES;
    }

    /** Copies one row. The common types skip the call into {@code arraycopy}, which dwarfs a single element. */
    static void copyRow(Object from, int fromRow, Object to, int toRow, int stride) {
        if (stride != 1) {
            System.arraycopy(from, fromRow * stride, to, toRow * stride, stride);
        } else if (from instanceof float[] floats) {
            ((float[]) to)[toRow] = floats[fromRow];
        } else if (from instanceof int[] ints) {
            ((int[]) to)[toRow] = ints[fromRow];
        } else if (from instanceof long[] longs) {
            ((long[]) to)[toRow] = longs[fromRow];
        } else {
            System.arraycopy(from, fromRow, to, toRow, 1);
        }
    }

    /** Copies one field of many rows between arrays of different strides. */
    static void copyField(Object from, int at, int fromStride, Object to, int into, int toStride, int rows) {
        if (fromStride == 1 && toStride == 1) {
            System.arraycopy(from, at, to, into, rows);
        } else if (from instanceof float[] source && to instanceof float[] target) {
            for (int i = 0; i < rows; i++) {
                target[into + i * toStride] = source[at + i * fromStride];
            }
        } else if (from instanceof int[] source && to instanceof int[] target) {
            for (int i = 0; i < rows; i++) {
                target[into + i * toStride] = source[at + i * fromStride];
            }
        } else if (from instanceof long[] source && to instanceof long[] target) {
            for (int i = 0; i < rows; i++) {
                target[into + i * toStride] = source[at + i * fromStride];
            }
        } else if (from instanceof double[] source && to instanceof double[] target) {
            for (int i = 0; i < rows; i++) {
                target[into + i * toStride] = source[at + i * fromStride];
            }
        } else {
            for (int i = 0; i < rows; i++) {
                System.arraycopy(from, at + i * fromStride, to, into + i * toStride, 1);
            }
        }
    }

    /**
     * Sets row {@code i - start} of one array to row {@code order[i]} of another, for {@code i} from {@code start} to
     * {@code end}.
     */
    static void gather(Object from, int[] order, int start, int end, Object to, int toRow, int stride) {
        if (stride == 1 && from instanceof float[] source && to instanceof float[] target) {
            for (int i = start; i < end; i++) {
                target[toRow + i - start] = source[order[i]];
            }
        } else {
            for (int i = start; i < end; i++) {
                copyRow(from, order[i], to, toRow + i - start, stride);
            }
        }
    }

    /** Returns a primitive element's bits, with NaN payloads intact. */
    static long bits(Object array, int index) {
        return switch (array) {
            case float[] typed -> Float.floatToRawIntBits(typed[index]);
            case int[] typed -> typed[index];
            case long[] typed -> typed[index];
            case double[] typed -> Double.doubleToRawLongBits(typed[index]);
            case byte[] typed -> typed[index];
            case short[] typed -> typed[index];
            case char[] typed -> typed[index];
            case boolean[] typed -> typed[index] ? 1 : 0;
            default -> throw new IllegalArgumentException("An object has no bits");
        };
    }

    static void setBits(Object array, int index, long bits) {
        switch (array) {
            case float[] typed -> typed[index] = Float.intBitsToFloat((int) bits);
            case int[] typed -> typed[index] = (int) bits;
            case long[] typed -> typed[index] = bits;
            case double[] typed -> typed[index] = Double.longBitsToDouble(bits);
            case byte[] typed -> typed[index] = (byte) bits;
            case short[] typed -> typed[index] = (short) bits;
            case char[] typed -> typed[index] = (char) bits;
            case boolean[] typed -> typed[index] = bits != 0;
            default -> throw new IllegalArgumentException("An object has no bits");
        }
    }
}
