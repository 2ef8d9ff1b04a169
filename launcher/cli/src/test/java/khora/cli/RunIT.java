package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class RunIT {
    private static final String SMALL = "run --headless --unpaced --entities 5000 ";

    @TempDir
    Path folder;

    @Test
    void runsTheSwarmAndWritesWhatWasAskedFor() throws Exception {
        JsonNode report =
                Khora.report(folder, SMALL + "--frames 60 --workers 2 --screenshot swarm.png --events events.jsonl");

        assertThat(report.get("frames").asInt()).isEqualTo(60);
        assertThat(report.get("entities").asInt()).isGreaterThan(5000);
        assertThat(report.get("workers").asInt()).isEqualTo(2);
        assertThat(report.get("failedFrames").asInt()).isZero();
        assertThat(report.get("stateHash").asString()).matches("[0-9a-f]{16}");
        assertThat(report.at("/strategies/render").asString()).isIn("dots", "blocks", "sprites");
        assertThat(report.at("/layouts/Position").asString()).isEqualTo("fields");
        assertThat(report.get("plugins").findValuesAsString("state")).containsOnly("active");
        assertThat(report.get("plugins").findValuesAsString("name"))
                .contains(
                        "khora.thermal",
                        "khora.battery",
                        "khora.memory-pressure",
                        "khora.death-spiral",
                        "khora.render");

        BufferedImage image = ImageIO.read(folder.resolve("swarm.png").toFile());
        int[] pixels = image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
        assertThat(IntStream.of(pixels).distinct().count()).isGreaterThan(15);

        List<String> types = Files.readAllLines(folder.resolve("events.jsonl")).stream()
                .map(line -> JsonMapper.shared().readTree(line).get("type").asString())
                .toList();
        assertThat(types)
                .containsSubsequence("plugin.started", "engine.started")
                .endsWith("engine.stopped");
    }

    @Test
    void aDroppedHeuristicChangesTheTargetAndItsRemovalChangesItBack() throws Exception {
        try (Khora khora = Khora.start(
                folder, "run --headless --entities 1000 --sensor-root . --events events.jsonl --report run.json")) {
            khora.awaitEvent("strategy.changed", "render", 1);
            Path jar = Files.createDirectory(folder.resolve("khora-plugins")).resolve("half.jar");
            Files.copy(Khora.EXAMPLES.resolve("khora.half-rate.jar"), jar);
            JsonNode halved = khora.awaitEvent("target.changed", "khora.half-rate", 1);
            Files.delete(jar);
            JsonNode restored = khora.awaitEvent("target.changed", "khora.half-rate", 2);

            assertThat(halved.get("to").asDouble()).isEqualTo(33.333);
            assertThat(halved.get("reason").asString()).isEqualTo("half the frame rate is enough");
            assertThat(restored.get("to").asDouble()).isEqualTo(16.667);
            assertThat(khora.stop().status()).isZero();
        }
        JsonNode segments = Khora.json(folder.resolve("run.json")).get("segments");
        assertThat(segments.findValuesAsString("cause"))
                .containsExactly("the start", "plugin.started khora.half-rate", "plugin.stopped khora.half-rate");
    }

    @Test
    void aSaveLoadedInANewProcessGoesOnAsIfNothingHadHappened() throws Exception {
        JsonNode straight = Khora.report(folder, SMALL + "--frames 300");
        JsonNode half = Khora.report(folder, SMALL + "--frames 150 --save half.sav --workers 1");
        JsonNode resumed = Khora.report(folder, SMALL + "--frames 150 --load half.sav --simd off");

        assertThat(resumed.get("stateHash"))
                .isEqualTo(straight.get("stateHash"))
                .isNotEqualTo(half.get("stateHash"));
        assertThat(resumed.get("vectorBits").asInt()).isZero();
    }

    @Test
    void resumeStartsAfreshThenGoesOnAndSavesAsItRuns() throws Exception {
        JsonNode straight = Khora.report(folder, SMALL + "--frames 40");
        Khora.report(folder, SMALL + "--frames 20 --resume game.sav");
        assertThat(Khora.report(folder, SMALL + "--frames 20 --resume game.sav").get("stateHash"))
                .isEqualTo(straight.get("stateHash"));

        try (Khora _ = Khora.start(folder, "run --headless --entities 5000 --resume killed.sav --save-every 0.01")) {
            for (int look = 0; look < 3000 && !Files.exists(folder.resolve("killed.sav")); look++) {
                Thread.sleep(20);
            }
        }
        assertThat(Khora.report(folder, "run --headless --frames 1 --load killed.sav")
                        .get("entities")
                        .asInt())
                .isBetween(5000, 8000);
    }

    @Test
    void framesGoOnWhileStandardErrorIsBlocked() throws Exception {
        // Each repack logs a line, and nobody reads the pipe: together they are several times what it holds.
        String chatty = "run --headless --unpaced --entities 10 --frames 3000 --repack-every 1 --report run.json";
        try (Khora khora =
                Khora.start(folder, chatty, process -> process.redirectError(ProcessBuilder.Redirect.PIPE))) {
            assertThat(khora.await().status()).isZero();
        }
        JsonNode report = Khora.json(folder.resolve("run.json"));
        assertThat(report.get("frames").asInt()).isEqualTo(3000);
        assertThat(report.get("repacks").asInt()).isGreaterThan(3000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run --frams 3                 | Did you mean --frames
            run --frames -1               | '-1' is not a whole number from 1
            run --fps 59,94               | written with a decimal point
            run --simd maybe              | --simd
            run --report no/such/run.json | there is no folder
            run --headless missing.jar    | missing.jar cannot run as a game: there is no such file
            run --headless --load notes   | notes is not a Khora save
            run --headless --entities 99999999 | --entities can be at most
            run --save-every 5            | Add --save FILE or --resume FILE
            run --resume a --load b       | --resume stands for both
            walk                          | 'walk'
            """)
    void aMistakeGetsOneLineAndStatusTwo(String arguments, String words) throws Exception {
        Files.writeString(folder.resolve("notes"), "These are not the bytes of any save, however long they are.");
        Khora.Result result = Khora.run(folder, arguments);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(1).contains(words);
    }

    @Test
    void anOutputThatCannotBeWrittenFailsTheRunButNotTheOtherOutputs() throws Exception {
        assumeTrue(Files.exists(Path.of("/dev/full")), "there is no /dev/full");
        Khora.Result result = Khora.run(folder, SMALL + "--frames 2 --screenshot /dev/full --report run.json");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("/dev/full was not written");
        assertThat(folder.resolve("run.json")).isNotEmptyFile();
    }
}
