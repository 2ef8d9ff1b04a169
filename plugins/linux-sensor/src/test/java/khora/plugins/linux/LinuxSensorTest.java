package khora.plugins.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import khora.api.control.Metric;
import khora.api.control.Readings;
import khora.api.settings.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class LinuxSensorTest {
    @TempDir
    Path root;

    private final LinuxSensor sensor = new LinuxSensor();

    private record CollectedReadings(Path root, double seconds, Settings settings, Map<String, Double> values)
            implements Readings {
        @Override
        public void put(Metric metric, double value) {
            values.put(metric.name(), value);
        }
    }

    static Stream<Arguments> trees() {
        return JsonMapper.shared()
                .readTree(LinuxSensorTest.class.getResourceAsStream("/sensors.json"))
                .valueStream()
                .map(tree -> Arguments.argumentSet(tree.get("name").asString(), tree));
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text);
    }

    private Map<String, Double> read(double seconds) {
        CollectedReadings sheet = new CollectedReadings(root, seconds, Settings.DEFAULTS, new HashMap<>());
        sensor.read(sheet);
        return sheet.values();
    }

    @ParameterizedTest
    @MethodSource("trees")
    void readsEachTreeRightly(JsonNode tree) throws IOException {
        for (Map.Entry<String, JsonNode> file : tree.get("files").properties()) {
            write(file.getKey(), file.getValue().asString());
        }
        Map<String, Double> readings = read(0);

        tree.get("expect").properties().forEach(expected -> {
            JsonNode value = expected.getValue();
            if (value.isNull()) {
                assertThat(readings).doesNotContainKey(expected.getKey());
            } else {
                assertThat(readings.get(expected.getKey()))
                        .isCloseTo(value.isBoolean() ? (value.asBoolean() ? 1 : 0) : value.asDouble(), within(1e-9));
            }
        });
    }

    @Test
    void readsTheLimitsAndTheThrottledTimeOfVersionOne() throws IOException {
        write("proc/self/cgroup", "5:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n");
        write("sys/fs/cgroup/memory/memory.limit_in_bytes", "1000\n");
        write("sys/fs/cgroup/memory/memory.usage_in_bytes", "900\n");
        write("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 400\n");
        write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
        write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
        write("sys/fs/cgroup/cpu,cpuacct/cpu.stat", "throttled_time 1000000000\n");
        assertThat(read(0))
                .containsOnly(
                        entry("memoryLimitBytes", 1000.0),
                        entry("memoryUsedBytes", 500.0),
                        entry("memoryPressure", 0.5),
                        entry("cpuLimit", 0.5));

        write("sys/fs/cgroup/cpu,cpuacct/cpu.stat", "throttled_time 1500000000\n");
        assertThat(read(2)).containsEntry("cpuThrottled", 0.25);
    }

    private List<Double> throttlingAfter(int... counts) throws IOException {
        List<Double> reported = new ArrayList<>();
        for (int count : counts) {
            write("sys/devices/system/cpu/cpu3/thermal_throttle/package_throttle_count", count + "\n");
            reported.add(read(reported.size() * 0.5).get("thermalThrottling"));
        }
        return reported;
    }

    @Test
    void aHighThrottleCountOrABriefRiseIsNoThrottling() throws IOException {
        assertThat(throttlingAfter(900, 900, 950, 990, 990, 990, 990, 990, 990, 999))
                .containsOnly(0.0);
    }

    @Test
    void aThrottleCountThatKeepsRisingIsThrottlingUntilItRests() throws IOException {
        assertThat(throttlingAfter(0, 1, 2, 3, 3, 3, 3, 3, 3))
                .containsExactly(0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0);
    }

    @Test
    void readsTheThrottledTimeOfVersionTwo() throws IOException {
        write("proc/self/cgroup", "0::/\n");
        write("sys/fs/cgroup/cpu.max", "50000 100000\n");
        write("sys/fs/cgroup/cpu.stat", "throttled_usec 0\n");
        assertThat(read(0)).doesNotContainKey("cpuThrottled");

        write("sys/fs/cgroup/cpu.stat", "throttled_usec 250000\n");
        assertThat(read(0.5)).containsEntry("cpuThrottled", 0.5);
    }
}
