package khora.examples.swarm;

import khora.api.ecs.Block;
import khora.api.ecs.Query;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.api.schedule.Schedule;
import khora.examples.swarm.Data.Arena;
import khora.examples.swarm.Data.Position;
import khora.examples.swarm.Data.Pursuit;
import khora.examples.swarm.Data.Velocity;
import khora.simd.UniformGrid;

/** A spatial grid of the enemies, rebuilt in every step. A system that searches it must declare {@code uses(grid)}. */
final class EnemyGrid {
    /** The most enemies that a search examines in one cell, which bounds its cost when they pile up on the hero. */
    static final int PER_CELL = 24;

    private static final float CELL_SIZE = 16;

    private final Query enemies;
    private UniformGrid grid = new UniformGrid(0, 0, CELL_SIZE, 1, 1);
    private float gridRadius;
    private int parts;

    EnemyGrid(World world) {
        enemies = world.query()
                .with(Position.class, Velocity.class, Pursuit.class)
                .build();
    }

    /** Adds the system that must come before any {@link #put}. */
    void scheduleResize(Schedule schedule) {
        GameControls.whilePlaying(schedule, "size grid")
                .mayRead(Arena.class)
                .mutates(this)
                .runOnce((_, scope) -> resize(scope, schedule.workers()));
    }

    /** Adds the system that finishes the grid. Its parts may follow the workers, since no search shows their number. */
    void scheduleLinking(Schedule schedule) {
        GameControls.whilePlaying(schedule, "sort grid")
                .mutates(this)
                .runInParts(() -> parts, (_, _, part) -> grid.link(part));
    }

    UniformGrid grid() {
        return grid;
    }

    /** Returns the entity id of an item in the grid. */
    long entity(int item) {
        return enemies.entityAt(item);
    }

    private void resize(Scope scope, int workers) {
        float radius = scope.readSingleton(ArenaColumn.TYPE).radius(0);
        if (radius != gridRadius) {
            int cells = (int) Math.ceil(2 * radius / CELL_SIZE);
            grid = new UniformGrid(-radius, -radius, CELL_SIZE, cells, cells);
            gridRadius = radius;
        }
        grid.resize(enemies.count());
        parts = grid.split(workers);
    }

    /** Takes the positions of a block of enemies. */
    void put(Block block, PositionColumn positions) {
        grid.put(block.offset(), positions.xArray(), positions.yArray(), block.start(), block.end());
    }
}
