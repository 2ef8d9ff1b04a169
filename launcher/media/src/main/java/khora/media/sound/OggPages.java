package khora.media.sound;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/** Checks that an Ogg file is whole, by the checksum of each page. The decoder is native code, which trusts what it is given. */
final class OggPages {
    private static final int CAPTURE = 0x5367_674F;
    private static final int FLAGS = 5;
    private static final int CHECKSUM = 22;
    private static final int SEGMENT_COUNT = 26;
    private static final int HEADER_BYTES = 27;
    private static final int LAST_PAGE = 4;
    private static final int POLYNOMIAL = 0x04C1_1DB7;

    /** Ogg's CRC shifts the other way than the JDK's. */
    private static final int[] CRC = IntStream.range(0, 256)
            .map(value -> IntStream.range(0, Byte.SIZE)
                    .reduce(value << 24, (crc, _) -> crc << 1 ^ (crc < 0 ? POLYNOMIAL : 0)))
            .toArray();

    private OggPages() {}

    /** Returns the length up to the end of the stream. Anything after it, such as a tag, is of no use. */
    static int check(byte[] file) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        for (int start = 0; ; ) {
            int end = endOfPage(file, start);
            if (bytes.getInt(start) != CAPTURE || bytes.getInt(start + CHECKSUM) != checksum(file, start, end)) {
                throw new IOException("it is damaged near byte " + start);
            }
            if ((file[start + FLAGS] & LAST_PAGE) != 0 || end == file.length) {
                if (end + HEADER_BYTES <= file.length && bytes.getInt(end) == CAPTURE) {
                    throw new IOException("it holds several streams, one after another. Save it as one");
                }
                return end;
            }
            start = end;
        }
    }

    private static int endOfPage(byte[] file, int start) throws IOException {
        int segments = start + HEADER_BYTES <= file.length ? file[start + SEGMENT_COUNT] & 0xFF : 0;
        int end = start + HEADER_BYTES + segments;
        for (int i = 0; i < segments && end <= file.length; i++) {
            end += file[start + HEADER_BYTES + i] & 0xFF;
        }
        if (end > file.length) {
            throw new IOException("it is cut short");
        }
        return end;
    }

    private static int checksum(byte[] file, int start, int end) {
        int crc = 0;
        for (int at = start; at < end; at++) {
            boolean isChecksum = at - start >= CHECKSUM && at - start < CHECKSUM + Integer.BYTES;
            crc = crc << Byte.SIZE ^ CRC[(crc >>> 24 ^ (isChecksum ? 0 : file[at])) & 0xFF];
        }
        return crc;
    }
}
