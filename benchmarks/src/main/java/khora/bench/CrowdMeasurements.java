package khora.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs the real swarm at its largest: a million enemies, and a quarter of a million all in view. */
final class CrowdMeasurements {
    /** These runs last up to a minute, so there are fewer of them. */
    private static final int MAX_ROUNDS = 3;

    private static final String CHEAPEST = SwarmRun.BARE + " --set agents.render.mode.manual=dots";

    private CrowdMeasurements() {}

    /** The installations, by contender, take turns. */
    static List<Result> run(Predicate<String> wanted, int rounds, Map<String, Path> installations)
            throws IOException, InterruptedException {
        Samples samples = new Samples();
        for (int round = 0; round < Math.min(rounds, MAX_ROUNDS); round++) {
            if (Stream.of("million_frame", "million_missed").anyMatch(wanted)) {
                for (Map.Entry<String, Path> each : installations.entrySet()) {
                    SwarmRun run = SwarmRun.launch(each.getValue(), "--entities 1000000 --seconds 60 " + CHEAPEST);
                    samples.add("million_frame", each.getKey(), run.median("work_ms", 20, 40), "ms");
                    samples.add("million_missed", each.getKey(), run.percentMissed(), "%");
                }
            }
            if (Stream.of("overview_visible", "overview_missed").anyMatch(wanted)) {
                SwarmRun run = SwarmRun.launch(SwarmRun.home(), "--entities 250000 --seconds 30 -- overview");
                samples.add(
                        "overview_visible",
                        "khora",
                        run.report().get("visibleSprites").asInt(),
                        "sprites");
                samples.add("overview_missed", "khora", run.percentMissed(), "%");
            }
            measureRenderer(wanted, samples, "render_sprites", "");
            measureRenderer(wanted, samples, "render_overview", " -- overview");
        }
        return samples.results();
    }

    private static void measureRenderer(Predicate<String> wanted, Samples samples, String name, String arguments)
            throws IOException, InterruptedException {
        for (int workers = 1; workers <= 2 && wanted.test(name); workers++) {
            SwarmRun run = SwarmRun.launch(
                    SwarmRun.home(),
                    "--entities 250000 --seconds 9 --set agents.render.mode.manual=sprites --workers " + workers + " "
                            + SwarmRun.BARE + arguments);
            samples.add(name, workers + "_workers", run.median("ms:render", 6, 9), "ms");
        }
    }
}
