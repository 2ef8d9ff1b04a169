package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SensorsIT {
    @TempDir
    Path folder;

    @Test
    @Tag("slow")
    void theDoctorGivesNullForWhatIsNotKnown() throws Exception {
        Path zone = Files.createDirectories(folder.resolve("sys/class/thermal/thermal_zone0"));
        Files.writeString(zone.resolve("type"), "x86_pkg_temp\n");
        Files.writeString(zone.resolve("temp"), "64000\n");
        JsonNode doctor = JsonMapper.shared()
                .readTree(KhoraProcess.run(folder, "doctor --json --sensor-root .")
                        .out());

        assertThat(doctor.get("javaHome").asString()).isNotBlank();
        assertThat(doctor.get("workers").asInt()).isPositive();
        assertThat(doctor.get("sensors").toString())
                .isEqualTo(
                        "{\"celsius\":64.0,\"batteryPercent\":null,\"onMains\":null,\"memoryLimitBytes\":null,\"memoryUsedBytes\":null,\"cpuLimit\":null}");
    }

    @Test
    @Tag("slow")
    void aProcessorAtItsStatedLimitHalvesTheRateOfARealRun() throws Exception {
        Path monitor = Files.createDirectories(folder.resolve("sys/class/hwmon/hwmon0"));
        Files.writeString(monitor.resolve("name"), "coretemp\n");
        Files.writeString(monitor.resolve("temp1_input"), "80000\n");
        Files.writeString(monitor.resolve("temp1_crit"), "80000\n");

        try (KhoraProcess khora =
                KhoraProcess.start(folder, "run --headless --entities 10 --sensor-root . --events events.jsonl")) {
            assertThat(khora.awaitEvent("target.changed", "khora.thermal", 1)
                            .get("to")
                            .asDouble())
                    .isEqualTo(33.333);
        }
    }

    /** OSHI's native code has to load inside its bundle, under the launcher's JVM options. */
    @Test
    @Tag("slow")
    void theSensorForOtherSystemsRunsInTheLauncher() throws Exception {
        JsonNode report = KhoraProcess.report(
                folder,
                "run --headless --entities 10 --seconds 2 --set plugins.khora.oshi-sensor.on_linux=true --events events.jsonl");

        assertThat(report.get("plugins"))
                .filteredOn(plugin -> plugin.get("name").asString().equals("khora.oshi-sensor"))
                .extracting(plugin -> plugin.get("state").asString())
                .containsExactly("active");
        assertThat(folder.resolve("events.jsonl")).content().doesNotContain("its sensor is left out: it failed");
    }
}
