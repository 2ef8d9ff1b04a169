package khora.simd;

/**
 * 2D kernels, applied to the rows from {@code start} (inclusive) to {@code end} (exclusive) of arrays that hold
 * one field each. The scalar and vector implementations give the same bits, except for NaN payloads.
 *
 * <p>Threads may work on disjoint rows at the same time. An array that a kernel writes must not be passed to it twice.
 */
public sealed interface Kernels permits ScalarKernels, VectorKernels {
    /** Returns the scalar implementation. */
    static Kernels scalar() {
        return ScalarKernels.INSTANCE;
    }

    /**
     * Returns the vector implementation, or the scalar one if this JVM cannot run vector code well; the reason is then
     * logged once. The first call blocks until the JIT has compiled the code, so make it while loading.
     */
    static Kernels fastest() {
        return VectorSupport.FastestKernels.INSTANCE;
    }

    /**
     * Returns what {@link #fastest} does if that would not wait, and until then the scalar implementation. The first call
     * starts the JIT's work on another thread. Ask again in each frame.
     */
    static Kernels fastestIfReady() {
        return ReadyKernels.get();
    }

    /** Returns the {@link #vectorBits} of {@link #fastest}, without waiting for the JIT. */
    static int fastestVectorBits() {
        return VectorSupport.BITS;
    }

    /** Returns the vector width in bits, or 0 for the scalar implementation. */
    int vectorBits();

    /** Advances positions along one axis: {@code position += velocity * dt}. */
    void integrate(float[] position, float[] velocity, float dt, int start, int end);

    /** Scales vectors to length 1. A vector whose squared length is 0 or NaN becomes (0, 0). */
    void normalise(float[] x, float[] y, int start, int end);

    /**
     * Steers velocities toward a target. A row's desired velocity points at the target and has the row's {@code speed}.
     * Its velocity is interpolated linearly toward that by {@code blend}, from 0 to 1.
     */
    void steer(
            float[] x,
            float[] y,
            float[] velocityX,
            float[] velocityY,
            float[] speed,
            float targetX,
            float targetY,
            float blend,
            int start,
            int end);

    /**
     * Culls points against a rectangle that includes its edges. Writes the rows that are left, in ascending order, to the start
     * of {@code kept}, and returns their number. A comparison with NaN culls nothing.
     */
    int cull(float[] x, float[] y, float left, float top, float right, float bottom, int start, int end, int[] kept);
}
