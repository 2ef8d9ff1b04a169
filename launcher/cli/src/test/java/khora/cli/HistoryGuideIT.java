package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the page as it is written. */
@Tag("slow")
class HistoryGuideIT {
    @TempDir
    Path folder;

    @Test
    void eachCommandComesCloserToTheMistakeAndTheJumpIsSeenAgain() throws Exception {
        String printed = new UserShell(folder).run(TutorialScript.script(Checkout.ROOT.resolve("docs/history.md")));

        assertThat(printed)
                .doesNotContain("Exception")
                .containsSubsequence(
                        "the replay parted from a.trace between step 60 (frame 59) and step 120 (frame 119)",
                        "status 1",
                        "entity 0v1  Wind.gust: ",
                        "status 1",
                        "in step 100, the system \"blow\" of the game is the first whose output differs: entity 0v1, Wind.gust was ",
                        "status 1",
                        "step 31 is the first that the new code changes: Ball.height, Ball.speed");
    }
}
