package khora.engine.plugin;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices jars that come, change or go. It polls, which works the same for a folder that appears later, is replaced or
 * lies on a network share. A change counts once two scans agree on it, so a copy in progress is seldom seen.
 */
final class FolderScanner {
    private static final Logger LOG = LoggerFactory.getLogger(FolderScanner.class);

    record Change(Path file, boolean exists) {}

    private record Stamp(
            long size, FileTime modified, @Nullable Object key) {}

    private final Path folder;
    private final Map<Path, Stamp> reported = new HashMap<>();
    private @Nullable Map<Path, Stamp> previous;
    private boolean complained;

    FolderScanner(Path folder) {
        this.folder = folder;
    }

    Path path() {
        return folder;
    }

    /** Returns the changes since the last scan, by file name. The first scan reports all that is there. */
    List<Change> scan() {
        Map<Path, Stamp> current = list();
        Map<Path, Stamp> before = previous == null ? current : previous;
        previous = current;
        TreeSet<Path> files = new TreeSet<>(current.keySet());
        files.addAll(reported.keySet());
        List<Change> changes = new ArrayList<>();
        for (Path file : files) {
            Stamp stamp = current.get(file);
            if (!Objects.equals(stamp, reported.get(file)) && Objects.equals(stamp, before.get(file))) {
                reported.compute(file, (_, _) -> stamp);
                changes.add(new Change(file, stamp != null));
            }
        }
        return changes;
    }

    private Map<Path, Stamp> list() {
        Map<Path, Stamp> stamps = new HashMap<>();
        if (!Files.isDirectory(folder)) {
            return stamps;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, FolderScanner::looksLikeJar)) {
            files.forEach(file -> stamp(file, stamps));
            complained = false;
            return stamps;
        } catch (NoSuchFileException | NotDirectoryException _) {
            return Map.of();
        } catch (IOException | DirectoryIteratorException e) {
            if (!complained) {
                LOG.warn("Cannot read the plugin folder {}, so its plugins stay as they are: {}", folder, e.toString());
            }
            complained = true;
            return new HashMap<>(reported);
        }
    }

    /** Hidden files are what editors, copying tools and macOS leave beside the real ones. */
    private static boolean looksLikeJar(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.toLowerCase(Locale.ROOT).endsWith(".jar") && !name.startsWith(".");
    }

    private static void stamp(Path file, Map<Path, Stamp> stamps) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (attributes.isRegularFile()) {
                stamps.put(file, new Stamp(attributes.size(), attributes.lastModifiedTime(), attributes.fileKey()));
            }
        } catch (IOException _) {
            // Deleted since it was listed, or a link to nowhere.
        }
    }
}
