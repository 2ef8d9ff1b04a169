package khora.engine.recording;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/** Names the files of recordings that monitors ask for, and makes room for any recording's file. Any thread. */
public final class RecordingFiles {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS", Locale.ROOT);

    private final Path folder;
    private final AtomicLong lastMillis = new AtomicLong();

    public RecordingFiles(Path folder) {
        this.folder = folder.toAbsolutePath().normalize();
    }

    /** Returns a file that is named for the present time. No two calls give the same. */
    public Path next(String extension) {
        long millis = lastMillis.updateAndGet(last -> Math.max(last + 1, System.currentTimeMillis()));
        return folder.resolve(TIME.format(Instant.ofEpochMilli(millis).atZone(ZoneId.systemDefault())) + extension);
    }

    /** Makes a missing folder, and refuses a pipe or a device, which could block for ever. */
    static void prepare(Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IOException("it is not a regular file");
        }
        Path parent = requireNonNull(file.toAbsolutePath().getParent());
        try {
            Files.createDirectories(parent);
        } catch (FileAlreadyExistsException e) {
            throw new IOException(e.getFile() + " is a file, and not a folder", e);
        }
    }
}
