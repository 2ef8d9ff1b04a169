package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.Links;
import khora.api.ecs.Query;
import khora.api.ecs.Relation;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.layout.Layout;
import khora.api.layout.Placement;
import khora.api.spi.HostedWorld;
import khora.api.spi.TypeSwap;
import khora.ecs.storage.Page;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a plugin's new version does as it joins copies only the pages that it changes, and its failure still loses no value. */
class SwapBackupTest {
    @ComponentData(name = "seam")
    record Seam(long number, String label) {}

    @ComponentData(name = "seam")
    record NextSeam(long number, String label) {}

    @ComponentData(name = "claim", placement = Placement.SPARSE)
    record Stake(int number, String label) {}

    @ComponentData(name = "claim", placement = Placement.SPARSE)
    record NextStake(int number, String label) {}

    @Relation
    @ComponentData(name = "shaft")
    record Shaft(int number) {}

    @Relation
    @ComponentData(name = "shaft")
    record NextShaft(int number) {}

    @ComponentData
    record Lit() {}

    @ComponentData
    record Damp() {}

    private static final Map<Class<?>, Class<?>> VERSIONS =
            Map.of(Seam.class, NextSeam.class, Stake.class, NextStake.class, Shaft.class, NextShaft.class);
    private static final NextSeam OTHER = new NextSeam(-1, "other");

    /** What the new version does with an entity. */
    enum Change {
        READ((world, entity) -> world.get(entity, NextSeam.class)),
        SET((world, entity) -> world.set(entity, OTHER)),
        SET_BY_ENTITY(
                (world, entity) -> world.byEntity(NextSeamColumn.BY_ENTITY).number(entity.id(), -1)),
        SET_BY_COMMAND((world, entity) -> world.commands().add(entity, OTHER)),
        SPAWN((world, _) -> world.spawn(OTHER)),
        SPAWN_BATCH((world, _) -> world.spawn(world.template(OTHER, new Lit()), 40, _ -> {})),
        CLONE(World::clone),
        DESPAWN(World::despawn),
        DESPAWN_BY_COMMAND((world, entity) -> world.commands().despawn(entity)),
        ADD((world, entity) -> world.add(entity, new Lit())),
        REMOVE((world, entity) -> world.remove(entity, Lit.class)),
        SET_SPARSE((world, entity) -> world.commands().add(entity, new NextStake(-1, "other"))),
        REMOVE_AND_ADD_SPARSE((world, entity) -> {
            world.remove(entity, NextStake.class);
            world.add(entity, new NextStake(-1, "other"));
        }),
        WRITE_A_FEW((world, _) -> withFew(world, few -> few.each(NextSeam.class, (row, _) -> row.set(OTHER)))),
        ADD_TO_A_FEW((world, _) -> withFew(world, few -> few.addToAll(new Lit()))),
        DESPAWN_A_FEW((world, _) -> withFew(world, Query::despawnAll));

        @SuppressWarnings("ImmutableEnumChecker") // The lambdas capture nothing.
        private final BiConsumer<World, Entity> action;

        Change(BiConsumer<World, Entity> action) {
            this.action = action;
        }

        void make(World world, Entity entity) {
            action.accept(world, entity);
            world.flush();
        }

        private static void withFew(World world, Consumer<Query> action) {
            try (Query few =
                    world.query().writes(NextSeam.class).with(Damp.class).build()) {
                action.accept(few);
            }
        }
    }

    @AutoClose
    private final World world = Worlds.create();

    private final List<Entity> entities = new ArrayList<>();

    /** Most share an archetype, and the first 30 make up small ones. */
    private void populate(int count) {
        for (int i = 0; i < count; i++) {
            Entity entity = world.spawn(new Seam(i, "seam"));
            entities.add(entity);
            if (i < 20) {
                world.add(entity, new Damp());
            }
            if (i >= 10 && i < 30) {
                world.add(entity, new Lit());
            }
            if (i % 3 == 0) {
                world.add(entity, new Stake(i, "stake"));
            }
        }
    }

    private TypeSwap swap() {
        TypeSwap swap = ((HostedWorld) world)
                .swapTypes(VERSIONS::containsKey, VERSIONS::containsValue, List.copyOf(VERSIONS.values()));
        swap.release();
        swap.admit();
        return swap;
    }

    private void assertOldValues() {
        assertThat(IntStream.range(0, entities.size()).filter(i -> !hasOldValues(i)))
                .isEmpty();
    }

    private boolean hasOldValues(int i) {
        Entity entity = entities.get(i);
        return !world.isAlive(entity)
                || (world.get(entity, Seam.class).equals(new Seam(i, "seam"))
                        && (i % 3 != 0 || world.get(entity, Stake.class).equals(new Stake(i, "stake"))));
    }

