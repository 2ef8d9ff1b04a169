package khora.engine.audio;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import khora.api.audio.AudioDevice;
import khora.api.spi.AtomicFile;
import org.jspecify.annotations.Nullable;

/**
 * A device that writes a 16-bit stereo WAV file, and whose clock is the game's: each frame makes its own length due. A thread
 * writes a second at a time, and the header after each, so a run that is killed leaves a file that plays.
 */
final class WavOutput implements AudioDevice {
    private static final int FRAME_BYTES = 2 * Short.BYTES;
    private static final int HEADER_BYTES = 44;
    private static final long MAX_BYTES = 0xFFFF_FFFFL - HEADER_BYTES;

    /** A frame that took longer, as under a debugger, counts as this long. */
    private static final double MAX_FRAME_SECONDS = 10;

    private final Path path;
    private final ExecutorService writer = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("khora-audio-out").daemon().factory());

    private ByteBuffer filling = newBuffer();
    private ByteBuffer spare = newBuffer();
    private CompletableFuture<?> writing = CompletableFuture.completedFuture(null);
    private @Nullable FileChannel file;
    private volatile @Nullable IOException failure;
    private double seconds;
    private long frames;

    WavOutput(Path path) {
        this.path = path;
    }

    private static ByteBuffer newBuffer() {
        return ByteBuffer.allocate(SAMPLE_RATE * FRAME_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }

    void open() {
        try {
            file = FileChannel.open(
                    path, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    void advance(double frameSeconds) {
        seconds += Math.min(frameSeconds, MAX_FRAME_SECONDS);
    }

    @Override
    public int writableFrames() {
        return (int) (Math.round(seconds * SAMPLE_RATE) - frames);
    }

    @Override
    public void write(float[] samples, int count) {
        for (int i = 0; i < count; i++) {
            put(samples[2 * i], samples[2 * i + 1]);
        }
    }

    void padWithSilence() {
        for (int left = writableFrames(); left > 0; left--) {
            put(0, 0);
        }
    }

    private void put(float left, float right) {
        filling.putShort(toShort(left)).putShort(toShort(right));
        frames++;
        if (!filling.hasRemaining()) {
            flush();
        }
    }

    private static short toShort(float sample) {
        return (short) Math.round(Math.clamp(sample, -1, 1) * Short.MAX_VALUE);
    }

    /** Waits only if the last second is not yet written, which a paced run never meets. */
    private void flush() {
        writing.join();
        ByteBuffer full = filling.flip();
        filling = spare.clear();
        spare = full;
        long bytes = frames * FRAME_BYTES;
        writing = CompletableFuture.runAsync(() -> append(full, bytes), writer);
    }

    private void append(ByteBuffer data, long bytes) {
        if (file == null || failure != null) {
            return;
        }
        try {
            if (bytes > MAX_BYTES) {
                throw new IOException("a WAV file ends at 4 GiB, which is six hours");
            }
            while (data.hasRemaining()) {
                file.write(data, HEADER_BYTES + bytes - data.remaining());
            }
            file.write(header((int) bytes), 0);
        } catch (IOException e) {
            failure = e;
        }
    }

    private static ByteBuffer header(int dataBytes) {
        return ByteBuffer.allocate(HEADER_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put("RIFF".getBytes(StandardCharsets.US_ASCII))
                .putInt(dataBytes + HEADER_BYTES - 8)
                .put("WAVEfmt ".getBytes(StandardCharsets.US_ASCII))
                .putInt(16)
                .putShort((short) 1) // PCM
                .putShort((short) 2)
                .putInt(SAMPLE_RATE)
                .putInt(SAMPLE_RATE * FRAME_BYTES)
                .putShort((short) FRAME_BYTES)
                .putShort((short) Short.SIZE)
                .put("data".getBytes(StandardCharsets.US_ASCII))
                .putInt(dataBytes)
                .flip();
    }

    void close() {
        flush();
        writing.join();
        writer.shutdown();
        try (FileChannel _ = file) {
            if (failure != null) {
                throw failure;
            }
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private UncheckedIOException failed(IOException cause) {
        return new UncheckedIOException(path + " cannot be written: " + AtomicFile.describe(cause) + ".", cause);
    }
}
