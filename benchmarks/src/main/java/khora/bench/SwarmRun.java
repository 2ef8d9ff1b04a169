package khora.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import khora.engine.Engine;
import khora.engine.EngineBuilder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * One headless run of the swarm through the real launcher.
 *
 * @param launchMs the time from the launch to frame 0
 * @param csv the header, and then a row for each frame
 */
record SwarmRun(double launchMs, List<List<String>> csv, JsonNode report) {
    static final double FRAME_MS = 1e3 / 60;

    /** Pins the swarm's own agents to the strategies that do nothing. */
    static final String BARE = "--set agents.spacing.mode.manual=off --set agents.sparks.mode.manual=none";

    /** Returns a builder for the swarm in this JVM, with every agent at its cheapest strategy. */
    static EngineBuilder cheapest(int enemies) {
        return Engine.builder()
                .game(home().resolve("examples/khora.swarm.jar"))
                .stockBundles(home().resolve("bundles"))
                .entities(enemies)
                .set("agents.render.mode.manual=dots")
                .set("agents.spacing.mode.manual=off")
                .set("agents.sparks.mode.manual=none");
    }

    /** Returns the installation that is being measured. */
    static Path home() {
        return Path.of(System.getProperty("khora.home", ""));
    }

    static SwarmRun launch(Path home, String options) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("khora-bench-");
        Path csv = folder.resolve("frames.csv");
        Path events = folder.resolve("events.jsonl");
        Path report = folder.resolve("run.json");
        try {
            List<String> command = new ArrayList<>(
                    List.of("bash", home.toAbsolutePath().resolve("bin/khora").toString()));
            command.addAll(List.of(
                    ("run --headless --csv frames.csv --events events.jsonl --report run.json --set log.level=error "
                                    + options)
                            .strip()
                            .split(" +", -1)));
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT);
            builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
            Instant launched = Instant.now();
            if (builder.start().waitFor() != 0) {
                throw new IOException("The swarm failed with " + options);
            }
            String started = Files.readAllLines(events).stream()
                    .filter(line -> line.contains("engine.started"))
                    .findFirst()
                    .orElseThrow();
            Instant firstFrame = Instant.parse(
                    JsonMapper.shared().readTree(started).get("time").asString());
            return new SwarmRun(
                    (double) Duration.between(launched, firstFrame).toMillis(),
                    Files.readAllLines(csv).stream()
                            .map(row -> List.of(row.split(",", -1)))
                            .toList(),
                    JsonMapper.shared().readTree(report));
        } finally {
            for (Path path : List.of(csv, events, report, folder)) {
                Files.deleteIfExists(path);
            }
        }
    }

    double[] column(String name) {
        int column = csv.getFirst().indexOf(name);
        return csv.stream()
                .skip(1)
                .map(row -> row.get(column))
                .mapToDouble(cell -> cell.isEmpty() ? 0 : Double.parseDouble(cell))
                .toArray();
    }

    /** Returns the median of a column over the frames that began between two moments. */
    double median(String name, double fromSecond, double toSecond) {
        double[] seconds = column("t_s");
        double[] values = column(name);
        double[] sorted = IntStream.range(0, values.length)
                .filter(frame -> seconds[frame] >= fromSecond && seconds[frame] < toSecond)
                .mapToDouble(frame -> values[frame])
                .sorted()
                .toArray();
        return sorted[sorted.length / 2];
    }

    /** Returns how many frames took longer than a 60th of a second, the first ones included. */
    long missed() {
        return Arrays.stream(column("work_ms")).filter(ms -> ms > FRAME_MS).count();
    }

    double percentMissed() {
        return 100.0 * (double) missed() / (csv.size() - 1);
    }
}
