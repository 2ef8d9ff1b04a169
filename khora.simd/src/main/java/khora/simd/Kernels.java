package khora.simd;

/**
 * Batch maths on the rows {@code start} to before {@code end} of field arrays. Every implementation gives the same bits,
 * NaN payloads aside. Thread-safe on disjoint rows; an array that is written must not be passed twice.
 */
public sealed interface Kernels permits ScalarKernels, VectorKernels {
    /** Returns the scalar twins. */
    static Kernels scalar() {
        return ScalarKernels.INSTANCE;
    }

    /**
     * Returns the vector kernels or, having logged once why this JVM cannot run them well, the scalar twins. The first call
     * waits for the JIT to compile them, which takes a fraction of a second: make it while loading.
     */
    static Kernels fastest() {
        return VectorSupport.FastestKernels.INSTANCE;
    }

    /** Returns the width of the vectors in use, or 0 for the scalar twins. */
    int vectorBits();

    /** Advances positions along one axis: {@code position += velocity * dt}. */
    void integrate(float[] position, float[] velocity, float dt, int start, int end);

    /** Scales vectors to length 1. One whose squared length is 0 or not a number becomes (0, 0). */
    void normalise(float[] x, float[] y, int start, int end);

    /**
     * Turns velocities toward a target. Each moves by {@code blend}, from 0 to 1, of the way to the velocity that points
     * at the target with the row's own speed.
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
}
