package khora.simd;

/** An axis-aligned region, borders included. Infinite limits leave a side open. */
public record Bounds(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
    /** Refuses a minimum above its maximum, and NaN. */
    public Bounds {
        check('x', minX, maxX);
        check('y', minY, maxY);
        check('z', minZ, maxZ);
    }

    private static void check(char axis, float min, float max) {
        if (!(min <= max)) {
            throw new IllegalArgumentException("Bounds need a minimum of at most the maximum, but " + axis
                    + " runs from " + min + " to " + max + ".");
        }
    }
}
