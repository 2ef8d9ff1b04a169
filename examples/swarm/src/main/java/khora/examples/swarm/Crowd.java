package khora.examples.swarm;

import khora.api.ecs.Block;
import khora.api.ecs.Query;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.api.schedule.Frame;
import khora.api.schedule.Schedule;
import khora.examples.swarm.Data.Arena;
import khora.examples.swarm.Data.Position;
import khora.examples.swarm.Data.Pursuit;
import khora.simd.UniformGrid;

/** Where the enemies are, as a grid that is built anew in every step. Systems that search it declare that they use it. */
final class Crowd {
    /** No search looks at more enemies of one cell, so a crowd piled on the hero costs no more than a thin one. */
    static final int PER_CELL = 24;

    private static final float CELL_SIZE = 16;

    private final Query enemies;
    private UniformGrid grid = new UniformGrid(0, 0, CELL_SIZE, 1, 1);
    private float gridRadius;
    private long[] entities = {};

    Crowd(World world) {
        enemies = world.query().with(Pursuit.class).build();
    }

    void schedule(Schedule schedule) {
        Session.whilePlaying(schedule, "size grid")
                .mayRead(Arena.class)
                .mutates(this)
                .runOnce(this::resize);
        Session.whilePlaying(schedule, "fill grid")
                .reads(Position.class)
                .with(Pursuit.class)
                .arrays(Position.class)
                .mutates(this)
                .parallel()
                .run(this::fill);
        Session.whilePlaying(schedule, "sort grid").mutates(this).runOnce((_, _) -> grid.sort());
    }

    UniformGrid grid() {
        return grid;
    }

    /** Returns the enemy that an item of the grid stands for. */
    long entity(int item) {
        return entities[item];
    }

    private void resize(Frame frame, Scope scope) {
        float radius = scope.readSingleton(ArenaColumn.TYPE).radius(0);
        if (radius != gridRadius) {
            int cells = (int) Math.ceil(2 * radius / CELL_SIZE);
            grid = new UniformGrid(-radius, -radius, CELL_SIZE, cells, cells);
            gridRadius = radius;
        }
        grid.resize(enemies.count());
        if (entities.length < grid.size()) {
            entities = new long[grid.size()];
        }
    }

    private void fill(Frame frame, Block block) {
        PositionColumn p = block.read(PositionColumn.TYPE);
        grid.put(block.offset(), p.xArray(), p.yArray(), block.start(), block.end());
        block.copyEntities(entities, block.offset());
    }
}
