package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SimulateIT {
    @TempDir
    Path folder;

    @BeforeEach
    void copyAScenario() throws IOException {
        Files.copy(Khora.CHECKOUT.resolve("examples/scenarios/pressure.toml"), folder.resolve("pressure.toml"));
    }

    @Test
    void twoRunsGiveTheSameBytesWhateverLiesInTheWorkingDirectory() throws Exception {
        Khora.Result first = Khora.run(folder, "simulate pressure.toml --report 1.json --csv 1.csv --plot 1.svg");
        Files.writeString(folder.resolve("khora.toml"), "not TOML");
        Files.copy(
                Khora.EXAMPLES.resolve("khora.half-rate.jar"),
                Files.createDirectory(folder.resolve("khora-plugins")).resolve("half.jar"));
        Khora.Result second = Khora.run(folder, "simulate pressure.toml --report 2.json --csv 2.csv --plot 2.svg");

        assertThat(first).isEqualTo(second);
        assertThat(first.out()).contains("missed frames", "quality vs. oracle", "switches per minute");
        for (String kind : List.of("json", "csv", "svg")) {
            assertThat(folder.resolve("1." + kind))
                    .isNotEmptyFile()
                    .hasSameBinaryContentAs(folder.resolve("2." + kind));
        }
        assertThat(Khora.json(folder.resolve("1.json")).get("events").findValuesAsString("subject"))
                .contains("khora.thermal", "khora.battery", "khora.memory-pressure");
    }

    @Test
    void pluginsAndSettingsTakePart() throws Exception {
        Files.copy(
                Khora.EXAMPLES.resolve("khora.half-rate.jar"),
                Files.createDirectory(folder.resolve("mine")).resolve("half.jar"));
        Files.writeString(
                folder.resolve("my.toml"),
                "agents.render.mode = { manual = 'low' }\nplugins.'khora.thermal'.critical_celsius = 80");
        Khora.report(folder, "simulate pressure.toml --plugins mine --config my.toml --csv out.csv");

        List<String[]> rows = Files.readAllLines(folder.resolve("out.csv")).stream()
                .skip(1)
                .map(row -> row.split(",", -1))
                .toList();
        assertThat(rows).extracting(row -> row[5]).containsOnly("low");
        assertThat(rows)
                .extracting(row -> Math.round(Double.parseDouble(row[2])))
                .containsOnly(33L, 50L);
    }

    @Test
    void aBadScenarioGetsOneLineAndStatusTwo() throws Exception {
        Files.writeString(folder.resolve("bad.toml"), "seconds = 1\nfsp = 30\n");

        assertThat(Khora.run(folder, "simulate bad.toml"))
                .isEqualTo(new Khora.Result(2, "", "khora: bad.toml, line 2: fsp is not known. Did you mean fps?\n"));
    }

    @Test
    void theDoctorGivesNullForWhatIsNotKnown() throws Exception {
        Path zone = Files.createDirectories(folder.resolve("sys/class/thermal/thermal_zone0"));
        Files.writeString(zone.resolve("type"), "x86_pkg_temp\n");
        Files.writeString(zone.resolve("temp"), "64000\n");
        JsonNode doctor = JsonMapper.shared()
                .readTree(Khora.run(folder, "doctor --json --sensor-root .").out());

        assertThat(doctor.get("javaHome").asString()).isNotBlank();
        assertThat(doctor.get("workers").asInt()).isPositive();
        assertThat(doctor.get("sensors").toString())
                .isEqualTo(
                        "{\"celsius\":64.0,\"batteryPercent\":null,\"onMains\":null,\"memoryLimitBytes\":null,\"memoryUsedBytes\":null,\"cpuLimit\":null}");
    }

    @Test
    void theSwarmReplaysToTheBitAndRefusesAnotherStartOrOtherAgents() throws Exception {
        String swarm = "run --headless --entities 2000 ";
        JsonNode recorded = Khora.report(
                folder,
                swarm
                        + "--seconds 2 --fps 45 --record run.trace --csv run.csv --plot run.svg --set plugins.khora.oshi-sensor.on_linux=true --events events.jsonl");
        JsonNode replayed = Khora.report(folder, swarm + "--unpaced --replay run.trace --workers 1");

        for (String figure : List.of("frames", "stateHash", "strategies")) {
            assertThat(replayed.get(figure)).isEqualTo(recorded.get(figure));
        }
        assertThat(Files.readAllLines(folder.resolve("run.csv")))
                .hasSize(recorded.get("frames").asInt() + 1)
                .first()
                .asString()
                .endsWith("multiplier,spacing,sparks,render");
        assertThat(folder.resolve("events.jsonl")).content().doesNotContain("its sensor is left out: it failed");

        Khora.Result reseeded = Khora.run(folder, swarm + "--replay run.trace --seed 2");
        assertThat(reseeded.status()).isEqualTo(2);
        assertThat(reseeded.err()).hasLineCount(1).contains("run.trace was recorded from another starting state");

        Files.writeString(
                folder.resolve("other.trace"),
                Files.readString(folder.resolve("run.trace")).replace("khora.render", "fancy.render"));
        assertThat(Khora.run(folder, swarm + "--replay other.trace").err())
                .contains("other.trace was recorded with another set of agents", "fancy.render");
    }
}
