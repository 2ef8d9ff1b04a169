package khora.examples.swarm;

import khora.api.ecs.Block;
import khora.api.ecs.Query;
import khora.api.ecs.World;
import khora.api.schedule.Schedule;
import khora.examples.swarm.Data.Position;
import khora.examples.swarm.Data.Pursuit;

/**
 * Keeps enemies that are near each other in rows that are near each other, so that the grid and the renderer find their cells
 * and pixels in the cache. Each death breaks that order a little, since the last row fills its hole.
 *
 * <p>Rows are ordered by their direction from the arena's centre. Enemies walk inward, so that changes far less than their cell.
 */
final class RowOrder {
    private static final int SECTORS_PER_QUARTER = 512;

    /** The grid of a smaller crowd stays in the cache in any order. */
    private static final int MIN_ENEMIES = 100_000;

    /** Each step sorts one row in so many. */
    private static final int STEPS_PER_ROUND = 512;

    private final Query enemies;
    private final Query.SortKeys keys = RowOrder::fillSectors;

    RowOrder(World world) {
        enemies = world.query()
                .reads(Position.class)
                .arrays(Position.class)
                .with(Pursuit.class)
                .build();
    }

    void schedule(Schedule schedule) {
        GameControls.whilePlaying(schedule, "order rows").runExclusive((_, world) -> {
            if (enemies.count() >= MIN_ENEMIES) {
                sortSome(world.step());
            }
        });
    }

    void sortSome(long step) {
        enemies.sortGradually(step, enemies.count() / STEPS_PER_ROUND, keys);
    }

    private static void fillSectors(Block block, int[] keys) {
        PositionColumn p = block.read(PositionColumn.TYPE);
        float[] xs = p.xArray();
        float[] ys = p.yArray();
        for (int row = block.start(); row < block.end(); row++) {
            float x = xs[row];
            float y = ys[row];
            // This grows with the angle, from 0 to 2 over the upper half, and needs no trigonometry.
            float quarters = 1 - x / (Math.abs(x) + Math.abs(y) + Float.MIN_NORMAL);
            keys[row] = (int) ((y < 0 ? 4 - quarters : quarters) * SECTORS_PER_QUARTER);
        }
    }
}
