package khora.bench;

import static khora.bench.SwarmRun.BARE;
import static khora.bench.SwarmRun.FRAME_MS;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the swarm through the real launcher, to measure its start-up time and the largest size that holds 60 FPS. */
final class LaunchMeasurements {
    /** The frame rate counts as steady from the first run of this many frames in which none is missed. */
    private static final int STEADY_FRAMES = 60;

    private static final int SETTLING_FRAMES = 180;
    private static final int JUDGED_FRAMES = 600;
    private static final int SWEEP_STEP = 100_000;

    private LaunchMeasurements() {}

    /** The installations, by contender, take turns. */
    static List<Result> run(Predicate<String> wanted, int rounds, Map<String, Path> installations)
            throws IOException, InterruptedException {
        Samples samples = new Samples();
        for (int round = 0;
                round < rounds
                        && Stream.of("launch_first_frame", "launch_steady", "launch_missed")
                                .anyMatch(wanted);
                round++) {
            for (Map.Entry<String, Path> each : installations.entrySet()) {
                SwarmRun run = SwarmRun.launch(each.getValue(), "--entities 250000 --frames 300");
                double[] work = run.column("work_ms");
                int steady = IntStream.range(0, work.length - STEADY_FRAMES)
                        .filter(first -> Arrays.stream(work, first, first + STEADY_FRAMES)
                                .allMatch(ms -> ms <= FRAME_MS))
                        .findFirst()
                        .orElse(work.length - 1);
                samples.add("launch_first_frame", each.getKey(), run.launchMs() + work[0], "ms");
                samples.add("launch_steady", each.getKey(), run.launchMs() + 1e3 * run.column("t_s")[steady], "ms");
                samples.add("launch_missed", each.getKey(), (double) run.missed(), "frames");
            }
        }
        if (wanted.test("largest_swarm")) {
            samples.add("largest_swarm", "khora", largest(BARE + " --set render.enabled=false"), "entities");
        }
        if (wanted.test("largest_swarm_rendered")) {
            samples.add("largest_swarm_rendered", "khora", largest(""), "entities");
        }
        return samples.results();
    }

    /**
     * Finds the largest population whose 99th-percentile frame meets 60 FPS, by doubling and then bisecting. This is
     * the only figure for which higher is better.
     */
    private static int largest(String options) throws IOException, InterruptedException {
        int fits = 0;
        int fails = Integer.MAX_VALUE;
        while (fails - fits > 1) {
            int steps = fails == Integer.MAX_VALUE ? Math.max(5, 2 * fits) : (fits + fails) / 2;
            double[] work = SwarmRun.launch(
                            SwarmRun.home(),
                            "--entities " + steps * SWEEP_STEP + " --frames " + (SETTLING_FRAMES + JUDGED_FRAMES) + " "
                                    + options)
                    .column("work_ms");
            double[] sorted = Arrays.stream(work).skip(SETTLING_FRAMES).sorted().toArray();
            double p99 = sorted[JUDGED_FRAMES * 99 / 100 - 1];
            System.err.printf(
                    Locale.ROOT,
                    "%d entities: p50 %.1f ms, p99 %.1f ms%n",
                    steps * SWEEP_STEP,
                    sorted[JUDGED_FRAMES / 2],
                    p99);
            if (p99 <= FRAME_MS) {
                fits = steps;
            } else {
                fails = steps;
            }
        }
        return fits * SWEEP_STEP;
    }
}
