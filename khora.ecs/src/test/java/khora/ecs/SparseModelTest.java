package khora.ecs;

import static khora.ecs.SparseComponents.valuesOf;
import static khora.ecs.TestComponents.visit;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.BiFunction;
import khora.api.ecs.*;
import khora.api.layout.Layout;
import khora.api.spi.HostedWorld;
import khora.ecs.SparseComponents.*;
import khora.ecs.TestComponents.*;
import khora.ecs.storage.Invariants;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Plays one random history in three worlds. The first keeps two components in tables and is the model. The others keep
 * them sparse, and the last is also checked, packed, repacked, rewound and reloaded as it goes.
 */
@Tag("slow")
class SparseModelTest {
    @TempDir
    Path folder;

    private static final class Game implements AutoCloseable {
        final World world;
        final boolean sparse;
        final Class<? extends Record> poison;
        final Class<? extends Record> stunned;
        final BiFunction<Integer, Entity, Record> dose;
        final Record stun;
        final List<Query> queries = new ArrayList<>();
        final Query everything;
        final Query doses;
        final List<String> hooked = new ArrayList<>();

        Game(boolean sparse, boolean checked) {
            this.sparse = sparse;
            world = Worlds.builder()
                    .checks(checked)
                    .onError(error -> {
                        throw error;
                    })
                    .build();
            poison = sparse ? Poison.class : TablePoison.class;
            stunned = sparse ? Stunned.class : TableStunned.class;
            dose = (n, by) -> sparse ? new Poison(n, -n, by, "n" + n) : new TablePoison(n, -n, by, "n" + n);
            stun = sparse ? new Stunned() : new TableStunned();
            if (checked) {
                // This world meets the types in another order.
                world.query().with(stunned, Velocity.class).build().close();
            }
            world.group(Position.class, Velocity.class);
            queries.add(world.query().named("changed").changed(poison).build());
            queries.add(world.query().named("added").added(poison).build());
            queries.add(world.query().named("stuns").added(stunned).build());
            queries.add(world.query().with(poison).without(stunned).build());
            queries.add(world.query().anyOf(stunned, Frozen.class).build());
            everything = world.query().reads(Position.class).includeDisabled().build();
            doses = world.query().mayWrite(poison).without(Frozen.class).build();
            for (Class<? extends Record> type : List.of(poison, stunned)) {
                world.onAdd(type, entity -> hooked.add("+" + (type == poison) + entity));
                world.onRemove(type, entity -> hooked.add("-" + (type == poison) + entity));
            }
        }

        /** Returns what a game could see of it, in an order that does not depend on that of the rows. */
        Object play(long seed) {
            Random random = new Random(seed);
            List<Long> alive = List.copyOf(new TreeSet<>(visit(everything)));
            int n = random.nextInt(1000);
            Position at = new Position(n, 0);
            long entity = alive.isEmpty() ? world.spawn(at).id() : alive.get(random.nextInt(alive.size()));
            Object seen = "";
            hooked.clear();
            switch (random.nextInt(20)) {
                case 0 -> world.spawn(at, dose.apply(n, Entity.NONE));
                case 1 -> world.spawn(world.template(at, stun, dose.apply(n, new Entity(entity))), n % 40, _ -> {});
                case 2 -> world.spawn(world.template(at, new Velocity(n, n)), n % 70, _ -> {});
                case 3, 4 -> world.add(entity, dose.apply(n, new Entity(entity)));
                case 5 -> world.remove(entity, poison);
                case 6 -> world.add(entity, stun);
                case 7 -> world.remove(entity, stunned);
                case 8 -> world.add(entity, n % 2 == 0 ? new Frozen() : new Velocity(1, 1));
                case 9 -> world.remove(entity, n % 2 == 0 ? Frozen.class : Velocity.class);
                case 10 -> alive.stream().filter(id -> id % 5 == n % 5).forEach(world::despawn);
                case 11 -> world.clone(entity);
                case 12 -> world.setEnabled(entity, n % 3 != 0);
                case 13 -> {
                    Commands commands = world.commands();
                    long born = commands.spawn(at, stun);
                    commands.add(entity, dose.apply(n, new Entity(born)));
                    commands.add(born, dose.apply(n, new Entity(born)));
                    commands.remove(entity, stunned);
                    world.flush();
                }
                case 14 ->
                    everything.sort((block, keys) -> {
                        for (int row = block.start(); row < block.end(); row++) {
                            keys[row] = (int) block.entity(row) * n % 17;
                        }
                    });
                case 15 -> doses.forEach(block -> raiseDoses(block, n));
                case 16 -> changeAll(n);
                default -> seen = new TreeSet<>(visit(queries.get(n % queries.size())));
            }
            return List.of(seen, hooked.stream().sorted().toList(), valuesOf(world, poison), valuesOf(world, stunned));
        }

