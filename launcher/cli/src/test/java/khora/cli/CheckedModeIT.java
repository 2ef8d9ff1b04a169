package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CheckedModeIT {
    private static final String RUN = "run --headless --unpaced --simd off ";

    @TempDir
    Path folder;

    @Test
    @Tag("slow")
    void theSwarmWithFrostPassesTheChecksAndEndsInTheSameState() throws IOException {
        Files.copy(Checkout.EXAMPLES.resolve("khora.frost.jar"), folder.resolve("frost.jar"));
        String swarm = RUN + "--entities 300 --frames 130 --plugins ./ --set agents.frost.mode.manual=sparkling";

        JsonNode checked = KhoraInProcess.report(folder, swarm + " --checks");

        assertThat(checked.get("failedFrames").asInt()).isZero();
        assertThat(checked.get("strategies").propertyNames()).contains("frost", "render", "spacing", "sparks");
        assertThat(checked.get("stateHash"))
                .isEqualTo(KhoraInProcess.report(folder, swarm).get("stateHash"));
    }

    /** The handle comes from an agent's own world, so both worlds have to be checked. */
    @Test
    @Tag("slow")
    void aMisuseInALaunchedGameIsNamedAndFailsTheRun() throws Exception {
        UnrulyJars.writeTo(folder);

        CommandResult result = KhoraProcess.run(folder, RUN + "game.jar --frames 2 --checks -- agent misuse");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("of another world", "UnrulyGame");
    }
}
