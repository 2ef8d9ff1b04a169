package khora.simd;

/**
 * The reference implementation of {@link Kernels}. To give the same bits, {@link VectorKernels} does the same
 * operations in the same order and uses no fused multiply-add.
 */
final class ScalarKernels implements Kernels {
    static final ScalarKernels INSTANCE = new ScalarKernels();

    private ScalarKernels() {}

    @Override
    public int vectorBits() {
        return 0;
    }

    @Override
    public void integrate(float[] position, float[] velocity, float dt, int start, int end) {
        for (int i = start; i < end; i++) {
            position[i] += velocity[i] * dt;
        }
    }

    @Override
    public void normalise(float[] x, float[] y, int start, int end) {
        for (int i = start; i < end; i++) {
            float squared = x[i] * x[i] + y[i] * y[i];
            float scale = 1 / (float) Math.sqrt(squared);
            x[i] = squared > 0 ? x[i] * scale : 0;
            y[i] = squared > 0 ? y[i] * scale : 0;
        }
    }

    @Override
    public void steer(
            float[] x,
            float[] y,
            float[] velocityX,
            float[] velocityY,
            float[] speed,
            float targetX,
            float targetY,
            float blend,
            int start,
            int end) {
        for (int i = start; i < end; i++) {
            float dx = targetX - x[i];
            float dy = targetY - y[i];
            float squared = dx * dx + dy * dy;
            float scale = squared > 0 ? speed[i] / (float) Math.sqrt(squared) : 0;
            velocityX[i] += (dx * scale - velocityX[i]) * blend;
            velocityY[i] += (dy * scale - velocityY[i]) * blend;
        }
    }

    @Override
    public int cull(
            float[] x, float[] y, float left, float top, float right, float bottom, int start, int end, int[] kept) {
        return cull(x, y, left, top, right, bottom, start, end, kept, 0);
    }

    /** Appends to the rows that were kept so far. Both axes make one branch, which is far easier to predict. */
    static int cull(
            float[] x,
            float[] y,
            float left,
            float top,
            float right,
            float bottom,
            int start,
            int end,
            int[] kept,
            int keptSoFar) {
        int count = keptSoFar;
        for (int i = start; i < end; i++) {
            int outside =
                    (x[i] < left ? 1 : 0) | (x[i] > right ? 1 : 0) | (y[i] < top ? 1 : 0) | (y[i] > bottom ? 1 : 0);
            if (outside == 0) {
                kept[count++] = i;
            }
        }
        return count;
    }
}
