package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The platformer as a player gets it. */
@Tag("slow")
class PlatformerIT {
    private static final Path JAR = Checkout.EXAMPLES.resolve("platformer.jar");
    private static final String PLUGINS = " --plugins " + Checkout.INSTALLATION.resolve("optional");

    @TempDir
    Path folder;

    /** Has a process start the packaged game, on a machine whose fontconfig knows no font. */
    private void packaged(ProcessBuilder process) {
        process.command()
                .set(
                        0,
                        folder.resolve("lantern-" + Checkout.VERSION + "/bin/lantern")
                                .toString());
        process.environment()
                .putAll(Map.of(
                        "XDG_DATA_HOME",
                        folder.toString(),
                        "FONTCONFIG_FILE",
                        folder.resolve("none.conf").toString(),
                        "ALSOFT_CONF",
                        folder.resolve("alsoft.conf").toString()));
        process.environment().remove("JAVA_HOME");
        KhoraProcess.optimise(process);
    }

    @Test
    void thePackagedGameIsPlayedToTheEndOfALevelAndReplaysHeadless() throws Throwable {
        assertThat(KhoraProcess.run(folder, "package " + JAR + PLUGINS + " --name lantern")
                        .status())
                .isZero();
        Path unpacked = Files.createDirectory(folder.resolve("lantern-" + Checkout.VERSION));
        try (Stream<Path> files = Files.list(folder)) {
            Path archive = files.filter(file -> file.toString().endsWith(".tar.gz"))
                    .findFirst()
                    .orElseThrow();
            assertThat(new ProcessBuilder(
                                    "tar", "xf", archive.toString(), "--strip-components=1", "-C", unpacked.toString())
                            .start()
                            .waitFor())
                    .isZero();
        }
        Files.writeString(
                folder.resolve("alsoft.conf"), "drivers = wave\n[wave]\nfile = " + folder.resolve("card.wav"));
        Path autosave = folder.resolve("khora/khora.examples.platformer/progress.sav");

        try (XServer x = new XServer();
                KhoraProcess game = KhoraProcess.start(
                        folder,
                        "--record run.trace --report run.json --screenshot "
                                + Checkout.INSTALLATION.resolveSibling("platformer.png"),
                        process -> {
                            packaged(process);
                            x.show(process);
                        })) {
            String window = x.user("search --sync --onlyvisible --name Lantern");
            x.user("windowfocus --sync " + window + " sleep 1 key Return keydown Right");
            for (int jump = 0; jump < 200 && !Files.exists(autosave); jump++) {
                x.user("keydown space sleep 0.35 keyup space sleep 0.1");
                if (jump >= 30 && jump % 10 == 0) {
                    // The hero may have jumped over the door.
                    x.user("keyup Right keydown Left sleep 1.5 keyup Left keydown Right");
                }
            }
            x.user("keyup Right sleep 1");
            x.askToClose(Long.parseLong(window));
            CommandResult result = game.await();
            assertThat(result.status()).as(result.err()).isZero();
            assertThat(result.err()).doesNotContain("Exception", "no sound device");
        }

        assertThat(autosave).as("the save that the second level begins with").exists();
        byte[] heard = Files.readAllBytes(folder.resolve("card.wav"));
        assertThat(IntStream.range(0, heard.length).filter(i -> heard[i] != 0).count())
                .isGreaterThan(heard.length / 2);
        try (KhoraProcess replay = KhoraProcess.start(
                folder, "--headless --unpaced --replay run.trace --report replay.json", this::packaged)) {
            assertThat(replay.await().status()).isZero();
        }
        assertThat(JsonFiles.read(folder.resolve("replay.json")).get("stateHash"))
                .isEqualTo(JsonFiles.read(folder.resolve("run.json")).get("stateHash"));
    }

    @Test
    void withoutASoundDeviceItSaysSoInOneLine() throws Exception {
        try (XServer x = new XServer();
                KhoraProcess game = KhoraProcess.start(folder, "run " + JAR + PLUGINS + " --seconds 3", process -> {
                    x.show(process);
                    process.environment().put("ALSOFT_DRIVERS", "none");
                })) {
            CommandResult result = game.await();

            assertThat(result.status()).isZero();
            assertThat(result.err().lines().filter(line -> line.matches("(?i).*(sound|alsa|alsoft).*")))
                    .singleElement()
                    .asString()
                    .contains("There is no sound device");
        }
    }

    @Test
    void withADamagedSoundFontAndMapItGoesOn() throws Exception {
        List<String> damaged = List.of("sound/title.ogg", "text/lantern.ttf", "levels/meadow.tmx");
        try (FileSystem jar = FileSystems.newFileSystem(Files.copy(JAR, folder.resolve("game.jar")))) {
            for (String name : damaged) {
                Path file = jar.getPath("khora/examples/platformer", name);
                Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 200));
            }
        }

        CommandResult result =
                KhoraProcess.run(folder, "run game.jar" + PLUGINS + " --headless --frames 5 --audio-out a.wav");

        assertThat(result.status()).isZero();
        assertThat(result.err()).contains(damaged);
    }
}
