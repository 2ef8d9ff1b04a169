package khora.examples.server.duel;

import java.util.random.RandomGenerator;
import khora.api.ecs.Block;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.EventReader;
import khora.api.ecs.World;
import khora.api.schedule.Frame;
import khora.api.schedule.Schedule;

/** The game: two ships that fly, shoot and are hit. It knows nothing of the network but where its inputs come from. */
final class Arena {
    // The bits of an input.
    static final int LEFT = 1;
    static final int RIGHT = 2;
    static final int UP = 4;
    static final int DOWN = 8;
    static final int FIRE = 16;

    private static final float SIDE = 64;
    private static final int RELOAD_STEPS = 6;
    private static final int SHOT_STEPS = 90;

    @ComponentData
    record Body(float x, float y, float speedX, float speedY) {}

    @ComponentData
    record Ship(int player, int reloading, int hitsTaken) {}

    @ComponentData
    record Shot(int player, int stepsLeft) {}

    /** An event. */
    @ComponentData
    record Hit(Entity ship) {}

    /** Gives a player's input in a step, whether it is known or predicted. */
    interface Inputs {
        int of(int player, long step);
    }

    private Arena() {}

    static void setUp(World world, Schedule schedule, Inputs inputs) {
        world.spawn(new Body(SIDE / 4, SIDE / 2, 0, 0), new Ship(0, 0, 0));
        world.spawn(new Body(SIDE * 3 / 4, SIDE / 2, 0, 0), new Ship(1, 0, 0));
        schedule.system("steer")
                .writes(Body.class, Ship.class)
                .run((frame, block) -> block.each(Body.class, Ship.class, (row, body, ship) -> {
                    int input = inputs.of(ship.player(), block.step());
                    row.set(new Body(
                            body.x(),
                            body.y(),
                            thrust(body.speedX(), input, LEFT, RIGHT),
                            thrust(body.speedY(), input, UP, DOWN)));
                    boolean fires = (input & FIRE) != 0 && ship.reloading() == 0;
                    row.set(new Ship(
                            ship.player(), fires ? RELOAD_STEPS : Math.max(0, ship.reloading() - 1), ship.hitsTaken()));
                    if (fires) {
                        RandomGenerator spread = block.random("spread", row.entity());
                        block.commands()
                                .spawn(
                                        new Body(
                                                body.x(),
                                                body.y(),
                                                spread.nextFloat(-40, 40),
                                                spread.nextFloat(-40, 40)),
                                        new Shot(ship.player(), SHOT_STEPS));
                    }
                }));
        schedule.system("fly").writes(Body.class).parallel().run(Arena::fly);
        schedule.system("age")
                .writes(Shot.class)
                .run((_, block) -> block.each(Shot.class, (row, shot) -> {
                    row.set(new Shot(shot.player(), shot.stepsLeft() - 1));
                    if (shot.stepsLeft() == 0) {
                        block.commands().despawn(row.entity());
                    }
                }));
        EventReader<Hit, HitColumn> hits = world.reader("damage", HitColumn.TYPE);
        schedule.system("damage").mayWrite(Ship.class).runOnce((_, scope) -> {
            while (hits.next()) {
                Entity victim = hits.get().ship();
                Ship ship = scope.get(victim, Ship.class);
                scope.set(victim, new Ship(ship.player(), ship.reloading(), ship.hitsTaken() + 1));
            }
        });
    }

    private static float thrust(float speed, int input, int back, int forward) {
        return speed * 0.95f + ((input & forward) != 0 ? 1 : 0) - ((input & back) != 0 ? 1 : 0);
    }

    /** The arena wraps around at its edges. */
    private static void fly(Frame frame, Block block) {
        BodyColumn body = block.write(BodyColumn.TYPE);
        for (int i = block.start(); i < block.end(); i++) {
            body.x(i, (body.x(i) + body.speedX(i) * frame.dt() + SIDE) % SIDE);
            body.y(i, (body.y(i) + body.speedY(i) * frame.dt() + SIDE) % SIDE);
        }
    }
}
