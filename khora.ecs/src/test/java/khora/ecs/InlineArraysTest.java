package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import khora.api.ecs.Capacity;
import khora.api.ecs.Commands;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.EventReader;
import khora.api.ecs.Hot;
import khora.api.ecs.Lookup;
import khora.api.ecs.Query;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.layout.Layout;
import khora.api.layout.Placement;
import khora.api.spi.HostedWorld;
import khora.api.spi.UsageExchange;
import khora.ecs.TestComponents.Position;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("ArrayRecordComponent") // Arrays in components are under test.
class InlineArraysTest extends WorldFixture {
    record Belt(int size, @Capacity(4) int[] ammo) {}

    @ComponentData(name = "Squad")
    record Squad(int rank, @Capacity(3) Entity[] members, Belt belt, long born) {}

    @ComponentData(placement = Placement.SPARSE)
    record Wounds(@Capacity(4) int[] depths) {}

    @ComponentData
    record EveryKind(
            @Capacity(1) boolean[] flags,
            @Capacity(2) byte[] bytes,
            @Capacity(3) short[] shorts,
            @Capacity(2) char[] chars,
            @Capacity(2) long[] longs,
            @Capacity(2) float[] floats,
            @Capacity(2) double[] doubles) {}

    @ComponentData(name = "Trail")
    record Trail(
            int first,
            @Capacity(Capacity.MAX) float[] points,
            int second,
            @Hot int last) {}

    private static final Entity[] NOBODY = {};

    @TempDir
    Path folder;

    private static Squad squad(int... ammo) {
        return new Squad(1, NOBODY, new Belt(2, ammo), 3);
    }

    private int[] ammoOf(Entity entity) {
        return world.get(entity, Squad.class).belt().ammo();
    }

    /** Returns the writable column of the world's only squad, which is in row 0. */
    private SquadColumn columnOf(Entity entity) {
        Lookup<SquadColumn> squads = world.lookup(SquadColumn.TYPE);
        assertThat(squads.find(entity.id())).isZero();
        return squads.write();
    }

    @Test
    void elementsAreAddedReplacedFoundAndRemovedInOrder() {
        Entity entity = world.spawn(squad(10, 20));
        SquadColumn column = columnOf(entity);

        column.beltAmmoAdd(0, 30);
        column.beltAmmoAdd(0, 40);
        column.beltAmmoAt(0, 0, 11);
        column.beltAmmoRemoveAt(0, 1);

        assertThat(ammoOf(entity)).containsExactly(11, 30, 40);
        assertThat(column.beltAmmoLength(0)).isEqualTo(3);
        assertThat(column.beltAmmoAt(0, 2)).isEqualTo(40);
        assertThat(column.beltAmmoIndexOf(0, 30)).isEqualTo(1);
        assertThat(column.beltAmmoIndexOf(0, 0)).isEqualTo(-1);
        column.beltAmmoClear(0);
        assertThat(world.get(entity, Squad.class)).usingRecursiveComparison().isEqualTo(squad());
    }

    @Test
    void everyKindOfElementSurvivesASave() throws IOException {
        EveryKind value = new EveryKind(
                new boolean[] {true},
                new byte[] {-1, 2},
                new short[] {-3},
                new char[] {'\uffff'},
                new long[] {Long.MIN_VALUE, 1},
                new float[] {0.5f},
                new double[] {-0.25, 1e300});
        Entity entity = world.spawn(value);
        world.save(folder.resolve("a.sav"));

        try (World loaded = Worlds.create()) {
            loaded.load(folder.resolve("a.sav"));

            assertThat(loaded.stateHash()).as("while dormant").isEqualTo(world.stateHash());
            assertThat(loaded.get(entity, EveryKind.class))
                    .usingRecursiveComparison()
                    .isEqualTo(value);
            assertThat(loaded.stateHash()).isEqualTo(world.stateHash());
        }
    }

