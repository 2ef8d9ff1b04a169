package khora.examples.swarm;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;
import khora.api.ecs.Block;
import khora.api.ecs.Commands;
import khora.api.ecs.Scope;
import khora.api.ecs.Template;
import khora.api.ecs.World;
import khora.examples.swarm.Data.Arena;
import khora.examples.swarm.Data.Position;
import khora.examples.swarm.Data.Pursuit;
import khora.examples.swarm.Data.Velocity;
import khora.examples.swarm.Data.Vitals;

/** Brings enemies into the arena, in packs. */
final class Horde {
    private static final int PACK_SIZE = 400;
    private static final float PACK_SPREAD = 120;

    /** No pack starts nearer to the hero. */
    private static final float CLEARING = 420;

    /** The dead of this many steps come back at the same few gates. */
    private static final int STEPS_PER_WAVE = 45;

    private static final int GATES_PER_WAVE = 3;

    /** What {@link #replace} issues. */
    static final int COMMANDS_PER_DEATH = 4;

    private final Map<Breed, Template> templates = new EnumMap<>(Breed.class);

    Horde(World world) {
        for (Breed breed : Breed.values()) {
            templates.put(
                    breed,
                    world.template(
                            new Position(0, 0),
                            new Velocity(0, 0),
                            new Pursuit(breed.speed),
                            new Vitals(breed.health, 0),
                            breed.tag()));
        }
    }

    void populate(World world, Arena arena) {
        int left = arena.population();
        for (Breed breed : Breed.values()) {
            int count = breed == Breed.BRUTE ? left : (int) (arena.population() * breed.share);
            long key = Dice.key(arena.seed(), breed.points);
            world.spawn(template(breed), count, block -> place(block, breed, key, arena));
            left -= count;
        }
    }

    private static void place(Block block, Breed breed, long breedKey, Arena arena) {
        PositionColumn positions = block.write(PositionColumn.TYPE);
        PursuitColumn pursuits = block.write(PursuitColumn.TYPE);
        int packSize = Math.clamp(arena.population() / 600, 1, Math.round(PACK_SIZE * breed.share * 1.4f));
        for (int row = block.start(); row < block.end(); row++) {
            int number = block.offset() + row - block.start();
            long pack = Dice.key(breedKey, number / packSize);
            long key = Dice.key(pack, number);
            float angle = Dice.roll(pack, -1);
            float distance = CLEARING + (arena.radius() - CLEARING) * (float) Math.sqrt(Dice.roll(pack, -2));
            positions.x(row, Dice.cos(angle) * distance + Dice.scatter(key, 0) * PACK_SPREAD);
            positions.y(row, Dice.sin(angle) * distance + Dice.scatter(key, 1) * PACK_SPREAD);
            pursuits.speed(row, speed(breed, key));
        }
    }

    /** Removes a dead enemy, and sends a new one of its breed from the edge. */
    void replace(Scope scope, long dead, Breed breed) {
        ArenaColumn arena = scope.readSingleton(ArenaColumn.TYPE);
        long key = Dice.key(arena.seed(0), dead);
        long wave = Dice.key(arena.seed(0) + breed.points, scope.step() / STEPS_PER_WAVE);
        float gate = Dice.roll(wave, (int) (Dice.roll(key, 0) * GATES_PER_WAVE));

        Commands commands = scope.commands();
        commands.despawn(dead);
        long enemy = commands.spawn(template(breed));
        commands.add(enemy, PositionColumn.TYPE)
                .set(
                        0,
                        Dice.cos(gate) * arena.radius(0) + Dice.scatter(key, 0) * 2 * PACK_SPREAD,
                        Dice.sin(gate) * arena.radius(0) + Dice.scatter(key, 1) * 2 * PACK_SPREAD);
        commands.add(enemy, PursuitColumn.TYPE).speed(0, speed(breed, key));
    }

    /** Makes room for the values that replacing so many enemies in one step adds. */
    static void reserveValues(Commands commands, int deaths) {
        commands.reserve(PositionColumn.TYPE, deaths);
        commands.reserve(PursuitColumn.TYPE, deaths);
    }

    private static float speed(Breed breed, long key) {
        return breed.speed * (1 + 0.15f * Dice.scatter(key, 2));
    }

    private Template template(Breed breed) {
        return requireNonNull(templates.get(breed));
    }
}
