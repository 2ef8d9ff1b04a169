package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/** Changes bytes in a save and gives it a matching checksum, so that only the reader's own checks stand in the way. */
final class SaveDamage {
    private static final int HEADER_BYTES = 24;

    private SaveDamage() {}

    /** Overwrites the bytes at an offset from the one place where a marker occurs. */
    static void overwrite(Path file, byte[] marker, int offset, byte[] replacement) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int[] places = IntStream.rangeClosed(0, bytes.length - marker.length)
                .filter(at -> Arrays.equals(bytes, at, at + marker.length, marker, 0, marker.length))
                .toArray();
        assertThat(places).hasSize(1);
        System.arraycopy(replacement, 0, bytes, places[0] + offset, replacement.length);
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, HEADER_BYTES, bytes.length - HEADER_BYTES);
        System.arraycopy(
                littleEndian((int) checksum.getValue()), 0, bytes, HEADER_BYTES - Integer.BYTES, Integer.BYTES);
        Files.write(file, bytes);
    }

    static byte[] littleEndian(int value) {
        return bigEndian(Integer.reverseBytes(value));
    }

    static byte[] bigEndian(int value) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(value).array();
    }
}
