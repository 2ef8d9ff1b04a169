package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulateIT {
    @TempDir
    Path folder;

    @BeforeEach
    void copyAScenario() throws IOException {
        Files.copy(Checkout.ROOT.resolve("examples/scenarios/pressure.toml"), folder.resolve("pressure.toml"));
    }

    @Test
    @Tag("slow")
    void twoRunsGiveTheSameBytesWhateverLiesInTheWorkingDirectory() throws Exception {
        CommandResult first =
                KhoraInProcess.run(folder, "simulate ./pressure.toml --report ./1.json --csv ./1.csv --plot ./1.svg");
        Files.writeString(folder.resolve("khora.toml"), "not TOML");
        Files.copy(
                Checkout.EXAMPLES.resolve("khora.half-rate.jar"),
                Files.createDirectory(folder.resolve("khora-plugins")).resolve("half.jar"));
        CommandResult second =
                KhoraProcess.run(folder, "simulate pressure.toml --report 2.json --csv 2.csv --plot 2.svg");

        assertThat(first).isEqualTo(second);
        assertThat(first.out()).contains("missed frames", "quality vs. oracle", "switches per minute");
        for (String kind : List.of("json", "csv", "svg")) {
            assertThat(folder.resolve("1." + kind))
                    .isNotEmptyFile()
                    .hasSameBinaryContentAs(folder.resolve("2." + kind));
        }
        assertThat(JsonFiles.read(folder.resolve("1.json")).get("events").findValuesAsString("subject"))
                .contains("khora.thermal", "khora.battery", "khora.memory-pressure");
    }

    @Test
    void pluginsAndSettingsTakePart() throws Exception {
        Files.copy(
                Checkout.EXAMPLES.resolve("khora.half-rate.jar"),
                Files.createDirectory(folder.resolve("mine")).resolve("half.jar"));
        Files.writeString(
                folder.resolve("my.toml"),
                "agents.render.mode = { manual = 'low' }\nplugins.'khora.thermal'.critical_celsius = 80");
        KhoraInProcess.report(folder, "simulate ./pressure.toml --plugins ./mine --config ./my.toml --csv ./out.csv");

        List<String[]> rows = Files.readAllLines(folder.resolve("out.csv")).stream()
                .skip(1)
                .map(row -> row.split(",", -1))
                .toList();
        assertThat(rows).extracting(row -> row[5]).containsOnly("low");
        assertThat(rows)
                .extracting(row -> Math.round(Double.parseDouble(row[2])))
                .containsOnly(33L, 50L);
    }
}
