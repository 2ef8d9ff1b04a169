package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class ResourceFailureIT {
    private static final String RUN = "run --headless --sensor-root . --simd off --entities ";

    @TempDir
    Path folder;

    private List<Path> unfinishedSaves() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches("\\.khora-\\d+-.*\\.tmp"))
                    .toList();
        }
    }

    /**
     * Stops the process at a moment when it has a save half written. A stopped process cannot finish the save between
     * the look at the folder and the kill.
     */
    private void stopDuringASave(KhoraProcess khora) throws Exception {
        UserShell shell = new UserShell(folder);
        for (long deadline = System.nanoTime() + Duration.ofSeconds(90).toNanos(); ; Thread.sleep(1)) {
            assertThat(deadline - System.nanoTime()).as("a save is under way").isPositive();
            if (!unfinishedSaves().isEmpty()) {
                shell.run("kill -STOP %1$d; while grep -qs '^State:.[RSD]' /proc/%1$d/task/*/status; do :; done"
                        .formatted(khora.pid()));
                if (!unfinishedSaves().isEmpty()) {
                    return;
                }
                shell.run("kill -CONT " + khora.pid());
            }
        }
    }

    @Test
    void aKillDuringASaveLeavesThePreviousOneAndItsRemainsAreClearedLater() throws Exception {
        try (KhoraProcess khora = KhoraProcess.start(folder, RUN + "200000 --resume game.save --save-every 0.001")) {
            khora.awaitFile("game.save");
            stopDuringASave(khora);
            assertThat(khora.kill().status()).isEqualTo(128 + 9);
        }
        assertThat(unfinishedSaves()).hasSize(1);
        Files.setLastModifiedTime(unfinishedSaves().getFirst(), FileTime.fromMillis(0));

        assertThat(KhoraProcess.report(folder, RUN + "1 --frames 1 --resume game.save")
                        .get("entities")
                        .asInt())
                .isGreaterThan(200_000);
        assertThat(unfinishedSaves()).isEmpty();
    }

    /** A limit on the size of files fails a write half-way, as a full disk does, and needs no rights. */
    @Test
    void aSaveThatFindsNoRoomLeavesThePreviousOneAndIsToldOnce() throws Exception {
        assertThat(KhoraProcess.run(folder, RUN + "10 --frames 1 --save game.save")
                        .status())
                .isZero();
        byte[] previous = Files.readAllBytes(folder.resolve("game.save"));

        String printed = new UserShell(folder)
                .run("ulimit -f 8000; khora " + RUN
                        + "300000 --frames 60 --save game.save --save-every 0.001 || echo status $?");

        assertThat(printed).contains("khora: game.save was not saved", "status 1");
        assertThat(printed.lines().filter(line -> line.contains("alert khora: game.save") && !line.contains("times)")))
                .hasSize(1);
        assertThat(folder.resolve("game.save")).hasBinaryContent(previous);
        assertThat(unfinishedSaves()).isEmpty();
    }

    @Test
    void aFullDiskUnderTheTraceAndTheEventsDoesNotStopTheGame() throws Exception {
        Prerequisites.devFull();
        CommandResult result = KhoraProcess.run(
                folder, RUN + "10 --frames 40 --record /dev/full --events /dev/full --report report.json");

        assertThat(JsonFiles.read(folder.resolve("report.json")).get("frames").asInt())
                .isEqualTo(40);
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("/dev/full was not written in full: No space left on device");
    }

    @ParameterizedTest
    @ValueSource(ints = {1_000_000, 20_000_000})
    void runningOutOfHeapInAFrameOrBeforeSaysHowToRaiseIt(int entities) throws Exception {
        try (KhoraProcess khora = KhoraProcess.start(
                folder,
                RUN + entities + " --frames 100 --workers 4",
                process -> process.environment().put("KHORA_JAVA_OPTS", "-Xmx80m"))) {
            CommandResult result = khora.await();

            assertThat(result.status()).isEqualTo(1);
            assertThat(result.err())
                    .contains("out of memory", "KHORA_JAVA_OPTS=-Xmx160m")
                    .doesNotContain("\tat ");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"tr", "de"})
    void filesFromNotepadReadTheSameInAnyLocale(String language) throws Exception {
        Files.writeString(
                folder.resolve("khora.toml"),
                (char) 0xFEFF
                        + "# Größe, café\r\n[log]\r\nlevel = \"INFO\"\r\n[layout]\r\nbandit = \"SLIDING\"\r\n[engine]\r\nfps = 62.5\r\n[agents.sparks]\r\nmode = \"LEARNING\"\r\n",
                StandardCharsets.UTF_16LE);
        Files.writeString(
                folder.resolve("layouts.toml"),
                (char) 0xFEFF
                        + "khora_layouts = 1\r\n[components]\r\n\"swarm.Vitals\" = { layout = \"SPLIT\", hot = [\"flash\"] }\r\n");
        String arguments = RUN
                + "500 --frames 20 --layout-profile layouts.toml --csv frames.csv --set agents.spacing.mode.manual=fine";
        JsonNode english = KhoraProcess.report(folder, arguments);

        try (KhoraProcess khora = KhoraProcess.start(
                folder,
                arguments + " --report local.json",
                process -> process.environment().put("KHORA_JAVA_OPTS", "-Duser.language=" + language))) {
            assertThat(khora.await().status()).isZero();
        }

        JsonNode local = JsonFiles.read(folder.resolve("local.json"));
        assertThat(local.get("stateHash")).isEqualTo(english.get("stateHash"));
        assertThat(local.get("plugins")).isEqualTo(english.get("plugins"));
        assertThat(local.at("/layouts/Vitals").asString()).isEqualTo("split");
        assertThat(Files.readAllLines(folder.resolve("frames.csv")).get(1).split(",", -1))
                .hasSize(Files.readAllLines(folder.resolve("frames.csv"))
                        .getFirst()
                        .split(",", -1)
                        .length)
                .satisfies(cells -> assertThat(Double.valueOf(cells[2])).isEqualTo(16));
    }
}
