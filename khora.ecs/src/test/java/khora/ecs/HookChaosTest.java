package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.LongConsumer;
import khora.api.ecs.Entity;
import khora.api.ecs.Query;
import khora.api.ecs.World;
import khora.ecs.TestComponents.Frozen;
import khora.ecs.TestComponents.Glow;
import khora.ecs.TestComponents.Label;
import khora.ecs.TestComponents.Position;
import khora.ecs.storage.Invariants;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Tag;

/** Hooks make random changes, while others keep the books that a game keeps of its physics bodies. */
@Tag("slow")
class HookChaosTest {
    private static final List<Record> VALUES =
            List.of(new Position(1, 2), new Frozen(), new Glow(3), new Label("a", 4));

    private record Holding(long entity, Class<?> type) {}

    @Property(tries = 300, seed = "1")
    void whatWasAnnouncedAndNotYetRemovedIsWhatTheWorldHolds(@ForAll long seed) {
        List<RuntimeException> errors = new ArrayList<>();
        try (World world = Worlds.builder().onError(errors::add).build()) {
            Set<Holding> books = new HashSet<>();
            Meddler meddler = new Meddler(world, new Random(seed));
            for (Record value : VALUES) {
                world.onAdd(value.getClass(), id -> books.add(new Holding(id, value.getClass())));
                world.onAdd(value.getClass(), meddler);
                world.onRemove(value.getClass(), meddler);
                world.onRemove(value.getClass(), id -> books.remove(new Holding(id, value.getClass())));
            }
            world.onDespawn(meddler);

            for (int step = 0; step < 60; step++) {
                meddler.play();

                Invariants.check(world);
                assertThat(errors).isEmpty();
                assertThat(books)
                        .containsExactlyInAnyOrderElementsOf(TestComponents.visit(meddler.all).stream()
                                .flatMap(id ->
                                        world.components(id).stream().map(value -> new Holding(id, value.getClass())))
                                .toList());
            }
        }
    }

    private static final class Meddler implements LongConsumer {
        private final World world;
        private final Random random;
        private final Query all;
        private final Query frozen;
        private final List<Long> ids = new ArrayList<>(List.of(Entity.NO_ID));
        private int changesLeft;

        Meddler(World world, Random random) {
            this.world = world;
            this.random = random;
            all = world.query().includeDisabled().build();
            frozen = world.query().with(Frozen.class).build();
        }

        void play() {
            changesLeft = 6;
            change(anyId());
            world.flush();
        }

        @Override
        public void accept(long entity) {
            if (random.nextBoolean() && changesLeft-- > 0) {
                change(random.nextBoolean() ? entity : anyId());
            }
        }

        private long anyId() {
            return ids.get(Math.max(0, ids.size() - 1 - random.nextInt(8)));
        }

        private void change(long id) {
            Record value = VALUES.get(random.nextInt(VALUES.size()));
            switch (world.isAlive(id) ? random.nextInt(14) : random.nextInt(3)) {
                case 0 -> ids.add(world.spawn(VALUES.toArray(Record[]::new)).id());
                case 1 -> world.spawn(world.template(value), 2, block -> ids.add(block.entity(block.start())));
                case 2 -> world.commands().spawn(value);
                case 3 -> world.add(id, value);
                case 4 -> world.remove(id, value.getClass());
                case 5 -> world.despawn(id);
                case 6 -> ids.add(world.clone(id));
                case 7 -> {
                    long child = world.spawn().id();
                    ids.add(child);
                    world.setParent(child, id);
                }
                case 8 -> world.setEnabled(id, random.nextBoolean());
                case 9 -> frozen.addToAll(value);
                case 10 -> frozen.removeFromAll(value.getClass());
                case 11 -> frozen.despawnAll();
                case 12 -> world.commands().despawn(id);
                default -> world.flush();
            }
        }
    }
}
