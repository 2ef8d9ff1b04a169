package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32C;
import khora.api.ecs.*;
import khora.api.layout.Placement;
import khora.ecs.storage.Invariants;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds the sparse section from the text of {@code docs/formats.md}, whole and damaged. */
class SparseFormatTest extends WorldFixture {
    @ComponentData(name = "bite", domain = "zoo", placement = Placement.SPARSE)
    record Bite(short depth) {}

    private static final int HEADER = 24;

    private final ByteBuffer bytes = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);

    @TempDir
    Path folder;

    /** The entities of index 0 to 2 are alive, and that of index 3 is dead. */
    @BeforeEach
    void beginWithASaveThatHasNoSparseValue() throws IOException {
        Query vet = world.query().named("vet").changed(Bite.class).build();
        Entity first = world.spawn();
        world.spawn();
        Entity third = world.spawn();
        world.despawn(world.spawn());
        world.save(folder.resolve("plain.sav"));
        bytes.put(Files.readAllBytes(folder.resolve("plain.sav")));
        bytes.putInt(HEADER, bytes.getInt(HEADER) + 1);
        texts("sparse");

        world.add(first, new Bite((short) 7));
        TestComponents.visit(vet);
        world.add(third, new Bite((short) 9));
    }

    @Test
    void theSectionHasExactlyTheDocumentedBytes() throws IOException {
        ints(1).describeBite("sparse").ints(1).batch(0, 2);

        world.save(folder.resolve("written.sav"));

        assertThat(folder.resolve("written.sav")).hasSameBinaryContentAs(sealed());
    }

    @ParameterizedTest
    @CsvSource({
        "sparse, 3, a dead entity has a sparse component",
        "sparse, -1, a dead entity has a sparse component",
        "sparse, 2147483647, a dead entity has a sparse component",
        "sparse, 0, an entity has a sparse component twice",
        "table, 2, a component of the tables is among the sparse ones",
        "hashed, 2, 'placement \"hashed\", which needs a newer Khora'"
    })
    void damageIsRefusedWithItsCause(String placement, int secondIndex, String cause) throws IOException {
        ints(1).describeBite(placement).ints(1).batch(0, secondIndex);
        assertRefused(cause);
    }

    @Test
    void aComponentThatIsListedTwiceIsRefused() throws IOException {
        ints(2).describeBite("sparse").ints(0).ints(0, 0);
        assertRefused("a sparse component is there twice");
    }

    @Test
    void anEmptyBatchIsRefused() throws IOException {
        ints(1).describeBite("sparse").ints(1, 0);
        assertRefused("impossible size");
    }

    @Test
    void anyChangedByteOfTheSectionIsRefusedOrLoadsWhole() throws IOException {
        int start = bytes.position();
        ints(1).describeBite("sparse").ints(1).batch(0, 2);
        int refused = 0;
        for (int offset = start; offset < bytes.position(); offset++) {
            for (int flipped : new int[] {1, 0x80}) {
                bytes.array()[offset] ^= (byte) flipped;
                try {
                    world.load(sealed());
                } catch (SaveException e) {
                    refused++;
                }
                Invariants.check(world);
                bytes.array()[offset] ^= (byte) flipped;
            }
        }
        assertThat(refused).isPositive();
    }

    private void assertRefused(String cause) throws IOException {
        Path file = sealed();
        long hash = world.stateHash();
        assertThatThrownBy(() -> world.load(file))
                .isInstanceOf(SaveException.class)
                .hasMessageContaining(cause);
        assertThat(world.stateHash()).isEqualTo(hash);
    }

    private Path sealed() throws IOException {
        int length = bytes.position() - HEADER;
        CRC32C checksum = new CRC32C();
        checksum.update(bytes.array(), HEADER, length);
        bytes.putLong(12, length).putInt(20, (int) checksum.getValue());
        return Files.write(folder.resolve("built.sav"), Arrays.copyOf(bytes.array(), bytes.position()));
    }

    private SparseFormatTest describeBite(String placement) {
        ints(0).texts("bite", "zoo", placement);
        return ints(1).texts("depth", "SHORT", "").ints(0).ints(1).texts("query vet");
    }

    /** Two values, of which the vet has yet to see the second. */
    private void batch(int firstIndex, int secondIndex) {
        ints(2, firstIndex, secondIndex);
        bytes.putShort((short) 7).putShort((short) 9).put((byte) 0b10);
    }

    private SparseFormatTest ints(int... values) {
        Arrays.stream(values).forEach(bytes::putInt);
        return this;
    }

    private SparseFormatTest texts(String... values) {
        for (String value : values) {
            bytes.putInt(value.length()).put(value.getBytes(StandardCharsets.UTF_8));
        }
        return this;
    }
}
