package khora.examples.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class ServerIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "--module-path target/lib --module khora.examples.server/, false",
        "--module-path target/lib --module khora.examples.server/, true",
        "--class-path target/lib/* , false",
        "--class-path target/lib/* , true"
    })
    void roomsTakeInputFromAnotherThreadAndKeepApart(String path, boolean withPlugin) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--sun-misc-unsafe-memory-access=deny"));
        command.addAll(List.of((path + (path.endsWith("/") ? "" : " ") + Server.class.getName()).split(" ", -1)));
        if (withPlugin) {
            command.add("../half-rate/target");
        }
        Path log = folder.resolve("log");
        Process server = new ProcessBuilder(command).redirectError(log.toFile()).start();
        try (BufferedReader answers = server.inputReader()) {
            try (PrintWriter requests = new PrintWriter(server.outputWriter(), true)) {
                // The answer shows that the first frame has begun, so that step 0 has none of the wishes.
                requests.println("hall");
                assertThat(answers.readLine()).as(Files.readString(log)).isEqualTo("hall: ");
                requests.println("hall ann 3 -2\nhall bob 1 1\ngarden ann -1 0\nattic");
                assertThat(answers.readLine())
                        .as(Files.readString(log))
                        .contains("The rooms are [hall, garden, cellar]");
                do {
                    requests.println("hall");
                } while (!answers.readLine().equals("hall: ann 3,-2; bob 1,1"));
                requests.println("hall undo 9999\nhall");
                assertThat(answers.readLine()).isEqualTo("hall is back at step 0");
                assertThat(answers.readLine()).isEqualTo("hall: ");
                requests.println("garden\ncellar");
            }
            assertThat(answers.lines()).containsExactlyInAnyOrder("garden: ann -1,0", "cellar: ");
            assertThat(server.waitFor()).isZero();
        } finally {
            server.destroyForcibly();
        }
        assertThat(Files.readAllLines(log))
                .filteredOn(line -> line.contains("plugin.started khora.half-rate"))
                .hasSize(withPlugin ? 3 : 0);
    }

    @Test
    void theEngineBringsNeitherLwjglNorPicocli() {
        assertThat(Path.of("target/lib").toFile().list())
                .anyMatch(jar -> jar.startsWith("khora-engine"))
                .noneMatch(jar -> jar.contains("lwjgl") || jar.contains("picocli"));
    }
}
