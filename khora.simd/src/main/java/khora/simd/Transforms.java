package khora.simd;

/**
 * 3D maths on the rows {@code start} to before {@code end} of field arrays; thread-safe on disjoint rows. The scalar twins
 * and vectors of any width give the same bits, NaN payloads aside. {@code out} may be one of the operands. Arguments are
 * checked before anything is written.
 */
public final class Transforms {
    private static final Transforms SCALAR = new Transforms(0);

    private static final class Fastest {
        static final Transforms INSTANCE =
                WarmUp.compiledOr(SCALAR, new Transforms(VectorSupport.BITS), Exercises::transforms);
    }

    private final int vectorBits;

    private Transforms(int vectorBits) {
        this.vectorBits = vectorBits;
    }

    /** Returns the scalar twins. */
    public static Transforms scalar() {
        return SCALAR;
    }

    /**
     * Returns the vector code or, having logged once why this JVM cannot run it well, the scalar twins. The first call
     * waits for the JIT to compile it: make it while loading.
     */
    public static Transforms fastest() {
        return Fastest.INSTANCE;
    }

    /** Returns the width of the vectors in use, or 0 for the scalar twins. */
    public int vectorBits() {
        return vectorBits;
    }

    /** Scales vectors to length 1. One whose squared length is 0, infinite or not a number becomes (0, 0, 0). */
    public void normalise(Vectors vectors, int start, int end) {
        Rows.check("vectors", vectors.rows(), start, end);
        vectors.checkWritable();
        int rest = vectorBits == 0 ? start : VectorTransforms.normalise(vectors, start, end);
        ScalarTransforms.normalise(vectors, rest, end);
    }

    /** Scales quaternions to length 1. One whose squared length is 0, infinite or not a number becomes the identity. */
    public void normalise(Quaternions rotations, int start, int end) {
        Rows.check("rotations", rotations.rows(), start, end);
        rotations.checkWritable();
        int rest = vectorBits == 0 ? start : VectorTransforms.normalise(rotations, start, end);
        ScalarTransforms.normalise(rotations, rest, end);
    }

    /** Multiplies quaternions. The product rotates by {@code right} first, then by {@code left}. */
    public void multiply(Quaternions left, Quaternions right, Quaternions out, int start, int end) {
        Rows.check("left", left.rows(), start, end);
        Rows.check("right", right.rows(), start, end);
        Rows.check("out", out.rows(), start, end);
        out.checkWritable();
        int rest = vectorBits == 0 ? start : VectorTransforms.multiply(left, right, out, start, end);
        ScalarTransforms.multiply(left, right, out, rest, end);
    }

    /** Rotates vectors by quaternions of length 1. */
    public void rotate(Quaternions rotations, Vectors vectors, Vectors out, int start, int end) {
        Rows.check("rotations", rotations.rows(), start, end);
        Rows.check("vectors", vectors.rows(), start, end);
        Rows.check("out", out.rows(), start, end);
        out.checkWritable();
        int rest = vectorBits == 0 ? start : VectorTransforms.rotate(rotations, vectors, out, start, end);
        ScalarTransforms.rotate(rotations, vectors, out, rest, end);
    }

    /** Makes the matrices that scale, then rotate by a quaternion of length 1, then translate. */
    public void compose(Vectors translations, Quaternions rotations, Vectors scales, Matrices out, int start, int end) {
        Rows.check("translations", translations.rows(), start, end);
        Rows.check("rotations", rotations.rows(), start, end);
        Rows.check("scales", scales.rows(), start, end);
        Rows.check("out", out.rows(), start, end);
        int rest = vectorBits == 0 ? start : VectorTransforms.compose(translations, rotations, scales, out, start, end);
        ScalarTransforms.compose(translations, rotations, scales, out, rest, end);
    }

    /**
     * Inverts matrices, projections included. Where the determinant comes to 0, every element of the result is infinite or
     * not a number.
     */
    public void invert(Matrices matrices, Matrices out, int start, int end) {
        Rows.check("matrices", matrices.rows(), start, end);
        Rows.check("out", out.rows(), start, end);
        int rest = vectorBits == 0 ? start : VectorTransforms.invert(matrices, out, start, end);
        ScalarTransforms.invert(matrices, out, rest, end);
    }
}
