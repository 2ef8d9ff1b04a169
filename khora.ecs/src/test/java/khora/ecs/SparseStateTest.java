package khora.ecs;

import static khora.ecs.SparseComponents.poison;
import static khora.ecs.SparseComponents.valuesOf;
import static khora.ecs.TestComponents.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import khora.api.ecs.*;
import khora.api.spi.HostedWorld;
import khora.ecs.SparseComponents.*;
import khora.ecs.TestComponents.*;
import khora.ecs.storage.Page;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sparse components in the hash, in saves and in snapshots. */
class SparseStateTest extends WorldFixture {
    @TempDir
    Path folder;

    private Path save(World from) throws IOException {
        Path file = Files.createTempFile(folder, "slot", ".sav");
        from.save(file);
        return file;
    }

    @Test
    void theHashTellsWhoHasWhichComponentWithWhatValue() {
        Entity first = world.spawn(new Position(0, 0));
        Entity second = world.spawn(new Position(0, 0));
        Set<Long> hashes = new HashSet<>(Set.of(world.stateHash()));
        for (Entity entity : List.of(first, second)) {
            for (Record value : List.of(poison(1), poison(2), new Stunned())) {
                world.add(entity, value);
                hashes.add(world.stateHash());
                world.remove(entity, value.getClass());
            }
        }
        assertThat(hashes).hasSize(7);
    }

    @Test
    void aValueThatHasGoneLeavesNoTraceInTheHashOrTheSave() throws IOException {
        Entity entity = world.spawn(new Position(0, 0), new Glow(1));
        long hash = world.stateHash();
        Path before = save(world);

        world.add(entity, poison(1));
        world.remove(entity, Poison.class);

        assertThat(world.stateHash()).isEqualTo(hash);
        assertThat(save(world)).hasSameBinaryContentAs(before);
        assertThat(Files.readString(before, StandardCharsets.ISO_8859_1)).doesNotContain("sparse");
    }

    @Test
    void aSaveWithoutSparseValuesRemovesThoseOfTheGameInProgress() throws IOException {
        Entity entity = world.spawn(new Position(0, 0));
        Path file = save(world);
        world.add(entity, poison(1));

        world.load(file);

        assertThat(world.has(entity, Poison.class)).isFalse();
    }

    @Test
    void valuesOnSeveralPagesComeBackWithTheirPendingChanges() throws IOException {
        Query changed = world.query().named("cure").changed(Poison.class).build();
        world.spawn(world.template(new Position(0, 0)), 2 * Page.MAX_ROWS + 10, _ -> {});
        List<Long> all = visit(world.query().with(Position.class).build());
        for (int i = 0; i < all.size(); i += 97) {
            world.add(all.get(i), poison(i));
        }
        visit(changed);
        world.set(all.get(97 * 200), poison(-1));
        world.add(all.getLast(), poison(-2));

        try (World other = Worlds.create()) {
            Query changedThere =
                    other.query().named("cure").changed(Poison.class).build();
            Query newer = other.query().named("newer").added(Poison.class).build();
            other.load(save(world));

            assertThat(other.stateHash()).isEqualTo(world.stateHash());
            assertThat(valuesOf(other, Poison.class)).isEqualTo(valuesOf(world, Poison.class));
            assertThat(visit(changedThere)).containsExactly(all.get(97 * 200), all.getLast());
            assertThat(visit(newer))
                    .hasSameElementsAs(valuesOf(world, Poison.class).keySet());
        }
    }

    @Test
    void dormantValuesMoveAndDieWithTheirEntitiesAndAreHashedAndSavedAgain() throws IOException {
        Entity doomed = world.spawn(new Position(0, 0), poison(1));
        Entity moved = world.spawn(new Position(0, 0), poison(2), new Stunned());
        try (World other = Worlds.create()) {
            other.load(save(world));
            for (World each : List.of(world, other)) {
                each.despawn(doomed);
                each.add(moved, new Frozen());
            }

            assertThat(other.stateHash()).isEqualTo(world.stateHash());
            assertThat(save(other)).hasSameBinaryContentAs(save(world));
            assertThat(other.get(moved, Poison.class)).isEqualTo(poison(2));
        }
    }

