package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class PackagingIT {
    private static final String SWARM = " run --headless --entities 2000 --frames 30 --report ";

    @TempDir
    Path folder;

    @Test
    void theArchiveNeedsNoJavaToRunTheSwarmAndToShipTheTutorialsGame() throws Exception {
        UserShell shell = new UserShell(folder);
        Files.writeString(
                folder.resolve("tutorial.sh"), TutorialScript.script(Checkout.ROOT.resolve("docs/tutorial.md")));
        PackagedKhora.unpack(shell, "my tools/khora home");
        String printed = shell.run("""
                chmod -R a-w 'my tools' && touch unpacked
                bare() { env -i PATH=/nowhere HOME="$PWD/home" "$@"; }
                khora='my tools/khora home/bin/khora'
                bare "$khora" %1$s installed.json
                khora %1$s checkout.json
                bare "$khora" run 'my tools/khora home/examples/platformer.jar' --plugins 'my tools/khora home/optional' --headless --frames 3
                (PATH="$PWD/my tools/khora home/bin:$PATH" && . ./tutorial.sh)
                bare "$khora" new agent helper
                bare "$khora" new game watched --plugin night-watch/target/night-watch.jar
                mvn -q -f watched package -DskipTests
                (cd 'my tools/khora home' && ls README.md examples/frost/src/main/java examples/tilemap/src && test ! -e examples/frost/target)
                bare "$khora" package watched/target/watched.jar --out out
                tar -tzf out/watched-*.tar.gz | grep plugins/night-watch.jar
                echo 'agents.render.mode.manual = "blocks"' > shipped.toml
                bare "$khora" package orchard/target/orchard.jar --out out --name trees --plugins khora-plugins --config shipped.toml
                test -z "$(find 'my tools' -newer unpacked)"
                chmod -R u+w 'my tools'
                mkdir 'a player' && tar -xzf out/trees-*.tar.gz -C 'a player'
                bare 'a player'/*/bin/trees --headless --frames 5 --checks --report game.json
                examples='my tools/khora home/examples'
                mkdir -p repo/demo/calm/1 mods && cp "$examples/khora.half-rate.jar" repo/demo/calm/1/calm-1.jar
                cp "$examples/khora.quiet-hours.jar" mods
                echo '<settings><localRepository>local</localRepository><offline>true</offline></settings>' > settings.xml
                bare 'a player'/*/bin/trees plugin add demo:calm:1 --repository file:repo --maven-settings settings.xml
                bare 'a player'/*/bin/trees check mods/khora.quiet-hours.jar
                bare 'a player'/*/bin/trees --headless --frames 5 --plugins mods --report modded.json
                """.formatted(SWARM));

        assertThat(JsonFiles.read(folder.resolve("installed.json")).get("stateHash"))
                .isEqualTo(JsonFiles.read(folder.resolve("checkout.json")).get("stateHash"));
        JsonNode game = JsonFiles.read(folder.resolve("game.json"));
        assertThat(game.get("entities").asInt()).isEqualTo(16);
        assertThat(JsonFiles.read(folder.resolve("halves.json")).get("stateHash"))
                .isEqualTo(JsonFiles.read(folder.resolve("whole.json")).get("stateHash"));
        assertThat(printed).contains("target.changed nightwatch.night-watch from 16.7 ms to 50.0 ms: it is night");
        assertThat(printed)
                .as("the projects' tests see none of the runtime's own modules")
                .doesNotContain("multiple SLF4J providers");
        assertThat(game.at("/strategies/render").asString()).isEqualTo("blocks");
        assertThat(game.get("plugins").toString()).contains("night-watch").doesNotContain("rejected");
        assertThat(folder.resolve("home/.local/share/khora"))
                .isDirectoryRecursivelyContaining("glob:**/*orchard/costs.toml");
        assertThat(printed).contains("Added demo:calm:1", "khora.quiet-hours.jar would be loaded");
        assertThat(JsonFiles.read(folder.resolve("modded.json")).get("plugins").toString())
                .contains("night-watch", "khora.half-rate", "khora.quiet-hours")
                .doesNotContain("rejected");
        assertThat(shell.run("cd 'my tools/khora home' && runtime/bin/java --list-modules && ls repository/khora/*/*"))
                .contains(
                        "java.se@",
                        "khora-api-" + Checkout.VERSION + "-sources.jar",
                        "khora-engine-" + Checkout.VERSION + "-javadoc.jar",
                        "khora-bom-" + Checkout.VERSION + ".pom");
        try (XServer x = new XServer()) {
            ProcessBuilder windowed = new ProcessBuilder(
                            folder + "/my tools/khora home/bin/khora", "run", "--entities", "10", "--frames", "3")
                    .directory(folder.toFile())
                    .redirectErrorStream(true);
            x.show(windowed);
            Process process = windowed.start();
            assertThat(process.inputReader().readAllAsString())
                    .contains("Watching")
                    .doesNotContain("no display");
            assertThat(process.waitFor()).isZero();
        }
    }
}
