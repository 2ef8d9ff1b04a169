package khora.examples.swarm;

import java.util.function.Supplier;
import khora.api.ecs.Block;
import khora.api.schedule.Frame;
import khora.api.schedule.Schedule;
import khora.examples.swarm.Data.Hero;
import khora.examples.swarm.Data.Position;
import khora.examples.swarm.Data.Pursuit;
import khora.examples.swarm.Data.Velocity;
import khora.simd.Kernels;

/** Steers the enemies and moves everything, by handing whole field arrays to the kernels. */
final class Motion {
    /** How fast an enemy's velocity approaches the one that points at the hero, as a rate per second. */
    private static final float AGILITY = 2;

    private final Supplier<Kernels> kernels;
    private final EnemyGrid enemyGrid;

    Motion(Supplier<Kernels> kernels, EnemyGrid enemyGrid) {
        this.enemyGrid = enemyGrid;
        this.kernels = kernels;
    }

    void schedule(Schedule schedule) {
        GameControls.whilePlaying(schedule, "steer")
                .writes(Velocity.class)
                .reads(Position.class, Pursuit.class)
                .mayRead(Hero.class)
                .arrays(Position.class, Velocity.class, Pursuit.class)
                .parallel()
                .run(this::steer);
        GameControls.whilePlaying(schedule, "fly")
                .writes(Position.class)
                .reads(Velocity.class)
                .without(Pursuit.class)
                .arrays(Position.class, Velocity.class)
                .parallel()
                .run(this::move);
        // With a million enemies memory is the limit, so the grid takes each block while it is still in the cache.
        GameControls.whilePlaying(schedule, "move")
                .writes(Position.class)
                .reads(Velocity.class)
                .with(Pursuit.class)
                .arrays(Position.class, Velocity.class)
                .mutates(enemyGrid)
                .parallel()
                .run((frame, block) -> {
                    move(frame, block);
                    enemyGrid.put(block, block.read(PositionColumn.TYPE));
                });
    }

    private void steer(Frame frame, Block block) {
        HeroColumn hero = block.readSingleton(HeroColumn.TYPE);
        PositionColumn p = block.read(PositionColumn.TYPE);
        VelocityColumn v = block.write(VelocityColumn.TYPE);
        float[] speed = block.read(PursuitColumn.TYPE).speedArray();
        kernels.get()
                .steer(
                        p.xArray(),
                        p.yArray(),
                        v.xArray(),
                        v.yArray(),
                        speed,
                        hero.x(0),
                        hero.y(0),
                        AGILITY * frame.dt(),
                        block.start(),
                        block.end());
    }

    private void move(Frame frame, Block block) {
        PositionColumn p = block.write(PositionColumn.TYPE);
        VelocityColumn v = block.read(VelocityColumn.TYPE);
        kernels.get().integrate(p.xArray(), v.xArray(), frame.dt(), block.start(), block.end());
        kernels.get().integrate(p.yArray(), v.yArray(), frame.dt(), block.start(), block.end());
    }
}
