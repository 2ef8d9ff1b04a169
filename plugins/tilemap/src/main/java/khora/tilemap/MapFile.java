package khora.tilemap;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A file that belongs to a map.
 *
 * @param owner the class whose jar has it, or null if it is on the disk
 * @param path from the jar's root, or on the disk
 */
record MapFile(@Nullable Class<?> owner, String path) {
    private static final int MAX_BYTES = 64 << 20;

    static MapFile inJarOf(Class<?> owner, String resource) {
        return new MapFile(owner, "/" + owner.getPackageName().replace('.', '/') + "/map").sibling(resource);
    }

    static MapFile onDisk(Path file) {
        return new MapFile(null, file.toString());
    }

    /** Returns a file that this one names. */
    MapFile sibling(String relative) {
        String name = relative.replace('\\', '/');
        if (owner == null) {
            return onDisk(Path.of(path).resolveSibling(name).normalize());
        }
        Deque<String> parts = new ArrayDeque<>();
        for (String part : (name.startsWith("/") ? name : path + "/../" + name).split("/", -1)) {
            if (part.equals("..") && !parts.isEmpty() && !parts.getLast().equals("..")) {
                parts.removeLast();
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }

        return new MapFile(owner, "/" + String.join("/", parts));
    }

    byte[] read() throws MapException {
        byte[] bytes;
        try (InputStream in = open()) {
            bytes = in == null ? null : in.readNBytes(MAX_BYTES + 1);
        } catch (IOException e) {
            throw new MapException(this + " cannot be read: " + e.getMessage() + ".");
        }
        if (bytes == null) {
            throw new MapException(this
                    + (owner == null ? " is not a file." : " is not in the jar. Put it under src/main/resources."));
        }
        if (bytes.length > MAX_BYTES) {
            throw new MapException(this + " is larger than the limit of " + (MAX_BYTES >> 20) + " MiB.");
        }
        return bytes;
    }

    private @Nullable InputStream open() throws IOException {
        if (owner != null) {
            return owner.getResourceAsStream(path);
        }
        return Files.isRegularFile(Path.of(path)) ? Files.newInputStream(Path.of(path)) : null;
    }

    @Override
    public String toString() {
        return path;
    }
}
