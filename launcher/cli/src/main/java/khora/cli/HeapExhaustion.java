package khora.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.slf4j.LoggerFactory;

/** Ends the process when any of its threads runs out of heap, with a message that needs none. */
final class HeapExhaustion {
    private static final OutputStream STANDARD_ERROR = new FileOutputStream(FileDescriptor.err);
    private static final byte[] MESSAGE = message(Runtime.getRuntime().maxMemory() >> 20);

    private HeapExhaustion() {}

    private static byte[] message(long megabytes) {
        return ("khora: out of memory, with a heap of " + megabytes + " MiB. Raise it, as with KHORA_JAVA_OPTS=-Xmx"
                        + 2 * megabytes + "m." + System.lineSeparator())
                .getBytes(UTF_8);
    }

    static void watch() {
        // Halting loads a class, which a full heap would not allow. Adding a hook loads the same one.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {}));
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> {
            endIfCause(e);
            LoggerFactory.getLogger(Main.class).error("The thread {} has failed", thread.getName(), e);
        });
    }

    /** Returns only if the failure has another cause. */
    static synchronized void endIfCause(Throwable failure) {
        if (failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError) {
            try {
                STANDARD_ERROR.write(MESSAGE);
            } catch (IOException _) {
                // Standard error is closed, and there is nowhere else to say so.
            } finally {
                Runtime.getRuntime().halt(Failure.FAILED);
            }
        }
    }
}
