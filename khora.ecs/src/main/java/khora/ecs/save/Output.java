package khora.ecs.save;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32C;

/** Writes little-endian values to a channel, keeping their count and checksum. */
final class Output {
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    private final CRC32C checksum = new CRC32C();
    private final WritableByteChannel channel;
    private long length;

    Output(WritableByteChannel channel) {
        this.channel = channel;
    }

    /** Writes the low bytes of a value. */
    void bits(long value, int bytes) throws IOException {
        if (buffer.remaining() < Long.BYTES) {
            flush();
        }
        int position = buffer.position();
        buffer.putLong(position, value).position(position + bytes);
    }

    void count(int value) throws IOException {
        bits(value, Integer.BYTES);
    }

    void bytes(byte[] bytes) throws IOException {
        count(bytes.length);
        for (byte b : bytes) {
            bits(b, 1);
        }
    }

    void text(String text) throws IOException {
        bytes(text.getBytes(StandardCharsets.UTF_8));
    }

    void flush() throws IOException {
        checksum.update(buffer.array(), 0, buffer.position());
        length += buffer.position();
        buffer.flip();
        while (buffer.hasRemaining()) {
            channel.write(buffer);
        }
        buffer.clear();
    }

    long length() {
        return length;
    }

    int checksum() {
        return (int) checksum.getValue();
    }
}
