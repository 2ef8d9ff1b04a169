package khora.simd;

/** The six planes around what a camera sees. Immutable. */
public final class Frustum {
    /** The floats of one plane. */
    static final int PLANE = 4;

    /** Each plane's inward normal (x, y, z) of length 1, then the origin's distance inside it. */
    final float[] planes = new float[6 * PLANE];

    private Frustum(float[] matrix, int depthFloor) {
        if (matrix.length != Matrices.ELEMENTS) {
            throw new IllegalArgumentException("A view-projection matrix has 16 elements, not " + matrix.length + ".");
        }
        for (int element = 0; element < matrix.length; element++) {
            if (!Float.isFinite(matrix[element])) {
                throw new IllegalArgumentException("A view-projection matrix must be finite, but element " + element
                        + " is " + matrix[element] + ".");
            }
        }
        for (int axis = 0; axis < 3; axis++) {
            setPlane(2 * axis, matrix, axis, 1, axis == 2 ? -depthFloor : 1);
            setPlane(2 * axis + 1, matrix, axis, -1, 1);
        }
    }

    /** Returns the frustum of a view-projection matrix, column by column, whose depth runs from -1 to 1 as in OpenGL. */
    public static Frustum ofDepthMinusOneToOne(float[] viewProjection) {
        return new Frustum(viewProjection, -1);
    }

    /**
     * Returns the frustum of a view-projection matrix, column by column, whose depth runs from 0 to 1 as in Vulkan, or
     * from 1 to 0.
     */
    public static Frustum ofDepthZeroToOne(float[] viewProjection) {
        return new Frustum(viewProjection, 0);
    }

    /** Sets the plane inside which {@code sign * clip[axis] + ofW * clip.w} is positive. */
    private void setPlane(int plane, float[] matrix, int axis, double sign, double ofW) {
        double[] terms = new double[PLANE];
        for (int column = 0; column < PLANE; column++) {
            terms[column] = sign * matrix[4 * column + axis] + ofW * matrix[4 * column + 3];
        }
        double length = Math.sqrt(terms[0] * terms[0] + terms[1] * terms[1] + terms[2] * terms[2]);
        // A far plane at infinity has no normal, and everything is inside it.
        double scale = length > 0 ? 1 / length : 1;
        for (int column = 0; column < PLANE; column++) {
            planes[plane * PLANE + column] = (float) (terms[column] * scale);
        }
    }
}
