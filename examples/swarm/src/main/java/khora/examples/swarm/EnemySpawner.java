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

/** Spawns the enemies in packs at the start, and replaces each one that dies. */
final class EnemySpawner {
    private static final int PACK_SIZE = 400;
    private static final float PACK_SPREAD = 120;

    /** The least distance from the hero to the centre of a pack at the start. */
    private static final float MIN_START_DISTANCE = 420;

    /** Replacements use the same few spawn points for this many steps, so that they arrive as packs. */
    private static final int STEPS_PER_WAVE = 45;

    private static final int SPAWN_POINTS_PER_WAVE = 3;

    /** The number of commands that {@link #replace} issues. */
    static final int COMMANDS_PER_DEATH = 4;

    private final Map<EnemyType, Template> templates = new EnumMap<>(EnemyType.class);

    EnemySpawner(World world) {
        for (EnemyType type : EnemyType.values()) {
            templates.put(
                    type,
                    world.template(
                            new Position(0, 0),
                            new Velocity(0, 0),
                            new Pursuit(type.speed),
                            new Vitals(type.health, 0),
                            type.tag()));
        }
    }

    void populate(World world, Arena arena) {
        int left = arena.population();
        for (EnemyType type : EnemyType.values()) {
            int count = type == EnemyType.BRUTE ? left : (int) (arena.population() * type.share);
            long key = HashRandom.key(arena.seed(), type.points);
            world.spawn(template(type), count, block -> place(block, type, key, arena));
            left -= count;
        }
    }

    private static void place(Block block, EnemyType type, long typeKey, Arena arena) {
        PositionColumn positions = block.write(PositionColumn.TYPE);
        PursuitColumn pursuits = block.write(PursuitColumn.TYPE);
        int packSize = Math.clamp(arena.population() / 600, 1, Math.round(PACK_SIZE * type.share * 1.4f));
        for (int row = block.start(); row < block.end(); row++) {
            int number = block.offset() + row - block.start();
            long pack = HashRandom.key(typeKey, number / packSize);
            long key = HashRandom.key(pack, number);
            float angle = HashRandom.uniform(pack, -1);
            float distance = MIN_START_DISTANCE
                    + (arena.radius() - MIN_START_DISTANCE) * (float) Math.sqrt(HashRandom.uniform(pack, -2));
            positions.x(row, HashRandom.cos(angle) * distance + HashRandom.triangular(key, 0) * PACK_SPREAD);
            positions.y(row, HashRandom.sin(angle) * distance + HashRandom.triangular(key, 1) * PACK_SPREAD);
            pursuits.speed(row, speed(type, key));
        }
    }

    /** Despawns a dead enemy, and spawns one of the same type at the edge of the arena. */
    void replace(Scope scope, long dead, EnemyType type) {
        ArenaColumn arena = scope.readSingleton(ArenaColumn.TYPE);
        long key = HashRandom.key(arena.seed(0), dead);
        long wave = HashRandom.key(arena.seed(0) + type.points, scope.step() / STEPS_PER_WAVE);
        float angle = HashRandom.uniform(wave, (int) (HashRandom.uniform(key, 0) * SPAWN_POINTS_PER_WAVE));

        Commands commands = scope.commands();
        commands.despawn(dead);
        long enemy = commands.spawn(template(type));
        commands.add(enemy, PositionColumn.TYPE)
                .set(
                        0,
                        HashRandom.cos(angle) * arena.radius(0) + HashRandom.triangular(key, 0) * 2 * PACK_SPREAD,
                        HashRandom.sin(angle) * arena.radius(0) + HashRandom.triangular(key, 1) * 2 * PACK_SPREAD);
        commands.add(enemy, PursuitColumn.TYPE).speed(0, speed(type, key));
    }

    /** Reserves room for the component values that {@link #replace} adds for this many deaths. */
    static void reserveValues(Commands commands, int deaths) {
        commands.reserve(PositionColumn.TYPE, deaths);
        commands.reserve(PursuitColumn.TYPE, deaths);
    }

    private static float speed(EnemyType type, long key) {
        return type.speed * (1 + 0.15f * HashRandom.triangular(key, 2));
    }

    private Template template(EnemyType type) {
        return requireNonNull(templates.get(type));
    }
}
