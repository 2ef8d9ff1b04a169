package khora.formats;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Appends text to a file on a background thread, using two buffers that it swaps. The caller never waits for the disk,
 * and allocates nothing once the buffers have grown. If a write fails or the backlog grows too large, further text is
 * dropped and {@link #close} throws.
 */
public final class AsyncFileWriter implements Closeable {
    private static final int INITIAL_CAPACITY = 1 << 18;
    private static final int MAX_BACKLOG_CHARS = 1 << 24;
    private static final Duration FLUSH_PERIOD = Duration.ofMillis(100);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(5);

    /** Text that is too large to hold in memory. The background thread has it write itself, and then closes it. */
    public interface LargeText extends Closeable {
        /** Writes the next piece in UTF-8, and returns false if there is none left. */
        boolean writePiece(OutputStream out) throws IOException;
    }

    /** Opens a file, and may write its beginning. */
    public interface Opener {
        OutputStream open() throws IOException;
    }

    /** Large text, and the text that was appended before it. */
    private record Insert(String before, LargeText text) {}

    private final Thread writer;
    private final Queue<Insert> inserts = new ArrayDeque<>();
    private StringBuilder pending = new StringBuilder(INITIAL_CAPACITY);
    private volatile @Nullable IOException failure;
    private volatile boolean closed;

    /** When a piece of large text was last written. Closing waits for as long as there is such progress. */
    private volatile long lastPieceNanos;

    public AsyncFileWriter(Path file) throws IOException {
        this(opened(Files.newOutputStream(file)));
    }

    /** Has the background thread open the file too. Text can be appended at once. */
    public AsyncFileWriter(Opener opener) {
        writer = Thread.ofPlatform().name("khora-spool").daemon().start(() -> drain(opener));
    }

    private static Opener opened(OutputStream out) {
        return () -> out;
    }

    public synchronized void append(CharSequence text) {
        if (failure == null && pending.length() > MAX_BACKLOG_CHARS) {
            failure = new IOException("the disk does not keep up");
        }
        if (failure == null) {
            pending.append(text);
        }
    }

    public synchronized void append(LargeText text) {
        inserts.add(new Insert(pending.toString(), text));
        pending.setLength(0);
        if (failure != null || !writer.isAlive()) {
            discardInserts();
        }
    }

    /** Drops all further text, because some of it could not be produced. */
    public synchronized void fail(IOException cause) {
        failure = failure == null ? cause : failure;
    }

    private synchronized @Nullable Insert nextInsert() {
        return inserts.poll();
    }

    /** Returns null while an insert is waiting, since the pending text comes after that. */
    private synchronized @Nullable StringBuilder swapBuffers(StringBuilder empty) {
        if (!inserts.isEmpty()) {
            return null;
        }
        StringBuilder full = pending;
        pending = empty;
        return full;
    }

    private void drain(Opener opener) {
        StringBuilder text = new StringBuilder(INITIAL_CAPACITY);
        try (OutputStream out = opener.open()) {
            for (boolean last = false; !last; text.setLength(0)) {
                LockSupport.parkNanos(FLUSH_PERIOD.toNanos());
                last = closed;
                StringBuilder full;
                while ((full = swapBuffers(text)) == null) {
                    writeInserts(out);
                }
                text = full;
                out.write(text.toString().getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException e) {
            fail(e);
        }
    }

    private void writeInserts(OutputStream out) throws IOException {
        for (Insert insert; (insert = nextInsert()) != null; ) {
            try (LargeText text = insert.text()) {
                out.write(insert.before().getBytes(StandardCharsets.UTF_8));
                while (text.writePiece(out)) {
                    lastPieceNanos = System.nanoTime();
                }
            }
        }
    }

    private void discardInserts() {
        for (Insert insert; (insert = nextInsert()) != null; ) {
            try {
                insert.text().close();
            } catch (IOException e) {
                fail(e);
            }
        }
    }

    /** Writes the remaining text, even on an interrupted thread, and throws if any text has been lost. */
    @Override
    public void close() throws IOException {
        closed = true;
        lastPieceNanos = System.nanoTime();
        LockSupport.unpark(writer);
        boolean interrupted = false;
        while (writer.isAlive() && System.nanoTime() - lastPieceNanos < CLOSE_TIMEOUT.toNanos()) {
            try {
                writer.join(FLUSH_PERIOD);
            } catch (InterruptedException _) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (writer.isAlive()) {
            fail(new IOException("it does not take what is written to it"));
        }
        discardInserts();
        if (failure != null) {
            throw failure;
        }
    }
}
