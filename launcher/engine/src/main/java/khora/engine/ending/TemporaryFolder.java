package khora.engine.ending;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Comparator;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A private temporary folder, which is deleted when it is closed or, if its process is killed, by the next one.
 *
 * <p>Its process holds a lock on a file in it, which the operating system releases however the process ends. So a folder
 * whose lock can be taken has no owner. Unlike a process id, that is also true among containers that share the
 * temporary folder.
 */
public final class TemporaryFolder implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TemporaryFolder.class);
    private static final String PREFIX = "khora-run-";
    private static final String LOCK = "lock";

    /**
     * How this process's folders begin. It must not try their locks: under POSIX, closing any channel to a file releases
     * the process's lock on it.
     */
    private static final String OWN_PREFIX = PREFIX + ProcessHandle.current().pid() + "-"
            + ProcessHandle.current()
                    .info()
                    .startInstant()
                    .map(Instant::toEpochMilli)
                    .orElse(0L) + "-";

    /** Other users must not be able to guess a name, and take it first. */
    private static final SecureRandom NAMES = new SecureRandom();

    private final Path folder;
    private final FileChannel lock;

    /** Creates a folder in the system's temporary folder, and deletes those that killed runs have left there. */
    public TemporaryFolder() throws IOException {
        this(unusedPath());
    }

    /** Creates the folder at a path from {@link #unusedPath}. It fails if anything is there. */
    public TemporaryFolder(Path path) throws IOException {
        Path parent = requireNonNull(path.getParent());
        folder = path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? Files.createDirectory(
                        path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                : Files.createDirectory(path);
        // The file gets its name only once it is locked, so that no other process can find it free.
        Path unlocked = folder.resolve(LOCK + ".new");
        lock = FileChannel.open(unlocked, CREATE_NEW, WRITE);
        try {
            if (lock.tryLock() != null) {
                Files.move(unlocked, folder.resolve(LOCK));
            }
            deleteAbandoned(parent, Files.getOwner(folder));
        } catch (IOException | DirectoryIteratorException | UnsupportedOperationException e) {
            LOG.debug("What killed runs have left in {} cannot be removed", parent, e);
        }
    }

    /** Picks a place for a folder without touching the disk, so that the frame thread can name files in it. */
    public static Path unusedPath() {
        return Path.of(System.getProperty("java.io.tmpdir"), OWN_PREFIX + Long.toUnsignedString(NAMES.nextLong()))
                .toAbsolutePath();
    }

    /** Returns a path in the folder. */
    public Path resolve(String name) {
        return folder.resolve(name);
    }

    private static void deleteAbandoned(Path parent, UserPrincipal user) throws IOException {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path other : folders) {
                if (!String.valueOf(other.getFileName()).startsWith(OWN_PREFIX)) {
                    deleteIfAbandoned(other, user);
                }
            }
        }
    }

    private static void deleteIfAbandoned(Path other, UserPrincipal user) {
        Path lockFile = other.resolve(LOCK);
        try {
            if (Files.isDirectory(other, NOFOLLOW_LINKS)
                    && Files.getOwner(other, NOFOLLOW_LINKS).equals(user)
                    && Files.isRegularFile(lockFile, NOFOLLOW_LINKS)) {
                try (FileChannel channel = FileChannel.open(lockFile, WRITE, NOFOLLOW_LINKS)) {
                    if (channel.tryLock() != null) {
                        delete(other, channel);
                    }
                }
            }
        } catch (IOException | UncheckedIOException | OverlappingFileLockException e) {
            // Another run may be deleting it at the same time.
            LOG.debug("{} was not removed", other, e);
        }
    }

    /** Follows no link. The lock file goes last, so that a deletion which is cut short is taken up by the next run. */
    private static void delete(Path folder, FileChannel lock) throws IOException {
        Path lockFile = folder.resolve(LOCK);
        try (lock;
                Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.skip(1).sorted(Comparator.reverseOrder()).toList()) {
                if (!file.equals(lockFile)) {
                    Files.deleteIfExists(file);
                }
            }
        }
        Files.deleteIfExists(lockFile);
        Files.deleteIfExists(folder);
    }

    /** Deletes the folder. Any thread, any number of times. */
    @Override
    public synchronized void close() {
        try {
            if (lock.isOpen()) {
                delete(folder, lock);
            }
        } catch (IOException | UncheckedIOException e) {
            LOG.warn("Could not remove {}: {}", folder, e.toString());
        }
    }
}
