package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import khora.api.ecs.Codec;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Copied;
import khora.api.ecs.Entity;
import khora.api.ecs.SaveException;
import khora.api.ecs.World;
import khora.api.spi.HostedWorld;
import khora.api.spi.PendingSave;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Arrays of primitives that are object fields, and so need a codec. */
@SuppressWarnings("ArrayRecordComponent") // Arrays in components are under test.
class ArrayCodecsTest extends WorldFixture {
    @ComponentData
    record AllArrays(boolean[] a, byte[] b, short[] c, char[] d, int[] e, long[] f, float[] g, double[] h) {}

    @ComponentData(name = "tiles")
    record Tiles(int[] ids) {}

    @ComponentData(name = "tiles")
    record FloatTiles(float[] ids) {}

    @ComponentData(name = "tiles")
    record Uncoded(Object ids) {}

    @ComponentData
    record Heights(@Copied float[] values) {}

    /** Writes what a game's own codec is likely to: the length, then the elements. */
    private static final Codec<int[]> OWN = new Codec<>() {
        @Override
        public void write(int[] value, DataOutput out) throws IOException {
            out.writeInt(value.length);
            for (int element : value) {
                out.writeInt(-element);
            }
        }

        @Override
        public int[] read(DataInput in) throws IOException {
            int[] value = new int[in.readInt()];
            for (int i = 0; i < value.length; i++) {
                value[i] = -in.readInt();
            }
            return value;
        }
    };

    @TempDir
    Path folder;

    private Path saveAfter(Consumer<World> play) throws IOException {
        try (World old = Worlds.create()) {
            play.accept(old);
            old.save(folder.resolve("old.sav"));
        }
        return folder.resolve("old.sav");
    }

    private static long hashAfter(Consumer<World> play) {
        try (World other = Worlds.create()) {
            play.accept(other);
            return other.stateHash();
        }
    }

    @Test
    void allEightTypesComeBackFromASave() throws IOException {
        AllArrays value = new AllArrays(
                new boolean[] {true, false, true},
                new byte[] {-1},
                new short[] {-2, 3},
                new char[] {'\ud800'},
                new int[0],
                new long[] {Long.MIN_VALUE},
                new float[] {-0f, Float.MIN_VALUE},
                new double[] {1e300, 2});

        world.load(saveAfter(old -> old.setSingleton(value)));

        assertThat(world.singleton(AllArrays.class)).usingRecursiveComparison().isEqualTo(value);
    }

    @Test
    void anArrayThatRowsSharedIsSharedAfterALoad() throws IOException {
        int[] shared = {1, 2};
        List<Entity> entities = new ArrayList<>();

        world.load(
                saveAfter(old -> entities.addAll(List.of(old.spawn(new Tiles(shared)), old.spawn(new Tiles(shared))))));

        assertThat(world.get(entities.getFirst(), Tiles.class).ids())
                .containsExactly(1, 2)
                .isSameAs(world.get(entities.getLast(), Tiles.class).ids());
    }

    @Test
    void aPlainArrayIsHashedAsAnObjectWithoutACodecIsEvenWhileDormant() throws IOException {
        long withoutCodec = hashAfter(other -> other.setSingleton(new Uncoded(new Object())));

        world.load(saveAfter(old -> old.setSingleton(new Tiles(new int[] {1, 2}))));

        assertThat(world.stateHash()).isEqualTo(withoutCodec);
        assertThat(world.singleton(Tiles.class).ids()).containsExactly(1, 2);
        assertThat(world.stateHash()).isEqualTo(withoutCodec);
    }

    @Test
    void aCopiedArraysElementsAreHashedEvenWhileDormant() throws IOException {
        Consumer<World> play = other -> other.setSingleton(new Heights(new float[] {1, Float.NaN}));

        world.load(saveAfter(play));

        assertThat(world.stateHash())
                .isEqualTo(hashAfter(play))
                .isEqualTo(hashAfter(
                        other -> other.setSingleton(new Heights(new float[] {1, Float.intBitsToFloat(-1)}))))
                .isNotEqualTo(hashAfter(other -> other.setSingleton(new Heights(new float[] {2, Float.NaN}))));
    }

    @Test
    void theGamesOwnCodecWritesReadsAndHashes() throws IOException {
        world.setCodec(int[].class, OWN);
        world.load(saveAfter(old -> {
            old.setCodec(int[].class, OWN);
            old.setSingleton(new Tiles(new int[] {1, 2, 3}));
        }));
        long dormant = world.stateHash();

        assertThat(world.singleton(Tiles.class).ids()).containsExactly(1, 2, 3);
        assertThat(world.stateHash()).isEqualTo(dormant);
        world.singleton(Tiles.class).ids()[0] = 5;
        assertThat(world.stateHash()).isNotEqualTo(dormant);
    }

    @Test
    void bytesOfTheGamesOwnCodecAreNotGivenToTheBuiltInOne() throws IOException {
        world.setSingleton(new Tiles(null));
        Path file = saveAfter(old -> {
            old.setCodec(int[].class, OWN);
            old.setSingleton(new Tiles(new int[] {1, 2, 3}));
        });

        assertThatThrownBy(() -> world.load(file))
                .hasMessageContainingAll("tiles.ids", "not written by the built-in codec for int[]", "World.setCodec");
    }

    @Test
    void bytesOfTheBuiltInCodecLoadInAGameThatHasGainedItsOwn() throws IOException {
        world.setCodec(int[].class, OWN);

        world.load(saveAfter(old -> old.setSingleton(new Tiles(new int[] {1, 2}))));

        assertThat(world.singleton(Tiles.class).ids()).containsExactly(1, 2);
    }

    @Test
    void aChangedElementTypeIsRefused() throws IOException {
        world.load(saveAfter(old -> old.setSingleton(new Tiles(new int[] {1}))));

        assertThatThrownBy(() -> world.singleton(FloatTiles.class))
                .hasMessageContainingAll("tiles.ids", "another type of array");
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 2, (1 << 30) + 1, Integer.MAX_VALUE})
    void aDamagedLengthIsRefusedBeforeAnythingIsAllocatedForIt(int length) throws IOException {
        world.setSingleton(new Tiles(null));
        Path file = saveAfter(old -> old.setSingleton(new Tiles(new int[] {0x1234_5678})));
        SaveDamage.overwrite(file, SaveDamage.bigEndian(0x1234_5678), -Integer.BYTES, SaveDamage.bigEndian(length));

        assertThatThrownBy(() -> world.load(file))
                .isInstanceOf(SaveException.class)
                .hasMessageContainingAll("tiles.ids", "its length is " + length + ", and 4 bytes follow");
    }

    @Test
    void aBackgroundSaveHoldsTheArrayAsItWasWhenDrafted() throws IOException {
        int[] ids = {1};
        world.setSingleton(new Tiles(ids));
        PendingSave pending = ((HostedWorld) world).draftSave(folder.resolve("a.sav"));

        ids[0] = 2;
        pending.write();
        world.load(folder.resolve("a.sav"));

        assertThat(world.singleton(Tiles.class).ids()).containsExactly(1);
    }

    @Test
    void underTheRulesOfTraceFormatOneAPlainArrayHasNoCodec() {
        ((HostedWorld) world).rules().useFormatOne();
        world.setSingleton(new Tiles(new int[] {1}));

        assertThatThrownBy(() -> world.save(folder.resolve("a.sav")))
                .hasMessageContaining("there is no codec for int[]");
    }
}
