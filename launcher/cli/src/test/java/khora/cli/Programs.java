package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the system programs that a test needs. */
final class Programs {
    private Programs() {}

    static Optional<Path> find(String name) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Skips the test if the program is missing, or fails it under CI=true. */
    static Path require(String name) {
        Optional<Path> found = find(name);
        if (found.isEmpty()) {
            assertThat(System.getenv("CI"))
                    .as("%s is not installed, and CI may skip nothing", name)
                    .isNotEqualTo("true");
            System.err.println("Skipping a test, because " + name + " is not installed.");
        }
        assumeTrue(found.isPresent(), name + " is not installed");
        return found.orElseThrow();
    }
}
