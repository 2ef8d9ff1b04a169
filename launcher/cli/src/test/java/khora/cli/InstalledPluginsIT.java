package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What {@code khora check} and {@code khora package} take from {@code ./khora-plugins}. */
@Tag("slow")
class InstalledPluginsIT extends InstallFixture {
    @BeforeEach
    void installRopesPhysicsAndAnother() throws IOException {
        publish("physics", "1.0.0");
        publish("ropes", "1.0.0", requires("physics", "1.0.0", "[1,2)"));
        publish("other", "1.0.0");
        add("org.demo:ropes:1.0.0 org.demo:other:1.0.0");
        Files.move(plugins(), folder.resolve("khora-plugins"));
    }

    private void writeGameThatRequiresRopes() throws IOException {
        UnrulyJars.writeTo(folder);
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("game.jar"))) {
            Path manifest = zip.getPath("META-INF/MANIFEST.MF");
            Files.writeString(manifest, Files.readString(manifest).strip() + "\nRequire-Bundle: org.demo.ropes\n");
        }
    }

    @Test
    void checkFindsWhatTheJarAndTheGameRequire() throws Exception {
        writeGameThatRequiresRopes();
        Files.write(folder.resolve("mod.jar"), bundle("mod", "1.0.0", requires("other", "1.0.0", "[1,2)")));

        CommandResult result = KhoraProcess.run(folder, "check mod.jar --game game.jar");

        assertThat(result.out()).as(result.err()).contains("would be loaded, as org.demo.mod 1.0.0");
    }

    @Test
    void checkOfAJarThatRequiresNothingDoesNotReadTheFolder() throws Exception {
        Files.writeString(folder.resolve("khora-plugins").resolve(LOCK), "unreadable");

        CommandResult result = KhoraProcess.run(folder, "check khora-plugins/physics-1.0.0.jar");

        assertThat(result.out()).contains("would be loaded, as org.demo.physics 1.0.0");
        assertThat(result.err()).doesNotContain(LOCK);
    }

    @Test
    void checkTakesANewerVersionOfAnInstalledPlugin() throws Exception {
        Files.write(folder.resolve("next.jar"), bundle("ropes", "1.1.0", requires("physics", "1.0.0", "[1,2)")));

        assertThat(KhoraProcess.run(folder, "check next.jar").out())
                .contains("would be loaded, as org.demo.ropes 1.1.0");
    }

    @Test
    void packageShipsTheLockEntriesOfTheRequiredJars() throws Exception {
        writeGameThatRequiresRopes();

        UserShell shell = new UserShell(folder);
        PackagedKhora.unpack(shell, "home");

        String listed = shell.run("""
                home/bin/khora package game.jar --out out
                mkdir player && tar -xzf out/game-*.tar.gz -C player
                player/*/bin/game plugin list""");

        assertThat(listed)
                .contains("org.demo:ropes:1.0.0", "org.demo:physics:1.0.0")
                .doesNotContain("by hand", "org.demo:other");
    }
}
