package khora.bench.peers;

import java.util.List;
import java.util.stream.IntStream;
import khora.api.ecs.Block;
import khora.api.ecs.Commands;
import khora.api.ecs.Entity;
import khora.api.ecs.Query;
import khora.api.ecs.World;
import khora.bench.peers.GameplayRecords.Burning;
import khora.bench.peers.GameplayRecords.Frozen;
import khora.bench.peers.GameplayRecords.Hasted;
import khora.bench.peers.GameplayRecords.Health;
import khora.bench.peers.GameplayRecords.Look;
import khora.bench.peers.GameplayRecords.Mind;
import khora.bench.peers.GameplayRecords.Poisoned;
import khora.bench.peers.GameplayRecords.Slowed;
import khora.bench.peers.GameplayRecords.SparseBurning;
import khora.bench.peers.GameplayRecords.SparseFrozen;
import khora.bench.peers.GameplayRecords.SparseHasted;
import khora.bench.peers.GameplayRecords.SparsePoisoned;
import khora.bench.peers.GameplayRecords.SparseSlowed;
import khora.bench.peers.GameplayRecords.SparseStunned;
import khora.bench.peers.GameplayRecords.Stunned;
import khora.bench.peers.GameplayRecords.Target;
import khora.bench.peers.GameplayRecords.Title;
import khora.bench.peers.RecordComponents.Position;
import khora.bench.peers.RecordComponents.Velocity;
import khora.ecs.Worlds;

/** Khora, through its public API, with default declarations and settings. */
final class KhoraGameplay implements Gameplay {
    private static final List<Record> TABLE_STATUSES =
            List.of(new Burning(1), new Frozen(1), new Poisoned(1), new Stunned(1), new Slowed(1), new Hasted(1));
    private static final List<Record> SPARSE_STATUSES = List.of(
            new SparseBurning(1),
            new SparseFrozen(1),
            new SparsePoisoned(1),
            new SparseStunned(1),
            new SparseSlowed(1),
            new SparseHasted(1));

    private final World world = Worlds.create();
    private final Query movers =
            world.query().writes(Position.class).reads(Velocity.class).build();
    private long[] ids = {};

    private void spawnAll(int count) {
        ids = IntStream.range(0, count).mapToLong(this::spawn).toArray();
    }

    private long spawn(int number) {
        return world.spawn(
                        new Position(number, 0, 0),
                        new Velocity(1, 2, 3),
                        new Health(100, 100),
                        new Mind(0, 0, 1),
                        new Look(7, 1, 0, -1),
                        new Target(Entity.NONE))
                .id();
    }

    @Override
    public Trial getSet(int count) {
        spawnAll(count);
        // A game uses many types by value, and the JIT must have seen them all.
        for (long id : ids) {
            world.components(id).forEach(value -> world.set(id, world.get(id, value.getClass())));
        }
        Picks picks = new Picks(count, count / 10);
        return new Trial(
                () -> {
                    for (int number : picks.next()) {
                        Position p = world.get(ids[number], Position.class);
                        world.set(ids[number], new Position(p.x() + 1, p.y() + 2, p.z() + 3));
                    }
                },
                this::checksum);
    }

    @Override
    public Trial byEntity(int count) {
        spawnAll(count);
        Picks picks = new Picks(count, count / 10);
        PositionColumn.ByEntity positions = world.byEntity(PositionColumn.BY_ENTITY);
        return new Trial(
                () -> {
                    for (int number : picks.next()) {
                        long id = ids[number];
                        positions.set(id, positions.x(id) + 1, positions.y(id) + 2, positions.z(id) + 3);
                    }
                },
                this::checksum);
    }

    @Override
    public Trial chase(int count) {
        spawnAll(count);
        IntStream.range(0, count)
                .forEach(number -> world.set(ids[number], new Target(new Entity(ids[Gameplay.target(number, count)]))));
        Query chasers = world.query()
                .reads(Position.class, Target.class)
                .writes(Velocity.class)
                .build();
        return new Trial(
                () -> {
                    chasers.forEach(KhoraGameplay::steer);
                    move();
                },
                this::checksum);
    }

