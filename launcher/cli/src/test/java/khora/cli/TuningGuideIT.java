package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs the guide as it is written. It checks frame targets, which follow the battery and not the machine's speed. */
@Tag("slow")
class TuningGuideIT {
    @TempDir
    Path folder;

    @Test
    void theGuideLeadsFromACaptureToADeployedHeuristic() throws Exception {
        String printed = new UserShell(folder).run(TutorialScript.script(Checkout.ROOT.resolve("docs/tuning.md")));

        JsonNode report = JsonFiles.read(folder.resolve("smooth.json"));
        assertThat(report.get("failures")).isEmpty();
        assertThat(report.at("/baseline/meanTargetMs").asDouble()).isGreaterThan(17);
        assertThat(report.at("/candidate/meanTargetMs").asDouble()).isEqualTo(16.667);
        assertThat(printed).contains("Better: ", "Worse: ");

        assertThat(Files.readString(folder.resolve("shadow.jsonl")))
                .contains("it would limit relaxation to 1, keep ")
                .containsPattern("target.changed.*khora.battery");
        assertThat(Files.readAllLines(folder.resolve("live.csv")).getLast().split(",", -1)[2])
                .startsWith("16.6");
    }
}
