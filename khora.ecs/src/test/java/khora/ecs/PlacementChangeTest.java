package khora.ecs;

import static khora.ecs.SparseComponents.poison;
import static khora.ecs.SparseComponents.valuesOf;
import static khora.ecs.TestComponents.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import khora.api.ecs.*;
import khora.api.layout.Placement;
import khora.api.spi.HostedWorld;
import khora.api.spi.TypeSwap;
import khora.api.spi.WorldReload;
import khora.ecs.SparseComponents.*;
import khora.ecs.TestComponents.*;
import khora.ecs.access.ContextScope;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Data that meets a record whose placement, or whose fields, have changed since. */
class PlacementChangeTest extends WorldFixture {
    /** A version of a game. */
    @SuppressWarnings("ImmutableEnumChecker") // Its records and functions hold no state.
    enum Version {
        TABLE(TablePoison.class, SparseComponents::tablePoison, new TableStunned()),
        SPARSE(Poison.class, SparseComponents::poison, new Stunned());

        final Class<? extends Record> poison;
        final IntFunction<Record> dose;
        final Record stun;

        Version(Class<? extends Record> poison, IntFunction<Record> dose, Record stun) {
            this.poison = poison;
            this.dose = dose;
            this.stun = stun;
        }

        Version other() {
            return this == TABLE ? SPARSE : TABLE;
        }

        List<Class<?>> types() {
            return List.of(poison, stun.getClass());
        }

        List<Entity> populate(World world) {
            return List.of(
                    world.spawn(new Position(0, 0), dose.apply(1)),
                    world.spawn(new Position(1, 0)),
                    world.spawn(new Position(2, 0), dose.apply(2), stun),
                    world.spawn(stun));
        }

        List<Map<Long, String>> valuesIn(World world) {
            return List.of(valuesOf(world, poison), valuesOf(world, stun.getClass()), valuesOf(world, Position.class));
        }
    }

    enum Calmless {
        AFRAID,
        ANGRY
    }

    @ComponentData(name = "rage", placement = Placement.SPARSE)
    record NewRage(Calmless temper, @Default("5") int turns) {}

    @ComponentData(name = "rage", placement = Placement.SPARSE)
    record RetypedRage(float temper) {}

    @TempDir
    Path folder;

    private Path save(World from) throws IOException {
        Path file = Files.createTempFile(folder, "slot", ".sav");
        from.save(file);
        return file;
    }

    private boolean isSparse(World in, Class<? extends Record> type) {
        return ((ContextScope) in)
                .context()
                .parts()
                .store()
                .components()
                .of(type)
                .isSparse();
    }

    private TypeSwap swap(List<Class<?>> leaving, List<Class<?>> arriving) {
        TypeSwap swap = ((HostedWorld) world).swapTypes(leaving::contains, arriving::contains, arriving);
        swap.release();
        swap.admit();
        return swap;
    }

