package khora.cli.ship;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary folder that goes when it is closed, or when Ctrl-C ends the JVM. */
final class Scratch implements AutoCloseable {
    final Path folder;

    Scratch() throws IOException {
        this(Path.of(System.getProperty("java.io.tmpdir")));
    }

    Scratch(Path parent) throws IOException {
        folder = Files.createTempDirectory(parent, ".khora-");
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    @Override
    public void close() {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException | UncheckedIOException _) {
            // It is gone already, or cannot be helped.
        }
    }
}