    @ParameterizedTest
    @EnumSource
    void oneChangeCopiesAFewPagesAndIsUndone(Change change) {
        int pages = 16;
        populate(pages * Page.MAX_ROWS);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        // The first round loads classes, which allocates.
        for (int round = 0; round < 2; round++) {
            TypeSwap swap = swap();
            long before = threads.getCurrentThreadAllocatedBytes();
            change.make(world, entities.get(3 * (Page.MAX_ROWS + round)));
            long allocated = threads.getCurrentThreadAllocatedBytes() - before;
            swap.undo();
            assertThat(round * allocated).isLessThan((long) pages * Page.MAX_ROWS * Long.BYTES);
        }

        assertOldValues();
    }

    static IntStream seeds() {
        return IntStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyChangesAreUndone(int seed) {
        Random random = new Random(seed);
        populate(2 * Page.MAX_ROWS + random.nextInt(25, 35));
        world.setLayout(Seam.class, seed % 2 == 0 ? Layout.FIELDS : Layout.ROWS);
        if (seed % 4 < 2) {
            world.group(Seam.class, Damp.class);
            world.pack();
        }
        TypeSwap swap = swap();

        for (int left = random.nextInt(1, 12); left > 0; left--) {
            Entity entity = entities.get(random.nextInt(random.nextBoolean() ? 40 : entities.size()));
            if (world.isAlive(entity)) {
                Change.values()[random.nextInt(Change.values().length)].make(world, entity);
            }
        }
        swap.undo();

        assertOldValues();
    }

    @Test
    void aSortIsUndone() {
        populate(3 * Page.MAX_ROWS);
        TypeSwap swap = swap();
        world.set(entities.getLast(), OTHER);
        world.query()
                .reads(NextSeam.class)
                .build()
                .sort((block, keys) ->
                        IntStream.range(block.start(), block.end()).forEach(row -> keys[row] = -row));

        swap.undo();

        assertOldValues();
    }

    @Test
    void aRestoreLeavesTheValuesFromBeforeTheSwap() {
        populate(10);
        world.set(entities.get(7), new Seam(0, "earlier"));
        Snapshot earlier = world.snapshot();
        world.set(entities.get(7), new Seam(7, "seam"));
        TypeSwap swap = swap();
        world.restore(earlier);

        swap.undo();

        assertOldValues();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLinkThatWasSetAgainGetsItsValueBack(boolean unlinksFirst) {
        populate(2);
        world.link(entities.get(0), entities.get(1), new Shaft(7));
        TypeSwap swap = swap();
        if (unlinksFirst) {
            world.unlink(entities.get(0), entities.get(1), NextShaft.class);
        }
        world.commands().link(entities.get(0), entities.get(1), new NextShaft(-1));
        world.flush();

        swap.undo();

        Links<ShaftColumn> shafts = world.links(ShaftColumn.TYPE);
        assertThat(shafts.read().number(shafts.firstFrom(entities.get(0)))).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void linksThatHaveGotEachOthersNumbersKeepTheirOwnValues(boolean byRestore) {
        populate(3);
        Entity target = entities.get(2);
        List.of(1, 0).forEach(i -> world.link(entities.get(i), target, new Shaft(-1)));
        Snapshot otherOrder = world.snapshot();
        List.of(0, 1).forEach(i -> world.unlink(entities.get(1 - i), target, Shaft.class));
        List.of(1, 0).forEach(i -> world.link(entities.get(i), target, new Shaft(10 + i)));
        TypeSwap swap = swap();
        if (byRestore) {
            world.restore(otherOrder);
        } else {
            List.of(0, 1).forEach(i -> world.unlink(entities.get(i), target, NextShaft.class));
            List.of(0, 1).forEach(i -> world.link(entities.get(i), target, new NextShaft(-1)));
        }

        swap.undo();

        Links<ShaftColumn> shafts = world.links(ShaftColumn.TYPE);
        assertThat(entities.subList(0, 2))
                .extracting(source -> shafts.read().number(shafts.firstFrom(source)))
                .containsExactly(10, 11);
    }

    @Test
    void aSingletonThatWasRemovedAndSetAgainGetsItsValueBack() {
        world.setSingleton(new Seam(7, "one"));
        TypeSwap swap = swap();
        world.removeSingleton(NextSeam.class);
        world.setSingleton(OTHER);

        swap.undo();

        assertThat(world.singleton(Seam.class)).isEqualTo(new Seam(7, "one"));
    }

    @ComponentData(name = "cart")
    record Cart(int dropped, Object load) {}

    @ComponentData(name = "cart")
    record NextCart(long added, Object load, int addedToo) {}

    @Test
    void aSnapshotThatTheNewVersionHasRestoredKeepsItsOldFields() {
        Entity entity = world.spawn(new Cart(7, List.of(1)));
        Snapshot snapshot = world.snapshot();
        TypeSwap swap =
                ((HostedWorld) world).swapTypes(Cart.class::equals, NextCart.class::equals, List.of(NextCart.class));
        swap.release();
        swap.admit();
        world.restore(snapshot);

        swap.undo();
        world.restore(snapshot);

        assertThat(world.get(entity, Cart.class)).isEqualTo(new Cart(7, List.of(1)));
    }
}
