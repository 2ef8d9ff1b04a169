package khora.simd;

/**
 * Picks the shapes that may be in view from the rows {@code start} to before {@code end} of field arrays; thread-safe.
 * Each method writes their rows in ascending order to the front of {@code kept}, and returns how many there are. The scalar
 * twins and vectors of any width keep the same rows.
 *
 * <p>A shape is dropped only if it lies wholly beyond one plane. So one that touches is kept, as may be one just off a
 * frustum's edge, and a comparison with NaN drops nothing.
 */
public final class Culling {
    private static final Culling SCALAR = new Culling(0);

    private static final class Fastest {
        static final Culling INSTANCE = WarmUp.compiledOr(SCALAR, new Culling(VectorSupport.BITS), Exercises::culling);
    }

    private final int vectorBits;

    private Culling(int vectorBits) {
        this.vectorBits = vectorBits;
    }

    /** Returns the scalar twins. */
    public static Culling scalar() {
        return SCALAR;
    }

    /**
     * Returns the vector code or, having logged once why this JVM cannot run it well, the scalar twins. The first call
     * waits for the JIT to compile it: make it while loading.
     */
    public static Culling fastest() {
        return Fastest.INSTANCE;
    }

    /** Returns the width of the vectors in use, or 0 for the scalar twins. */
    public int vectorBits() {
        return vectorBits;
    }

    /** Culls spheres against a frustum. */
    public int spheres(Frustum frustum, Vectors centres, float[] radii, int start, int end, int[] kept) {
        Rows.check("centres", centres.rows(), start, end);
        Rows.check("radii", radii.length, start, end);
        checkRoom(kept, end - start);
        int rest = vectorEnd(start, end);
        int count = rest == start ? 0 : VectorCulling.spheres(frustum, centres, radii, start, rest, kept);
        return ScalarCulling.spheres(frustum, centres, radii, rest, end, kept, count);
    }

    /** Culls axis-aligned boxes against a frustum. */
    public int boxes(Frustum frustum, Vectors centres, Vectors halfSizes, int start, int end, int[] kept) {
        Rows.check("centres", centres.rows(), start, end);
        Rows.check("halfSizes", halfSizes.rows(), start, end);
        checkRoom(kept, end - start);
        int rest = vectorEnd(start, end);
        int count = rest == start ? 0 : VectorCulling.boxes(frustum, centres, halfSizes, start, rest, kept);
        return ScalarCulling.boxes(frustum, centres, halfSizes, rest, end, kept, count);
    }

    /** Culls axis-aligned boxes against axis-aligned bounds. */
    public int boxes(Bounds bounds, Vectors centres, Vectors halfSizes, int start, int end, int[] kept) {
        Rows.check("centres", centres.rows(), start, end);
        Rows.check("halfSizes", halfSizes.rows(), start, end);
        checkRoom(kept, end - start);
        int rest = vectorEnd(start, end);
        int count = rest == start ? 0 : VectorCulling.boxes(bounds, centres, halfSizes, start, rest, kept);
        return ScalarCulling.boxes(bounds, centres, halfSizes, rest, end, kept, count);
    }

    private int vectorEnd(int start, int end) {
        return vectorBits == 0 ? start : end - (end - start) % (vectorBits / Float.SIZE);
    }

    private static void checkRoom(int[] kept, int rows) {
        if (kept.length < rows) {
            throw new IndexOutOfBoundsException(
                    "kept has room for " + kept.length + " rows, but all " + rows + " may be kept.");
        }
    }
}
