package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import khora.api.ecs.Capacity;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.SaveException;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.layout.Placement;
import khora.api.spi.HostedWorld;
import khora.api.spi.TypeSwap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inline arrays whose declaration has changed since a save or before a swap, and saves in which they are damaged. */
@SuppressWarnings("ArrayRecordComponent") // Arrays in components are under test.
class InlineArrayMigrationTest extends WorldFixture {
    @ComponentData(name = "gun")
    record Four(@Capacity(4) int[] ammo, int range) {}

    @ComponentData(name = "gun")
    record Two(int range, @Capacity(2) int[] ammo) {}

    @ComponentData(name = "gun")
    record EightLongs(@Capacity(8) long[] ammo, @Capacity(2) int[] added, int range) {}

    @ComponentData(name = "gun")
    record Floats(@Capacity(4) float[] ammo) {}

    @ComponentData(name = "gun")
    record Referenced(int[] ammo) {}

    @ComponentData(name = "aura", placement = Placement.SPARSE)
    record WideAura(@Capacity(4) int[] rings) {}

    @ComponentData(name = "aura", placement = Placement.SPARSE)
    record NarrowAura(@Capacity(1) int[] rings) {}

    private static final int MARKER = 0x1234_5678;

    @TempDir
    Path folder;

    private Entity saved;

    private Path saveOf(Record value) throws IOException {
        try (World old = Worlds.create()) {
            saved = old.spawn(value);
            old.save(folder.resolve("old.sav"));
        }
        return folder.resolve("old.sav");
    }

    private TypeSwap swap(Class<?> from, Class<?> to) {
        TypeSwap swap = ((HostedWorld) world).swapTypes(from::equals, to::equals, List.of(to));
        swap.release();
        return swap;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLargerCapacityAndAWiderElementKeepEveryValueAndANewArrayIsEmpty(boolean knownBeforeLoading)
            throws IOException {
        if (knownBeforeLoading) {
            world.query().with(EightLongs.class).build();
        }

        world.load(saveOf(new Four(new int[] {1, -2, 3, 4}, 9)));

        assertThat(world.get(saved, EightLongs.class))
                .usingRecursiveComparison()
                .isEqualTo(new EightLongs(new long[] {1, -2, 3, 4}, new int[0], 9));
    }

    @Test
    void aSmallerCapacityLoadsIfTheElementsFit() throws IOException {
        world.load(saveOf(new Four(new int[] {1, 2}, 9)));

        assertThat(world.get(saved, Two.class)).usingRecursiveComparison().isEqualTo(new Two(9, new int[] {1, 2}));
    }

    @Test
    void aSmallerCapacityThatWouldLoseElementsRefusesTheLoad() throws IOException {
        world.spawn(new Two(1, new int[] {5}));
        long hash = world.stateHash();
        Path file = saveOf(new Four(new int[] {1, 2, 3}, 9));

        assertThatThrownBy(() -> world.load(file))
                .isInstanceOf(SaveException.class)
                .hasMessageContainingAll("gun.ammo holds 3 elements, and now has room for 2", "it was 4");

        assertThat(world.stateHash()).isEqualTo(hash);
    }

    @Test
    void anElementTypeThatWouldLoseValuesIsRefused() throws IOException {
        world.load(saveOf(new Four(new int[] {1}, 9)));

        assertThatThrownBy(() -> world.get(saved, Floats.class))
                .hasMessageContainingAll("gun.ammo", "was int and is now float");
    }

    @Test
    void anArrayThatBecomesOrCeasesToBeInlineIsRefusedAndNotEmptied() throws IOException {
        world.load(saveOf(new Four(new int[] {1}, 9)));
        assertThatThrownBy(() -> world.get(saved, Referenced.class))
                .hasMessageContaining("gun.ammo is no longer an inline array");

        world.load(saveOf(new Referenced(new int[] {1})));
        assertThatThrownBy(() -> world.get(saved, Four.class))
                .hasMessageContaining("gun.ammo has become an inline array");
    }

    @Test
    void aSwapMigratesRowsSingletonsAndSnapshots() {
        Entity entity = world.spawn(new Four(new int[] {1, 2}, 9));
        world.despawn(world.spawn(new Four(new int[4], 0)));
        world.setSingleton(new Four(new int[] {7}, 0));
        Snapshot snapshot = world.snapshot();
        world.set(entity, new Four(new int[] {3}, 9));

        swap(Four.class, Two.class).admit();

        assertThat(world.get(entity, Two.class).ammo()).containsExactly(3);
        assertThat(world.singleton(Two.class).ammo()).containsExactly(7);
        world.restore(snapshot);
        assertThat(world.get(entity, Two.class).ammo()).containsExactly(1, 2);
    }

    @Test
    void aSwapThatWouldLoseElementsIsRefusedAndUndone() {
        Entity entity = world.spawn(new Four(new int[] {1, 2, 3}, 9));
        TypeSwap swap = swap(Four.class, Two.class);

        assertThatThrownBy(swap::admit).hasMessageContaining("gun.ammo holds 3 elements");
        swap.undo();

        assertThat(world.get(entity, Four.class).ammo()).containsExactly(1, 2, 3);
    }

    @Test
    void aSparseValueThatWasRemovedDoesNotStandInTheWayOfASmallerCapacity() {
        Entity kept = world.spawn(new WideAura(new int[] {1}));
        world.remove(world.spawn(new WideAura(new int[4])), WideAura.class);
        Snapshot snapshot = world.snapshot();

        swap(WideAura.class, NarrowAura.class).admit();
        world.restore(snapshot);

        assertThat(world.get(kept, NarrowAura.class).rings()).containsExactly(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 5, Integer.MAX_VALUE})
    void anImpossibleLengthIsHarmlessWhileDormantAndRefusedAfterwards(int length) throws IOException {
        Path file = saveOf(new Four(new int[] {MARKER}, 9));
        SaveDamage.overwrite(file, SaveDamage.littleEndian(MARKER), -Integer.BYTES, SaveDamage.littleEndian(length));
        String words = "gun.ammo is damaged: its length is " + length;

        world.load(file);
        world.stateHash();
        assertThatThrownBy(() -> world.get(saved, Four.class)).hasMessageContaining(words);

        try (World knowing = Worlds.create()) {
            knowing.query().with(Four.class).build();
            assertThatThrownBy(() -> knowing.load(file))
                    .isInstanceOf(SaveException.class)
                    .hasMessageContaining(words);
        }
    }

    @Test
    void whatASaveHoldsPastTheLengthIsDropped() throws IOException {
        Path file = saveOf(new Four(new int[] {MARKER}, 9));
        byte[] intact = Files.readAllBytes(file);
        SaveDamage.overwrite(file, SaveDamage.littleEndian(MARKER), Integer.BYTES, SaveDamage.littleEndian(77));
        world.query().with(Four.class).build();

        world.load(file);
        world.save(file);

        assertThat(file).hasBinaryContent(intact);
    }
}
