package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Bash as a user has it: outside the checkout, with no display, {@code khora} on the PATH and the machine's default Java. */
record UserShell(Path folder) {
    /** The machine's own local repository as links, less Khora's artifacts, which must come from this build. */
    private Path mavenRepository() throws IOException {
        Path links = folder.resolve(".m2");
        if (!Files.exists(links)) {
            Files.createDirectory(links);
            try (Stream<Path> groups = Files.list(Path.of(System.getProperty("khora.maven.repository")))) {
                for (Path group : groups.filter(path -> !path.endsWith("khora")).toList()) {
                    Files.createSymbolicLink(links.resolve(group.getFileName()), group);
                }
            }
        }
        return links;
    }

    /** Runs commands that must all succeed, and returns what they print. */
    String run(String commands) throws Exception {
        Path log = Files.createTempFile(folder, "shell", ".txt");
        ProcessBuilder builder = new ProcessBuilder("bash", "-ec", commands)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        Map<String, String> environment = builder.environment();
        environment
                .keySet()
                .removeAll(Set.of(
                        "DISPLAY",
                        "WAYLAND_DISPLAY",
                        "XDG_RUNTIME_DIR",
                        "MAVEN_CMD_LINE_ARGS",
                        "MAVEN_PROJECTBASEDIR"));
        environment.put(
                "KHORA_JDK_DIRS",
                String.valueOf(Path.of(System.getProperty("java.home")).getParent()));
        environment.put("KHORA_BUILT", "1");
        // Short runs spend most of their time in the optimising compiler.
        environment.put("KHORA_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        environment.put("CHECKOUT", Checkout.ROOT.toString());
        environment.put(
                "MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dmaven.repo.local=" + mavenRepository());
        environment.put("PATH", Checkout.ROOT + File.pathSeparator + environment.get("PATH"));
        if (Prerequisites.findProgram("java").isPresent()) {
            environment.remove("JAVA_HOME");
        }
        Process process = builder.start();
        try {
            assertThat(process.waitFor(Duration.ofMinutes(5))).isTrue();
            assertThat(process.exitValue()).as(Files.readString(log)).isZero();
            return Files.readString(log);
        } finally {
            process.destroyForcibly();
        }
    }
}
