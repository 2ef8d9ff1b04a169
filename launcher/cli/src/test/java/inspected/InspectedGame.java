package inspected;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.Relation;
import khora.api.ecs.World;
import khora.api.game.Game;
import khora.api.game.GameContext;

/** A small world with something of everything that the inspector shows. An edit of {@link Faults} makes it misbehave. */
public final class InspectedGame implements Game {
    public static final String MARKUP = "<img src=x onerror=document.title='owned'><b>bold";

    /** While this file is in the working folder, the game hangs. */
    public static final String HANG_FILE = "hang";

    @ComponentData
    public record Position(float x, float y) {}

    @ComponentData
    public record Health(int points) {
        public Health {
            if (points < 0) {
                throw new IllegalArgumentException("points cannot be negative");
            }
        }
    }

    @ComponentData
    public record Label(String text, Entity owner) {}

    @ComponentData
    public record Crowd(int number) {}

    @Relation
    @ComponentData
    public record Follows(float distance) {}

    /** Counts the steps, and adds up the hero's health, so that an edit of it changes all later states. */
    @ComponentData
    public record Tally(long steps, long health) {}

    /**
     * How to misbehave.
     *
     * @param stallMillis how long to stall, once
     * @param collecting whether that stall also collects garbage
     * @param throwing whether a system throws in every step
     */
    @ComponentData
    public record Faults(int stallMillis, boolean collecting, boolean throwing) {}

    @Override
    public void setUp(GameContext context) {
        context.addAgent(new SleepyAgent());
        context.schedule().system("tally").runExclusive((_, world) -> {
            Tally tally = world.singleton(Tally.class);
            int points = world.get(world.named("hero").getFirst(), Health.class).points();
            world.setSingleton(new Tally(tally.steps() + 1, tally.health() + points));
        });
        context.schedule().system("stall").runExclusive((_, world) -> stall(world));
        context.schedule().system("fragile").runExclusive((_, world) -> {
            if (world.singleton(Faults.class).throwing()) {
                throw new IllegalStateException("it broke " + "x".repeat(300) + MARKUP);
            }
        });
    }

    private static void stall(World world) {
        Faults faults = world.singleton(Faults.class);
        if (faults.stallMillis() > 0) {
            world.setSingleton(new Faults(0, false, faults.throwing()));
            long end =
                    System.nanoTime() + Duration.ofMillis(faults.stallMillis()).toNanos();
            if (faults.collecting()) {
                System.gc();
            }
            while (System.nanoTime() < end) {
                LockSupport.parkNanos(end - System.nanoTime());
            }
        }
        while (Files.exists(Path.of(HANG_FILE))) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
    }

    @Override
    public void populate(GameContext context) {
        World world = context.world();
        world.setSingleton(new Tally(0, 0));
        world.setSingleton(new Faults(0, false, false));
        Entity hero = world.spawn(new Position(1.5f, 2), new Health(10));
        world.setName(hero, "hero");
        Entity sword = world.spawn(new Position(0, 0), new Label(MARKUP, hero));
        world.setName(sword, "sword " + MARKUP + "long".repeat(40));
        world.setParent(sword, hero);
        Entity dog = world.spawn(new Position(5, 5), new Health(3));
        world.setName(dog, "dog");
        world.link(dog, hero, new Follows(2.5f));
        for (int i = 0; i < context.entities().orElse(0); i++) {
            world.spawn(new Crowd(i));
        }
    }
}
