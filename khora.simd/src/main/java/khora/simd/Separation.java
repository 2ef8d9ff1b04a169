package khora.simd;

/**
 * Pushes apart the items of a {@link UniformGrid}; thread-safe on disjoint ranges. Every item's pushes are added one by
 * one in the grid's order, so the scalar twin and vectors of any width give the same bits, however the work is divided.
 */
public final class Separation {
    /** Between these limits, the square of a radius is a normal float. */
    private static final float MIN_RADIUS = 1e-18f;

    private static final float MAX_RADIUS = 1e18f;

    private static final Separation SCALAR = new Separation(0);

    private static final class Fastest {
        static final Separation INSTANCE =
                WarmUp.compiledOr(SCALAR, new Separation(VectorSupport.BITS), Exercises::separation);
    }

    private final int vectorBits;

    private Separation(int vectorBits) {
        this.vectorBits = vectorBits;
    }

    /** Returns the scalar twin. */
    public static Separation scalar() {
        return SCALAR;
    }

    /**
     * Returns the vector code or, having logged once why this JVM cannot run it well, the scalar twin. The first call
     * waits for the JIT to compile it: make it while loading.
     */
    public static Separation fastest() {
        return Fastest.INSTANCE;
    }

    /** Returns the width of the vectors in use, or 0 for the scalar twin. */
    public int vectorBits() {
        return vectorBits;
    }

    /**
     * Sets each item's push to the sum of those from its neighbours. A neighbour pushes straight away from itself, with a
     * strength that falls evenly from 1 at no distance to 0 at the radius. Items on the very same spot part along x, the
     * higher item to the right. An item whose position is not finite neither pushes nor is pushed.
     *
     * <p>{@code start} and {@code end} count items cell by cell, not by their numbers: 0 to {@code grid.size()} does them
     * all, and disjoint ranges write disjoint items.
     *
     * @param grid a sorted grid, best with cells as wide as the radius
     * @param perCell how many items of one cell push, which bounds the cost however they pile up; all are pushed
     * @param pushX receives the pushes along x, by item
     * @param pushY receives the pushes along y, by item
     */
    public void push(UniformGrid grid, float radius, int perCell, float[] pushX, float[] pushY, int start, int end) {
        if (!grid.isSorted()) {
            throw new IllegalStateException("The grid has changed since it was last sorted. Sort it first.");
        }
        if (!(radius >= MIN_RADIUS && radius <= MAX_RADIUS)) {
            throw new IllegalArgumentException(
                    "The radius must be from " + MIN_RADIUS + " to " + MAX_RADIUS + ", not " + radius + ".");
        }
        if (perCell < 1) {
            throw new IllegalArgumentException("perCell must be at least 1, not " + perCell + ".");
        }
        if (pushX == pushY) {
            throw new IllegalArgumentException("pushX and pushY are one array. Give each its own.");
        }
        Rows.check("grid", grid.size(), start, end);
        Rows.check("pushX", pushX.length, 0, grid.size());
        Rows.check("pushY", pushY.length, 0, grid.size());
        if (vectorBits == 0) {
            ScalarSeparation.push(grid, radius, perCell, pushX, pushY, start, end);
        } else {
            VectorSeparation.ofThisThread().push(grid, radius, perCell, pushX, pushY, start, end);
        }
    }
}
