package khora.examples.swarm;

import java.util.concurrent.atomic.AtomicBoolean;
import khora.simd.Separation;

/**
 * Runs the spacing code on a made-up crowd, so that the JIT has compiled it before the DCC first turns spacing on.
 * Gathering and sorting cannot be cut short, and interpreted they would take several frames' time.
 */
final class SpacingWarmUp {
    private static final int ENEMIES = 4096;
    private static final int ROWS_PER_BLOCK = 256;

    /** Enough for the JIT to compile the methods that are called once a frame. */
    private static final int FRAMES = 300;

    private static final float HALF_SIZE = 200;
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private SpacingWarmUp() {}

    /** Does nothing after the first call in a process. */
    static void run(Separation separation) {
        if (STARTED.getAndSet(true)) {
            return;
        }
        float[] xs = new float[ENEMIES];
        float[] ys = new float[ENEMIES];
        for (int i = 0; i < ENEMIES; i++) {
            // The crowd is dense in the middle and reaches past the edges, so that every branch is taken.
            float distance = 1.5f * HALF_SIZE * HashRandom.uniform(i, 0) * HashRandom.uniform(i, 1);
            xs[i] = distance * HashRandom.cos(HashRandom.uniform(i, 2));
            ys[i] = distance * HashRandom.sin(HashRandom.uniform(i, 2));
        }
        VisibleCrowd crowd = new VisibleCrowd();
        TileRelaxer relaxer = new TileRelaxer(crowd);
        crowd.makeRoom(ENEMIES, HALF_SIZE, HALF_SIZE);
        for (int frame = 0; frame < FRAMES; frame++) {
            crowd.begin(0, 0);
            for (int row = 0; row < ENEMIES; row += ROWS_PER_BLOCK) {
                crowd.add(xs, ys, row, row + ROWS_PER_BLOCK);
            }
            crowd.cutIntoTiles(frame);
            relaxer.relax(frame % crowd.tiles(), 1, separation);
        }
    }
}
