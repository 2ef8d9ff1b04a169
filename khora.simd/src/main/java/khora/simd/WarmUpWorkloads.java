package khora.simd;

import static khora.simd.WarmUp.ROWS;

import java.util.List;
import khora.simd.WarmUp.Call;

/**
 * The calls that {@link WarmUp} repeats for each family of kernels. Their data takes every branch, because the JIT
 * leaves out a branch that it has never seen taken, and would deoptimise the kernel when real input took it.
 */
final class WarmUpWorkloads {
    private WarmUpWorkloads() {}

    static List<Call> kernels(Kernels kernels) {
        float[] a = zerosAndOnes();
        float[] b = zerosAndOnes();
        float[] c = new float[ROWS];
        float[] d = new float[ROWS];
        float[] speed = zerosAndOnes();
        int[] kept = new int[ROWS];
        return List.of(
                (start, end) -> kernels.integrate(c, speed, 0.5f, start, end),
                (start, end) -> kernels.normalise(a, b, start, end),
                (start, end) -> kernels.steer(a, b, c, d, speed, 0, 0, 0.5f, start, end),
                (start, end) -> kernels.cull(speed, speed, end % 4 - 1, -1, end % 3, 1, start, end, kept));
    }

    static List<Call> transforms(Transforms transforms) {
        Vectors v = new Vectors(zerosAndOnes(), zerosAndOnes(), zerosAndOnes());
        Quaternions q = new Quaternions(zerosAndOnes(), zerosAndOnes(), zerosAndOnes(), zerosAndOnes());
        Vectors rotated = Vectors.allocate(ROWS);
        Quaternions products = Quaternions.allocate(ROWS);
        Matrices composed = Matrices.allocate(ROWS);
        Matrices inverses = Matrices.allocate(ROWS);
        return List.of(
                (start, end) -> transforms.normalise(v, start, end),
                (start, end) -> transforms.normalise(q, start, end),
                (start, end) -> transforms.multiply(q, q, products, start, end),
                (start, end) -> transforms.rotate(q, v, rotated, start, end),
                (start, end) -> transforms.compose(v, q, v, composed, start, end),
                (start, end) -> transforms.invert(composed, inverses, start, end));
    }

    static List<Call> culling(Culling culling) {
        Vectors centres = Vectors.allocate(ROWS);
        // This gives vectors whose lanes are all outside, then all inside, and then mixed.
        for (int row = 0; row < ROWS; row++) {
            centres.x()[row] = row < 20 || (row > 50 && row % 2 == 0) ? 9 : 0;
        }
        float[] sizes = zerosAndOnes();
        Vectors halfSizes = new Vectors(sizes, sizes, sizes);
        Frustum frustum = Frustum.ofDepthZeroToOne(new float[] {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
        Bounds bounds = new Bounds(-1, -1, -1, 1, 1, 1);
        int[] kept = new int[ROWS];
        return List.of(
                (start, end) -> culling.spheres(frustum, centres, sizes, start, end, kept),
                (start, end) -> culling.boxes(frustum, centres, halfSizes, start, end, kept),
                (start, end) -> culling.boxes(bounds, centres, halfSizes, start, end, kept));
    }

    static List<Call> separation(Separation separation) {
        // Three sparse rows of cells are followed by a dense one, which exceeds both perCell and a batch of candidates.
        int items = 3 * ROWS;
        float[] x = new float[items];
        float[] y = new float[items];
        for (int item = 0; item < items; item++) {
            x[item] = item % 5 * 0.75f;
            y[item] = Math.min(item / 20f, 3);
        }
        UniformGrid grid = new UniformGrid(0, 0, 1, 4, 4);
        grid.resize(items);
        grid.put(0, x, y, 0, items);
        grid.sort();
        float[] pushX = new float[items];
        float[] pushY = new float[items];
        return List.of((start, end) -> separation.push(grid, 1, end % 2 == 0 ? 2 : items, pushX, pushY, start, end));
    }

    private static float[] zerosAndOnes() {
        float[] values = new float[ROWS];
        for (int row = 0; row < ROWS; row += 2) {
            values[row] = 1;
        }
        return values;
    }
}
