package khora.simd;

/** 3D vectors as one array per field, all of one length. The arrays are shared, not copied. */
@SuppressWarnings("ArrayRecordComponent") // Two bundles are equal when they share their arrays.
public record Vectors(float[] x, float[] y, float[] z) {
    /** Bundles arrays. One may stand for several fields as long as no kernel writes the bundle. */
    public Vectors {
        if (y.length != x.length || z.length != x.length) {
            throw new IllegalArgumentException(
                    "Vectors need arrays of one length, not " + x.length + ", " + y.length + " and " + z.length + ".");
        }
    }

    /** Returns new arrays of zeros. */
    public static Vectors allocate(int rows) {
        return new Vectors(Rows.allocate(rows), Rows.allocate(rows), Rows.allocate(rows));
    }

    /** Returns the length of the arrays. */
    public int rows() {
        return x.length;
    }

    void checkWritable() {
        if (x == y || x == z || y == z) {
            throw new IllegalArgumentException("Vectors that are written need a separate array for each field.");
        }
    }
}
