package khora.examples.swarm;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import khora.simd.Kernels;
import khora.simd.UniformGrid;

/** Moves, indexes and culls a made-up crowd while the game loads, so that its first frames find those loops compiled. */
final class MotionWarmUp {
    private static final int ENEMIES = 40_000;
    private static final int ROWS_PER_BLOCK = 250;
    private static final int STEPS = 6;
    private static final float HALF_SIZE = 800;
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private MotionWarmUp() {}

    /** Starts a thread for it, once in a process. */
    static void start() {
        if (!STARTED.getAndSet(true)) {
            Thread.ofPlatform().name("swarm-warm-up").daemon().start(MotionWarmUp::run);
        }
    }

    private static void run() {
        Kernels kernels = Kernels.scalar();
        float[] xs = new float[ENEMIES];
        float[] ys = new float[ENEMIES];
        float[] dxs = new float[ENEMIES];
        float[] dys = new float[ENEMIES];
        float[] speeds = new float[ENEMIES];
        int[] inView = new int[ROWS_PER_BLOCK];
        for (int i = 0; i < ENEMIES; i++) {
            xs[i] = 1.2f * HALF_SIZE * HashRandom.triangular(i, 0);
            ys[i] = 1.2f * HALF_SIZE * HashRandom.triangular(i, 1);
        }
        UniformGrid grid = new UniformGrid(-HALF_SIZE, -HALF_SIZE, HALF_SIZE / 50, 100, 100);
        for (int step = 0; step < STEPS; step++) {
            grid.resize(ENEMIES);
            for (int start = 0, end; start < ENEMIES; start = end) {
                end = start + ROWS_PER_BLOCK;
                kernels.steer(xs, ys, dxs, dys, speeds, 0, 0, 0.5f, start, end);
                kernels.integrate(xs, dxs, 1, start, end);
                kernels.cull(xs, ys, -HALF_SIZE / 8, -HALF_SIZE / 8, HALF_SIZE / 8, HALF_SIZE / 8, start, end, inView);
                grid.put(start, xs, ys, start, end);
            }
            IntStream.range(0, grid.split(2)).forEach(grid::link);
        }
    }
}
