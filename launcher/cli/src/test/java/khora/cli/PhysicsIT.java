package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The physics example as two strangers would build it: outside the checkout, with Khora from an unpacked archive. */
@Tag("slow")
class PhysicsIT {
    private static final String PLUGIN = "khora.examples.physics";
    private static final String SOURCES = "src/main/java/khora/examples/";
    private static final String WITH_ARCHIVE = "PATH=\"$PWD/home/bin:$PATH\"\n";
    private static final String PUBLISH =
            "mvn -q -f physics deploy \"-DaltDeploymentRepository=mine::file:$PWD/published\" -Dmaven.install.skip\n";

    /** Goes into the game. It writes down what the components say, and where rays meet the library's own bodies. */
    private static final String WITNESS = """
            package khora.examples.topple;

            import java.nio.file.*;
            import java.util.*;
            import khora.api.game.GameContext;
            import khora.examples.physics.*;

            final class Witness {
                static void write(GameContext game, String name) {
                    var world = game.world();
                    List<String> bodies = new ArrayList<>(List.of(world.singleton(Environment.class).toString()));
                    world.query().with(Pose.class).build().forEach(block -> {
                        for (int row = block.start(); row < block.end(); row++) {
                            bodies.add(block.entity(row) + " " + world.components(block.entity(row)));
                        }
                    });
                    List<String> skyline = new ArrayList<>();
                    for (float x = -1.27f; x < 14; x += 0.5f) {
                        var hit = game.service(RayCaster.class).cast(x, -50, x, 5);
                        skyline.add("" + hit.map(RayCaster.Hit::y).orElse(Float.NaN));
                    }
                    try {
                        Files.write(Path.of(name + ".bodies"), bodies);
                        Files.write(Path.of(name + ".skyline"), skyline);
                    } catch (java.io.IOException e) {
                        throw new java.io.UncheckedIOException(e);
                    }
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void thePluginIsPublishedInstalledUsedUpgradedLiveSavedAndLoaded() throws Exception {
        UserShell shell = new UserShell(folder);
        scaffold(shell);
        shell.run(WITH_ARCHIVE + PUBLISH + """
                mvn -q -f topple package
                khora plugin add khora.examples:physics:1.0.0 --repository "file:$PWD/published"
                """);
        addATimeScaleToThePlugin();
        shell.run(PUBLISH);

        try (KhoraProcess game = startGame("--seconds 80 --events events.jsonl --save topple.save")) {
            game.awaitLog("(Watching)");
            shell.run(WITH_ARCHIVE + "khora plugin update");
            assertThat(game.awaitEvent("plugin.started", PLUGIN, 2).toString()).contains("1.1.0");
            CommandResult result = game.stop();
            assertThat(result.status()).as(result.err()).isZero();
        }
        List<String> savedBodies = lines("ended.bodies");
        List<String> savedSkyline = lines("ended.skyline");
        try (KhoraProcess game = startGame("--frames 10 --load topple.save")) {
            CommandResult result = game.await();
            assertThat(result.status()).as(result.err()).isZero();
        }

        assertThat(savedBodies.getFirst()).contains("timeScale=0.5");
        assertThat(lines("loaded.bodies")).hasSizeGreaterThan(10).isEqualTo(savedBodies);
        assertThat(lines("loaded.skyline"))
                .doesNotContain("NaN")
                .zipSatisfy(
                        savedSkyline,
                        (loaded, saved) ->
                                assertThat(Float.parseFloat(loaded)).isCloseTo(Float.parseFloat(saved), within(0.01f)));
    }

    @Test
    void theBuiltGamePlaysByItselfAndReplays() {
        String run = "run %1$s/topple.jar --plugins %1$s/physics --headless --unpaced --set render.enabled=false"
                .formatted(Checkout.EXAMPLES);
        int atTheStart = KhoraInProcess.report(folder, run + " --frames 1")
                .get("entities")
                .asInt();

        JsonNode recorded = KhoraInProcess.report(folder, run + " --frames 400 --checks --record ./run.trace");
        JsonNode replayed = KhoraInProcess.report(folder, run + " --replay ./run.trace");

        assertThat(recorded.get("entities").asInt()).as("the pieces left").isLessThan(atTheStart);
        assertThat(replayed.get("stateHash")).isEqualTo(recorded.get("stateHash"));
    }

    private void scaffold(UserShell shell) throws Exception {
        PackagedKhora.unpack(shell, "home");
        shell.run("""
                home/bin/khora new agent physics && rm -r physics/src/*
                home/bin/khora new game topple && rm -r topple/src/*
                cp -R "$CHECKOUT/examples/physics/agent/src/main" physics/src
                cp -R "$CHECKOUT/examples/physics/game/src/main" topple/src
                """);
        ScaffoldedProject physics = new ScaffoldedProject(folder.resolve("physics"));
        physics.edit("pom.xml", "<groupId>physics<", "<groupId>khora.examples<");
        physics.depend("compile", "org.dyn4j:dyn4j:6.0.0");
        ScaffoldedProject topple = new ScaffoldedProject(folder.resolve("topple"));
        topple.depend("provided", "khora.examples:physics:1.0.0");
        topple.edit(
                "pom.xml",
                "</repositories>",
                "<repository><id>published</id><url>file:${basedir}/../published</url></repository></repositories>");
        topple.write(SOURCES + "topple/Witness.java", WITNESS);
        topple.edit(SOURCES + "topple/Topple.java", "game.addAgent(new Debris());", """
                    game.addAgent(new Debris());
                    world.onRestore(() -> Witness.write(game, "loaded"));
                """);
        topple.edit(SOURCES + "topple/Topple.java", "private static void pausePhysics(", """
                public void tearDown(GameContext game) { Witness.write(game, "ended"); }
                private static void pausePhysics(""");
    }

    /** A new world has a scale of 1, so one of 0.5 shows that the running game's own environment took the default. */
    private void addATimeScaleToThePlugin() throws IOException {
        ScaffoldedProject physics = new ScaffoldedProject(folder.resolve("physics"));
        String environment = SOURCES + "physics/Environment.java";
        physics.edit("pom.xml", "<version>1.0.0<", "<version>1.1.0<");
        physics.edit(
                environment, "boolean paused)", "boolean paused, @khora.api.ecs.Default(\"0.5\") float timeScale)");
        physics.edit(environment, "false);", "false, 1);");
        physics.edit(environment, "on);", "on, timeScale);");
        physics.edit(SOURCES + "physics/internal/Mirror.java", "seconds / ", "environment.timeScale() * seconds / ");
    }

    private KhoraProcess startGame(String options) throws IOException {
        return KhoraProcess.start(
                folder,
                "run topple/target/topple.jar --headless --set render.enabled=false " + options,
                process -> process.command()
                        .set(0, folder.resolve("home/bin/khora").toString()));
    }

    private List<String> lines(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file));
    }
}
