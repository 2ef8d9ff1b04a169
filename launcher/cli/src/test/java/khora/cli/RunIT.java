package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class RunIT {
    private static final String SMALL = "run --headless --unpaced --entities 5000 ";

    /** The JVM of the quick tests has no optimising compiler, without which vector kernels crawl. */
    private static final String SCALAR = SMALL + "--simd off ";

    @TempDir
    Path folder;

    @Test
    void runsTheSwarmAndWritesWhatWasAskedFor() throws Exception {
        JsonNode report = KhoraProcess.report(
                folder, SMALL + "--frames 60 --workers 2 --screenshot swarm.png --events events.jsonl");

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
        try (KhoraProcess khora = KhoraProcess.start(
                folder,
                "run --headless --simd off --entities 1000 --sensor-root . --events events.jsonl --report run.json")) {
            khora.awaitEvent("strategy.changed", "render", 1);
            Path jar = Files.createDirectory(folder.resolve("khora-plugins")).resolve("half.jar");
            Files.copy(Checkout.EXAMPLES.resolve("khora.half-rate.jar"), jar);
            JsonNode halved = khora.awaitEvent("target.changed", "khora.half-rate", 1);
            Files.delete(jar);
            JsonNode restored = khora.awaitEvent("target.changed", "khora.half-rate", 2);

            assertThat(halved.get("to").asDouble()).isEqualTo(33.333);
            assertThat(halved.get("reason").asString()).isEqualTo("half the frame rate is enough");
            assertThat(restored.get("to").asDouble()).isEqualTo(16.667);
            assertThat(khora.stop().status()).isZero();
        }
        JsonNode segments = JsonFiles.read(folder.resolve("run.json")).get("segments");
        assertThat(segments.findValuesAsString("cause"))
                .containsExactly("the start", "plugin.started khora.half-rate", "plugin.stopped khora.half-rate");
    }

    @Test
    @Tag("slow")
    void aSaveLoadedInANewProcessGoesOnAsIfNothingHadHappened() throws Exception {
        JsonNode straight = KhoraInProcess.report(folder, SCALAR + "--frames 120");
        JsonNode half = KhoraInProcess.report(folder, SCALAR + "--frames 60 --save ./half.sav --workers 1");
        JsonNode resumed = KhoraProcess.report(folder, SMALL + "--frames 60 --load half.sav");

        assertThat(resumed.get("stateHash"))
                .isEqualTo(straight.get("stateHash"))
                .isNotEqualTo(half.get("stateHash"));
    }

    @Test
    void withSimdOffTheScalarKernelsRun() {
        assertThat(KhoraInProcess.report(folder, SCALAR + "--frames 1")
                        .get("vectorBits")
                        .asInt())
                .isZero();
    }

    @Test
    @Tag("slow")
    void resumeStartsAfreshAndThenGoesOn() {
        JsonNode straight = KhoraInProcess.report(folder, SCALAR + "--frames 40");
        KhoraInProcess.report(folder, SCALAR + "--frames 20 --resume ./game.sav");
        JsonNode resumed = KhoraInProcess.report(folder, SCALAR + "--frames 20 --resume ./game.sav");

        assertThat(resumed.get("stateHash")).isEqualTo(straight.get("stateHash"));
    }

    @Test
    @Tag("slow")
    void aKilledRunLeavesTheSaveThatItMadeAsItRan() throws Exception {
        try (KhoraProcess khora = KhoraProcess.start(
                folder, "run --headless --simd off --entities 5000 --resume killed.sav --save-every 0.01")) {
            khora.awaitFile("killed.sav");
            khora.kill();
        }
        JsonNode loaded = KhoraInProcess.report(folder, "run --headless --simd off --frames 1 --load ./killed.sav");

        assertThat(loaded.get("entities").asInt()).isBetween(5000, 8000);
    }

    @Test
    @Tag("slow")
    void framesGoOnWhileStandardErrorIsBlocked() throws Exception {
        // Each repack logs a line, and nobody reads the pipe: together they are several times what it holds.
        String chatty = "run --headless --unpaced --entities 10 --frames 3000 --repack-every 1 --report run.json";
        try (KhoraProcess khora =
                KhoraProcess.start(folder, chatty, process -> process.redirectError(ProcessBuilder.Redirect.PIPE))) {
            assertThat(khora.await().status()).isZero();
        }
        JsonNode report = JsonFiles.read(folder.resolve("run.json"));
        assertThat(report.get("frames").asInt()).isEqualTo(3000);
        assertThat(report.get("repacks").asInt()).isGreaterThan(3000);
    }

    @Test
    void theProcessExitsWithTheCommandsStatusAfterItsMessage() throws Exception {
        CommandResult result = KhoraProcess.run(folder, "run --frams 3");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(1).contains("Did you mean --frames");
    }

    @Test
    void anOutputThatCannotBeWrittenFailsTheRunButNotTheOtherOutputs() throws Exception {
        Prerequisites.devFull();
        CommandResult result =
                KhoraInProcess.run(folder, SCALAR + "--frames 2 --screenshot /dev/full --report ./run.json");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("/dev/full was not written");
        assertThat(folder.resolve("run.json")).isNotEmptyFile();
    }
}