    @ParameterizedTest
    @EnumSource
    void aSaveLoadsIntoTheNewPlacementWithItsPendingChangesAndNoHooks(Version old) throws IOException {
        Version now = old.other();
        try (World earlier = Worlds.create()) {
            Query doses = earlier.query().named("doses").changed(old.poison).build();
            Query moves = earlier.query().named("moves").changed(Position.class).build();
            List<Entity> all = old.populate(earlier);
            visit(doses);
            visit(moves);
            earlier.set(all.get(2), old.dose.apply(3));
            earlier.set(all.get(0), new Position(9, 9));
            Query dosesNow = world.query().named("doses").changed(now.poison).build();
            Query movesNow =
                    world.query().named("moves").changed(Position.class).build();
            now.populate(world);
            List<Long> hooked = new ArrayList<>();
            world.onAdd(now.poison, hooked::add);

            world.load(save(earlier));

            assertThat(now.valuesIn(world)).isEqualTo(old.valuesIn(earlier));
            assertThat(isSparse(world, now.poison)).isEqualTo(now == Version.SPARSE);
            assertThat(visit(dosesNow)).containsExactly(all.get(2).id());
            assertThat(visit(movesNow)).containsExactly(all.get(0).id());
            assertThat(hooked).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aConvertingLoadHasOneResultWhateverTheWorldHeldBefore(Version old) throws IOException {
        try (World earlier = Worlds.create();
                World fresh = Worlds.create()) {
            old.populate(earlier);
            old.other().populate(world);
            old.other()
                    .types()
                    .reversed()
                    .forEach(type -> fresh.query().with(type).build());

            world.load(save(earlier));
            fresh.load(save(earlier));

            assertThat(world.stateHash()).isEqualTo(fresh.stateHash());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFirstUseInsideALoopMovesNoRowAndTheNextStartConverts(Version old) throws IOException {
        Version now = old.other();
        try (World earlier = Worlds.create();
                World next = Worlds.create()) {
            List<Entity> all = old.populate(earlier);
            world.load(save(earlier));

            List<Record> seen = new ArrayList<>();
            world.query().with(Position.class).build().forEach(_ -> seen.add(world.get(all.getFirst(), now.poison)));

            assertThat(seen).containsOnly(now.dose.apply(1));
            assertThat(now.valuesIn(world)).isEqualTo(old.valuesIn(earlier));
            assertThat(world.stateHash()).isEqualTo(earlier.stateHash());

            now.valuesIn(next);
            next.load(save(world));
            assertThat(isSparse(next, now.poison)).isEqualTo(now == Version.SPARSE);
            assertThat(now.valuesIn(next)).isEqualTo(old.valuesIn(earlier));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSwapKeepsTheValuesTheHashAndEarlierSnapshots(Version old) {
        Version now = old.other();
        List<Entity> all = old.populate(world);
        var values = old.valuesIn(world);
        long hash = world.stateHash();
        Snapshot before = world.snapshot();

        swap(old.types(), now.types());

        assertThat(now.valuesIn(world)).isEqualTo(values);
        assertThat(world.stateHash()).isEqualTo(hash);
        world.add(all.get(1), now.dose.apply(7));
        world.remove(all.get(0), now.poison);
        assertThat(valuesOf(world, now.poison))
                .containsOnlyKeys(all.get(1).id(), all.get(2).id());
        world.restore(before);
        assertThat(now.valuesIn(world)).isEqualTo(values);
    }

    @ParameterizedTest
    @EnumSource
    void anUndoneSwapGivesTheOldRecordsTheirValuesBack(Version old) {
        old.populate(world);
        var values = old.valuesIn(world);

        swap(old.types(), old.other().types()).undo();

        assertThat(old.valuesIn(world)).isEqualTo(values);
    }

    @ParameterizedTest
    @EnumSource
    void aGameReloadKeepsTheValues(Version old) {
        Version now = old.other();
        Snapshot empty = world.snapshot();
        old.populate(world);
        var values = old.valuesIn(world);

        WorldReload reload =
                ((HostedWorld) world).reload(empty, old.types()::contains, now.types()::contains, now.types());
        reload.release();
        reload.admit(_ -> false);
        reload.refill();
        reload.end();

        assertThat(now.valuesIn(world)).isEqualTo(values);
    }

    @Test
    void aLoadWhoseMovesCouldPassThePageLimitIsRefused() throws IOException {
        world.spawn(new Position(0, 0));
        world.spawn(new Position(1, 0), poison(1));
        Path file = save(world);
        try (World small = Worlds.builder().maxPages(1).build()) {
            small.query().with(TablePoison.class).build();

            assertThatThrownBy(() -> small.load(file)).hasMessageContaining("limit of 1 pages");
            assertThat(small.entityCount()).isZero();
        }
    }

    @Test
    void sparseValuesThatHaveBecomeTransientAreDropped() throws IOException {
        try (World earlier = Worlds.create()) {
            Version.SPARSE.populate(earlier);
            world.spawn(new TransientPoison(1));

            world.load(save(earlier));

            assertThat(valuesOf(world, TransientPoison.class)).isEmpty();
            assertThat(valuesOf(world, Stunned.class)).isEqualTo(valuesOf(earlier, Stunned.class));
        }
    }

    @Test
    void dormantSparseValuesRefuseATransientRecord() throws IOException {
        try (World earlier = Worlds.create()) {
            earlier.spawn(poison(1));
            world.load(save(earlier));
        }
        assertThatThrownBy(() -> world.spawn(new TransientPoison(1))).hasMessageContaining("has become transient");
    }

    @Test
    void aConstantThatOnlyRowsWithoutAValueHoldIsNoObstacle() {
        Entity calmed = world.spawn(new Rage(Temper.CALM));
        Entity angry = world.spawn(new Rage(Temper.ANGRY));
        world.remove(calmed, Rage.class);
        Snapshot before = world.snapshot();

        swap(List.of(Rage.class), List.of(NewRage.class));
        assertThat(world.get(angry, NewRage.class)).isEqualTo(new NewRage(Calmless.ANGRY, 5));

        world.despawn(angry);
        world.restore(before);
        assertThat(world.get(angry, NewRage.class)).isEqualTo(new NewRage(Calmless.ANGRY, 5));
        assertThat(world.has(calmed, NewRage.class)).isFalse();
    }

    @Test
    void aConstantThatAValueHoldsRefusesTheLoadAndTheSnapshot() throws IOException {
        Entity calm = world.spawn(new Rage(Temper.CALM));
        Snapshot before = world.snapshot();
        Path file = save(world);
        world.remove(calm, Rage.class);
        swap(List.of(Rage.class), List.of(NewRage.class));
        long hash = world.stateHash();

        assertThatThrownBy(() -> world.restore(before)).hasMessageContaining("rage.temper holds CALM");
        assertThatThrownBy(() -> world.load(file)).hasMessageContaining("rage.temper holds CALM");
        assertThat(world.stateHash()).isEqualTo(hash);
    }

    @Test
    void aFieldMayChangeItsTypeOnceNoEntityHasAValue() {
        Entity entity = world.spawn(new Rage(Temper.CALM));
        assertThatThrownBy(() -> swap(List.of(Rage.class), List.of(RetypedRage.class)))
                .hasMessageContaining("its data would be lost");
        world.remove(entity, Rage.class);
        Snapshot before = world.snapshot();

        swap(List.of(Rage.class), List.of(RetypedRage.class));

        world.add(entity, new RetypedRage(1.5f));
        assertThat(world.get(entity, RetypedRage.class)).isEqualTo(new RetypedRage(1.5f));
        world.restore(before);
        assertThat(world.has(entity, RetypedRage.class)).isFalse();
    }
}
