package khora.simd;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * {@link Kernels} on the processor's widest vectors, with {@link ScalarKernels} for the tail. Each loop stays within
 * one method, because a vector that is passed to a call which is not inlined becomes a heap object.
 */
final class VectorKernels implements Kernels {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final int LANES = FLOATS.length();
    private static final long ALL_LANES = -1L >>> (Long.SIZE - LANES);

    @Override
    public int vectorBits() {
        return FLOATS.vectorBitSize();
    }

    @Override
    public void integrate(float[] position, float[] velocity, float dt, int start, int end) {
        int i = start;
        for (; i <= end - LANES; i += LANES) {
            FloatVector step = FloatVector.fromArray(FLOATS, velocity, i).mul(dt);
            FloatVector.fromArray(FLOATS, position, i).add(step).intoArray(position, i);
        }
        ScalarKernels.INSTANCE.integrate(position, velocity, dt, i, end);
    }

    @Override
    public void normalise(float[] x, float[] y, int start, int end) {
        int i = start;
        for (; i <= end - LANES; i += LANES) {
            FloatVector xs = FloatVector.fromArray(FLOATS, x, i);
            FloatVector ys = FloatVector.fromArray(FLOATS, y, i);
            FloatVector squared = xs.mul(xs).add(ys.mul(ys));
            FloatVector scale = FloatVector.broadcast(FLOATS, 1f).div(squared.sqrt());
            VectorMask<Float> hasLength = squared.compare(VectorOperators.GT, 0f);
            FloatVector.zero(FLOATS).blend(xs.mul(scale), hasLength).intoArray(x, i);
            FloatVector.zero(FLOATS).blend(ys.mul(scale), hasLength).intoArray(y, i);
        }
        ScalarKernels.INSTANCE.normalise(x, y, i, end);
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
        int i = start;
        for (; i <= end - LANES; i += LANES) {
            FloatVector dx = FloatVector.broadcast(FLOATS, targetX).sub(FloatVector.fromArray(FLOATS, x, i));
            FloatVector dy = FloatVector.broadcast(FLOATS, targetY).sub(FloatVector.fromArray(FLOATS, y, i));
            FloatVector squared = dx.mul(dx).add(dy.mul(dy));
            FloatVector scale = FloatVector.zero(FLOATS)
                    .blend(
                            FloatVector.fromArray(FLOATS, speed, i).div(squared.sqrt()),
                            squared.compare(VectorOperators.GT, 0f));
            FloatVector vx = FloatVector.fromArray(FLOATS, velocityX, i);
            FloatVector vy = FloatVector.fromArray(FLOATS, velocityY, i);
            vx.add(dx.mul(scale).sub(vx).mul(blend)).intoArray(velocityX, i);
            vy.add(dy.mul(scale).sub(vy).mul(blend)).intoArray(velocityY, i);
        }
        ScalarKernels.INSTANCE.steer(x, y, velocityX, velocityY, speed, targetX, targetY, blend, i, end);
    }

    @Override
    public int cull(
            float[] x, float[] y, float left, float top, float right, float bottom, int start, int end, int[] kept) {
        int count = 0;
        int i = start;
        for (; i <= end - LANES; i += LANES) {
            FloatVector xs = FloatVector.fromArray(FLOATS, x, i);
            FloatVector ys = FloatVector.fromArray(FLOATS, y, i);
            long outside = xs.compare(VectorOperators.LT, left)
                    .or(xs.compare(VectorOperators.GT, right))
                    .or(ys.compare(VectorOperators.LT, top))
                    .or(ys.compare(VectorOperators.GT, bottom))
                    .toLong();
            for (long inside = ~outside & ALL_LANES; inside != 0; inside &= inside - 1) {
                kept[count++] = i + Long.numberOfTrailingZeros(inside);
            }
        }
        return ScalarKernels.cull(x, y, left, top, right, bottom, i, end, kept, count);
    }
}
