package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CaptureIT {
    private static final String SWARM = "run --headless --entities 2000 --frames 30 --capture ./swarm.toml";

    @TempDir
    Path folder;

    @Test
    void theSwarmsCaptureCanBeSimulatedAndIsNotOverwritten() {
        JsonNode real = KhoraInProcess.report(folder, SWARM + " --csv ./swarm.csv");
        CommandResult overwriting = KhoraInProcess.run(folder, "simulate ./swarm.toml --csv ./swarm.frames.csv");
        JsonNode simulated = KhoraInProcess.report(folder, "simulate ./swarm.toml");

        assertThat(folder.resolve("swarm.toml"))
                .content()
                .contains(
                        "frames = " + real.get("frames"),
                        "name = \"render\"",
                        "name = \"sparks\"",
                        "name = \"spacing\"");
        assertThat(simulated.get("meanQuality").asDouble()).isPositive();
        assertThat(overwriting.status()).isEqualTo(2);
        assertThat(overwriting.err()).contains("is also the file of the scenario's data");
    }

    @Test
    void anotherOutputCannotTakeTheDataFilesName() {
        CommandResult result = KhoraInProcess.run(folder, SWARM + " --csv ./swarm.frames.csv");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("is also the file of --capture's data");
    }
}