    @Test
    void aRowSharesNothingWithRecordsClonesOrSnapshots() {
        int[] given = {1, 2};
        Entity entity = world.spawn(squad(given));
        Entity clone = world.clone(entity);
        Snapshot snapshot = world.snapshot();

        given[0] = 9;
        ammoOf(entity)[1] = 9;
        assertThat(ammoOf(entity)).containsExactly(1, 2);
        columnOf(entity).beltAmmoAdd(0, 3);
        assertThat(ammoOf(clone)).containsExactly(1, 2);
        world.restore(snapshot);
        assertThat(ammoOf(entity)).containsExactly(1, 2);
    }

    @Test
    void refusedChangesNameTheFieldAndLeaveValuesAndChangeFiltersAlone() {
        Entity entity = world.spawn(squad(1, 2, 3, 4));
        Query changed = world.query().changed(Squad.class).build();
        TestComponents.visit(changed);
        long hash = world.stateHash();
        SquadColumn column = columnOf(entity);

        assertThatThrownBy(() -> column.beltAmmoAdd(0, 5))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll("Squad.belt.ammo is full, with 4 elements", "@Capacity");
        assertThatThrownBy(() -> column.beltAmmoAt(0, 4))
                .isInstanceOf(IndexOutOfBoundsException.class)
                .hasMessageContaining("Squad.belt.ammo has no element 4, since its length is 4");
        assertThatThrownBy(() -> column.beltAmmoRemoveAt(0, -1)).hasMessageContaining("has no element -1");
        assertThatThrownBy(() -> column.membersAt(0, 0, entity.id()))
                .hasMessageContainingAll("length is 0", "membersAdd");
        assertThatThrownBy(() -> world.set(entity, new Squad(7, NOBODY, new Belt(7, new int[5]), 7)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("Squad.belt.ammo has 5 elements, and room for 4");
        assertThatThrownBy(() -> world.spawn(new Wounds(null)))
                .hasMessageContainingAll("Wounds.depths is null", "an empty array");
        assertThatThrownBy(() -> world.set(entity, new Squad(7, new Entity[] {entity, null}, squad().belt(), 7)))
                .hasMessageContaining("Squad.members[1] is null");

        assertThat(world.stateHash()).isEqualTo(hash);
        assertThat(TestComponents.visit(changed)).isEmpty();
    }

    @Test
    void everyMutatorCountsAsAChangeAndNeedsWriteAccess() {
        Entity entity = world.spawn(squad(1, 2));
        world.spawn(squad(3));
        Query changed = world.query().changed(Squad.class).build();
        TestComponents.visit(changed);
        Lookup<SquadColumn> squads = world.lookup(SquadColumn.TYPE);

        for (Consumer<SquadColumn> change : List.<Consumer<SquadColumn>>of(
                column -> column.beltAmmoAdd(0, 5),
                column -> column.beltAmmoAt(0, 0, 6),
                column -> column.beltAmmoRemoveAt(0, 0),
                column -> column.beltAmmoClear(0))) {
            assertThat(squads.find(entity.id())).isZero();
            assertThatThrownBy(() -> change.accept(squads.read())).hasMessageContaining("read-only column");
            change.accept(squads.write());
            assertThat(TestComponents.visit(changed)).containsExactly(entity.id());
        }
    }

    @Test
    void elementsThatAreGoneLeaveNoTraceInTheHashOrTheSave() throws IOException {
        Entity entity = world.spawn(squad(7, 7, 7, 7));
        world.set(entity, squad(1, 8, 9));
        SquadColumn column = columnOf(entity);
        column.beltAmmoRemoveAt(0, 1);
        column.membersAdd(0, entity.id());
        column.membersClear(0);
        world.save(folder.resolve("worn.sav"));

        try (World fresh = Worlds.create()) {
            fresh.spawn(squad(1, 9));
            fresh.save(folder.resolve("fresh.sav"));

            assertThat(world.stateHash()).isEqualTo(fresh.stateHash());
            assertThat(folder.resolve("worn.sav")).hasSameBinaryContentAs(folder.resolve("fresh.sav"));
        }
    }

    @Test
    void theHashFollowsLengthElementsAndOrder() {
        Entity entity = world.spawn(squad());

        List<Long> hashes = new ArrayList<>();
        for (Squad value : List.of(squad(), squad(0), squad(1), squad(1, 2), squad(2, 1))) {
            world.set(entity, value);
            hashes.add(world.stateHash());
        }

        assertThat(hashes).doesNotHaveDuplicates();
    }

    @Test
    void theFenceReplacesProvisionalIdsInRowsCommandsEventsAndSingletons() {
        Entity entity = world.spawn(squad());
        Entity other = world.spawn();
        world.setSingleton(squad());
        EventReader<Squad, SquadColumn> events = world.reader("log", SquadColumn.TYPE);
        Commands commands = world.commands();
        long recruit = commands.spawn(new Position(4, 2));

        columnOf(entity).membersAdd(0, other.id());
        columnOf(entity).membersAdd(0, recruit);
        world.writeSingleton(SquadColumn.TYPE).membersAdd(0, recruit);
        commands.add(other.id(), new Squad(1, new Entity[] {new Entity(recruit)}, squad().belt(), 3));
        commands.send(SquadColumn.TYPE).membersAdd(0, recruit);
        world.flush();

        Entity real = world.get(entity, Squad.class).members()[1];
        assertThat(world.get(real, Position.class)).isEqualTo(new Position(4, 2));
        assertThat(world.singleton(Squad.class).members()).containsExactly(real);
        assertThat(world.get(other, Squad.class).members()).containsExactly(real);
        assertThat(TestComponents.drain(events).getFirst().members()).containsExactly(real);
        assertThatThrownBy(() -> columnOf(entity).membersAdd(0, recruit)).hasMessageContaining("provisional id");
        assertThat(world.get(entity, Squad.class).members()).containsExactly(other, real);
    }

    @Test
    void aTemplateRefusesAProvisionalElement() {
        Entity[] members = {Entity.NONE, new Entity(world.commands().spawn())};

        assertThatThrownBy(() -> world.template(new Squad(1, members, squad().belt(), 3)))
                .hasMessageContaining("Squad.members[1] holds a provisional id");
    }

    @Test
    void aCommandHoldsTheElementsAsTheyWereWhenItWasIssued() {
        Entity entity = world.spawn();
        int[] ammo = {1};

        world.commands().add(entity.id(), squad(ammo));
        ammo[0] = 2;
        world.flush();

        assertThat(ammoOf(entity)).containsExactly(1);
    }

    @Test
    void theCheckedModeRefusesARowOutsideTheBlockAndTranslatesALookups() {
        try (World checked = Worlds.builder().checks(true).build()) {
            checked.spawn(squad(1));
            Entity second = checked.spawn(squad(2));
            Lookup<SquadColumn> squads = checked.lookup(SquadColumn.TYPE);
            int row = squads.find(second.id());
            squads.write().beltAmmoAdd(row, 3);

            assertThat(squads.read().get(row).belt().ammo()).containsExactly(2, 3);
            checked.query().writes(Squad.class).build().forEach(block -> {
                SquadColumn column = block.write(SquadColumn.TYPE);
                assertThatThrownBy(() -> column.beltAmmoAdd(block.end(), 1)).hasMessageContainingAll("Squad", "row 2");
                assertThatThrownBy(() -> column.beltAmmoLength(block.end())).hasMessageContainingAll("Squad", "row 2");
            });
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"FIELDS", "ROWS", "SPLIT"})
    void theLargestCapacityKeepsItsNeighboursApartInEveryLayout(Layout layout) {
        float[] full = new float[Capacity.MAX];
        Arrays.fill(full, 1.5f);
        world.spawn(world.template(new Trail(1, full, 2, 3)), 300, _ -> {});
        Entity last = world.spawn(new Trail(4, new float[] {5}, 6, 7));
        long hash = world.stateHash();

        world.setLayout(Trail.class, layout);

        assertThat(world.stateHash()).isEqualTo(hash);
        assertThat(world.get(last, Trail.class))
                .usingRecursiveComparison()
                .isEqualTo(new Trail(4, new float[] {5}, 6, 7));
        assertThat(((HostedWorld) world).layoutControl().learnt().get("Trail").hotFields())
                .isEqualTo(layout == Layout.SPLIT ? List.of("last") : List.of());
    }

    @Test
    void anArrayIsOneFieldToTheLayoutAdvisor() {
        UsageExchange usage = ((HostedWorld) world).usage();
        world.spawn(squad(1));
        Query squads = world.query().writes(Squad.class).build();

        for (int frame = 0; frame < UsageExchange.FRAMES; frame++) {
            squads.forEach(block -> block.write(SquadColumn.TYPE).beltAmmoClear(block.start()));
            world.maintain();
        }

        assertThat(usage.take()).singleElement().satisfies(squad -> {
            assertThat(squad.fields()).containsExactly("rank", "members", "belt.size", "belt.ammo", "born");
            assertThat(squad.hotFields()).containsExactly("belt.ammo");
        });
    }

    @Test
    void theMethodsAndSnapshotsAllocateNothing() {
        Entity entity = world.spawn(squad());
        Snapshot snapshot = world.snapshot();
        SquadColumn column = columnOf(entity);

        assertThat(Allocation.leastOf(() -> {
                    column.membersAdd(0, entity.id());
                    column.membersAdd(0, column.membersAt(0, 0));
                    column.membersAt(0, column.membersLength(0) - 1, Entity.NO_ID);
                    column.membersRemoveAt(0, column.membersIndexOf(0, entity.id()));
                    column.membersClear(0);
                    world.snapshot(snapshot);
                }))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void arraysInTablesAndSparseColumnsFollowAModelThroughMovesRepacksAndRestores(int seed) {
        Random random = new Random(seed);
        List<Entity> entities = new ArrayList<>();
        Map<Entity, List<Integer>> model = new HashMap<>();
        Map<Entity, List<Integer>> kept = Map.of();
        Snapshot snapshot = world.snapshot();
        for (int step = 0; step < 1500; step++) {
            if (entities.size() < 20) {
                entities.add(world.spawn(squad(), new Wounds(new int[0])));
                model.put(entities.getLast(), List.of());
            }
            Entity entity = entities.get(random.nextInt(entities.size()));
            switch (random.nextInt(14)) {
                case 0 -> world.add(entity, new Position(1, 2));
                case 1 -> world.remove(entity, Position.class);
                case 2 -> {
                    world.despawn(entity);
                    entities.remove(entity);
                    model.remove(entity);
                }
                case 3 -> world.setDefaultLayout(List.of(Layout.values()).get(random.nextInt(Layout.values().length)));
                case 4 -> world.pack();
                case 5 -> {
                    world.snapshot(snapshot);
                    kept = Map.copyOf(model);
                }
                case 6 -> {
                    world.restore(snapshot);
                    model = new HashMap<>(kept);
                    entities = new ArrayList<>(model.keySet());
                }
                default -> model.put(entity, addOrRemove(entity, model.get(entity), random));
            }
            model.forEach((each, expected) -> {
                int[] elements = expected.stream().mapToInt(Integer::intValue).toArray();
                assertThat(ammoOf(each)).isEqualTo(elements);
                assertThat(world.get(each, Wounds.class).depths()).isEqualTo(elements);
            });
        }
    }

    private List<Integer> addOrRemove(Entity entity, List<Integer> before, Random random) {
        Lookup<SquadColumn> squads = world.lookup(SquadColumn.TYPE);
        Lookup<WoundsColumn> wounds = world.lookup(WoundsColumn.TYPE);
        int squad = squads.find(entity.id());
        int wound = wounds.find(entity.id());
        List<Integer> after = new ArrayList<>(before);
        int index = random.nextInt(4);
        if (index < before.size()) {
            after.remove(/* index */ index);
            squads.write().beltAmmoRemoveAt(squad, index);
            wounds.write().depthsRemoveAt(wound, index);
        } else {
            after.add(random.nextInt());
            squads.write().beltAmmoAdd(squad, after.getLast());
            wounds.write().depthsAdd(wound, after.getLast());
        }
        return after;
    }
}