    private static void steer(Block block) {
        PositionColumn.ByEntity positions = block.byEntity(PositionColumn.BY_ENTITY);
        PositionColumn p = block.read(PositionColumn.TYPE);
        TargetColumn targets = block.read(TargetColumn.TYPE);
        VelocityColumn v = block.write(VelocityColumn.TYPE);
        for (int i = block.start(); i < block.end(); i++) {
            Position target = positions.get(targets.entity(i));
            v.set(
                    i,
                    Gameplay.speed(p.x(i), target.x()),
                    Gameplay.speed(p.y(i), target.y()),
                    Gameplay.speed(p.z(i), target.z()));
        }
    }

    @Override
    public Trial addRemove(int count, Churn churn) {
        spawnAll(count);
        if (churn == Churn.WATCHED) {
            world.query().changed(Position.class).build();
        }
        for (int i = 0; i < count && churn == Churn.OBJECT; i++) {
            world.add(ids[i], new Title("grunt"));
        }
        boolean sparse = churn == Churn.SPARSE;
        return Contender.twoPhase(
                () -> {
                    for (long id : ids) {
                        world.add(id, sparse ? new SparseBurning(1) : new Burning(1));
                    }
                },
                () -> {
                    for (long id : ids) {
                        world.remove(id, sparse ? SparseBurning.class : Burning.class);
                    }
                },
                this::checksum);
    }

    @Override
    public Trial statuses(int count, Churn churn) {
        spawnAll(count);
        Record[] statuses = (churn == Churn.SPARSE ? SPARSE_STATUSES : TABLE_STATUSES).toArray(Record[]::new);
        for (int i = 0; i < count * STATUSES; i++) {
            if ((Gameplay.firstStatuses(i / STATUSES) >> i % STATUSES & 1) != 0) {
                world.add(ids[i / STATUSES], statuses[i % STATUSES]);
            }
        }
        Picks picks = new Picks(count, count / 25);
        return new Trial(
                () -> {
                    int[] numbers = picks.next();
                    for (int i = 0; i < numbers.length; i++) {
                        Record status = statuses[picks.status(i)];
                        if (!world.remove(ids[numbers[i]], status.getClass())) {
                            world.add(ids[numbers[i]], status);
                        }
                    }
                    move();
                },
                this::checksum);
    }

    @Override
    public Trial respawn(int count, boolean deferred) {
        spawnAll(count);
        Picks picks = new Picks(count, count / 20);
        if (deferred) {
            // A deferred spawn's real id is only known after the fence. The new rows are the table's last.
            Query all = world.query().with(Position.class).build();
            return new Trial(() -> respawnByCommands(picks.next(), all), this::checksum);
        }
        return new Trial(
                () -> {
                    int[] numbers = picks.next();
                    for (int number : numbers) {
                        world.despawn(ids[number]);
                    }
                    for (int number : numbers) {
                        ids[number] = spawn(number);
                    }
                    move();
                },
                this::checksum);
    }

    private void respawnByCommands(int[] numbers, Query all) {
        Commands commands = world.commands();
        for (int number : numbers) {
            commands.despawn(ids[number]);
        }
        for (int number : numbers) {
            commands.spawn(
                    new Position(number, 0, 0),
                    new Velocity(1, 2, 3),
                    new Health(100, 100),
                    new Mind(0, 0, 1),
                    new Look(7, 1, 0, -1),
                    new Target(Entity.NONE));
        }
        world.flush();
        int firstNew = ids.length - numbers.length;
        all.forEach(block -> {
            int shift = block.offset() - block.start() - firstNew;
            for (int row = Math.max(block.start(), -shift); row < block.end(); row++) {
                ids[numbers[row + shift]] = block.entity(row);
            }
        });
        move();
    }

    private void move() {
        movers.forEach(KhoraContender::move);
    }

    private long checksum() {
        long sum = 0;
        for (long id : ids) {
            Position p = world.get(id, Position.class);
            int bits = 0;
            for (int status = 0; status < STATUSES; status++) {
                boolean has = world.has(id, TABLE_STATUSES.get(status).getClass())
                        || world.has(id, SPARSE_STATUSES.get(status).getClass());
                bits |= has ? 1 << status : 0;
            }
            sum = Checksum.mix(sum) + Checksum.of(p.x(), p.y(), p.z(), bits);
        }
        return sum;
    }
}
