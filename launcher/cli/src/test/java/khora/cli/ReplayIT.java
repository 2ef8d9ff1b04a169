package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** One run of the swarm is recorded in real time, and each test uses its files. */
@Tag("slow")
class ReplayIT {
    private static final String SWARM = "run --headless --simd off --entities 2000 --plugins ./plugins ";

    @TempDir
    static Path folder;

    private static JsonNode recorded;

    @BeforeAll
    static void record() throws IOException {
        // This plugin's agent creates a singleton as it joins, which is before the first frame.
        Files.copy(
                Checkout.EXAMPLES.resolve("khora.frost.jar"),
                Files.createDirectory(folder.resolve("plugins")).resolve("frost.jar"));
        recorded = KhoraInProcess.report(
                folder, SWARM + "--seconds 1 --fps 45 --record ./run.trace --csv ./run.csv --plot ./run.svg");
    }

    @Test
    void theSwarmReplaysToTheBit() {
        JsonNode replayed = KhoraInProcess.report(folder, SWARM + "--unpaced --replay ./run.trace --workers 1");

        for (String figure : List.of("frames", "stateHash", "strategies")) {
            assertThat(replayed.get(figure)).isEqualTo(recorded.get(figure));
        }
    }

    @Test
    void theCsvHasARowForEachFrameAndAColumnForEachAgent() throws IOException {
        assertThat(Files.readAllLines(folder.resolve("run.csv")))
                .hasSize(recorded.get("frames").asInt() + 1)
                .first()
                .asString()
                .contains(
                        "multiplier,spacing,sparks,audio,frost,render,ms:spacing,ms:sparks,ms:audio,ms:frost,ms:render");
    }

    @Test
    void anotherStartIsRefused() {
        CommandResult reseeded = KhoraInProcess.run(folder, SWARM + "--replay ./run.trace --seed 2");

        assertThat(reseeded.status()).isEqualTo(2);
        assertThat(reseeded.err()).hasLineCount(1).contains("run.trace was recorded from another starting state");
    }

    @Test
    void otherAgentsAreRefused() throws IOException {
        Files.writeString(
                folder.resolve("other.trace"),
                Files.readString(folder.resolve("run.trace")).replace("khora.render", "fancy.render"));

        assertThat(KhoraInProcess.run(folder, SWARM + "--replay ./other.trace").err())
                .contains("other.trace was recorded with another set of agents", "fancy.render");
    }
}
