package khora.simd;

/** Quaternions, with {@code w} the real part, as one array per field, all of one length. The arrays are shared, not copied. */
@SuppressWarnings("ArrayRecordComponent") // Two bundles are equal when they share their arrays.
public record Quaternions(float[] x, float[] y, float[] z, float[] w) {
    /** Bundles arrays. One may stand for several fields as long as no kernel writes the bundle. */
    public Quaternions {
        if (y.length != x.length || z.length != x.length || w.length != x.length) {
            throw new IllegalArgumentException("Quaternions need arrays of one length, not " + x.length + ", "
                    + y.length + ", " + z.length + " and " + w.length + ".");
        }
    }

    /** Returns new arrays of zeros. */
    public static Quaternions allocate(int rows) {
        return new Quaternions(Rows.allocate(rows), Rows.allocate(rows), Rows.allocate(rows), Rows.allocate(rows));
    }

    /** Returns the length of the arrays. */
    public int rows() {
        return x.length;
    }

    void checkWritable() {
        if (x == y || x == z || x == w || y == z || y == w || z == w) {
            throw new IllegalArgumentException("Quaternions that are written need a separate array for each field.");
        }
    }
}