    @Test
    void aSparseRecordServesAsASingletonAndAsAnEvent() throws IOException {
        EventReader<Poison, PoisonColumn> events = world.reader("log", PoisonColumn.TYPE);
        long empty = world.stateHash();
        world.setSingleton(poison(1));
        world.send(poison(2));
        assertThat(world.stateHash()).isNotEqualTo(empty);
        Path file = save(world);
        world.removeSingleton(Poison.class);
        TestComponents.drain(events);

        world.load(file);

        assertThat(world.singleton(Poison.class)).isEqualTo(poison(1));
        assertThat(TestComponents.drain(events)).containsExactly(poison(2));
    }

    @Test
    void aSaveThatWasCopiedAheadHoldsTheMomentOfItsDraft() throws IOException {
        HostedWorld hosted = (HostedWorld) world;
        Entity cured = world.spawn(new Position(0, 0), poison(1));
        Entity bitten = world.spawn(new Frozen());
        while (!hosted.copyAhead(0)) {}
        world.remove(cured, Poison.class);
        world.add(bitten, poison(2));
        Path direct = save(world);

        var pending = hosted.draftSave(folder.resolve("drafted.sav"));
        world.set(bitten, poison(3));
        world.add(cured, new Stunned());
        pending.write();

        assertThat(folder.resolve("drafted.sav")).hasSameBinaryContentAs(direct);
    }

    @Test
    void takingAndRestoringASnapshotAgainAllocatesNothing() {
        world.query().changed(Poison.class).build();
        long entity = world.spawn(new Position(0, 0), poison(1)).id();
        Stunned stunned = new Stunned();
        Snapshot snapshot = world.snapshot();

        long allocated = Allocation.leastOf(() -> {
            world.add(entity, stunned);
            world.snapshot(snapshot);
            world.remove(entity, Stunned.class);
            world.restore(snapshot);
            world.remove(entity, Stunned.class);
            world.snapshot(snapshot);
        });

        assertThat(allocated).isZero();
    }

    @Test
    void arraysOfASparseComponentAreWrittenRunByRun() {
        Query changed = world.query().changed(Poison.class).build();
        Entity first = world.spawn(new Position(0, 0), poison(1));
        Entity between = world.spawn(new Position(0, 0));
        Entity last = world.spawn(new Position(0, 0), poison(2));
        visit(changed);

        world.query().writes(Poison.class).arrays(Poison.class).build().forEach(block -> {
            int[] doses = block.write(PoisonColumn.TYPE).doseArray();
            for (int row = block.start(); row < block.end(); row++) {
                doses[row] *= 10;
            }
        });

        assertThat(world.get(first, Poison.class).dose()).isEqualTo(10);
        assertThat(world.get(last, Poison.class).dose()).isEqualTo(20);
        assertThat(world.has(between, Poison.class)).isFalse();
        assertThat(visit(changed)).containsExactly(first.id(), last.id());
    }

    @Test
    void aBatchInitialisesItsSparseColumn() {
        world.spawn(world.template(new Position(0, 0), poison(0)), 3, block -> {
            for (int row = block.start(); row < block.end(); row++) {
                block.write(PoisonColumn.TYPE).dose(row, 10 + row);
            }
        });

        assertThat(visit(world.query().with(Poison.class).build()))
                .map(entity -> world.get(entity, Poison.class).dose())
                .containsExactly(10, 11, 12);
    }

    @Test
    void aSparseComponentCannotOrderArchetypesOrRows() {
        assertThatThrownBy(() -> world.group(Position.class, Poison.class))
                .hasMessageContainingAll("poison is sparse", "Leave it out");
        assertThatThrownBy(() -> world.query().with(Poison.class).build().sort((_, _) -> {}))
                .hasMessageContaining("sparse");
    }
}