        private void raiseDoses(Block block, int n) {
            boolean poisoned = block.has(sparse ? PoisonColumn.TYPE : TablePoisonColumn.TYPE);
            for (int row = block.start(); poisoned && row < block.end(); row++) {
                if (block.entity(row) % 3 == n % 3 && sparse) {
                    block.write(PoisonColumn.TYPE).dose(row, n);
                } else if (block.entity(row) % 3 == n % 3) {
                    block.write(TablePoisonColumn.TYPE).dose(row, n);
                }
            }
        }

        private void changeAll(int n) {
            try (Query moving = world.query().with(Velocity.class).build()) {
                switch (n % 4) {
                    case 0 -> moving.addToAll(stun);
                    case 1 -> moving.removeFromAll(poison);
                    case 2 -> moving.addToAll(new Frozen());
                    default -> moving.removeFromAll(Frozen.class);
                }
            }
        }

        @Override
        public void close() {
            world.close();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void aSparseComponentBehavesAsOneInTablesWhateverHappensToItsMemory(long seed) throws IOException {
        Random random = new Random(seed);
        try (Game model = new Game(false, false);
                Game plain = new Game(true, false);
                Game disturbed = new Game(true, true)) {
            Snapshot snapshot = disturbed.world.snapshot();
            for (int turn = 0; turn < 300; turn++) {
                long move = random.nextLong();
                Object expected = model.play(move);
                assertThat(plain.play(move)).as("turn %d", turn).isEqualTo(expected);
                assertThat(disturbed.play(move)).as("turn %d", turn).isEqualTo(expected);
                disturb(disturbed, snapshot, random);
                Invariants.check(disturbed.world);
                assertThat(disturbed.world.stateHash()).as("turn %d", turn).isEqualTo(plain.world.stateHash());
            }
            plain.world.save(folder.resolve("plain.sav"));
            disturbed.world.save(folder.resolve("disturbed.sav"));
            assertThat(Files.mismatch(folder.resolve("plain.sav"), folder.resolve("disturbed.sav")))
                    .isEqualTo(-1);
        }
    }

    private void disturb(Game game, Snapshot snapshot, Random random) throws IOException {
        World world = game.world;
        Path file = folder.resolve("turn.sav");
        switch (random.nextInt(24)) {
            case 0, 1, 2, 3, 4 -> world.pack();
            case 5, 6 ->
                world.setDefaultLayout(
                        List.of(Layout.FIELDS, Layout.ROWS, Layout.SPLIT).get(random.nextInt(3)));
            case 7, 8, 9, 10 -> {
                world.snapshot(snapshot);
                random.longs(random.nextInt(5)).forEach(game::play);
                if (random.nextBoolean()) {
                    world.pack();
                }
                world.restore(snapshot);
            }
            case 11 -> {
                world.save(file);
                random.longs(3).forEach(game::play);
                world.load(file);
            }
            case 12 -> {
                var pending = ((HostedWorld) world).draftSave(file);
                random.longs(3).forEach(game::play);
                pending.write();
                world.load(file);
            }
            default -> {}
        }
    }
}
