package khora.bench;

import static khora.bench.ForkedRuns.print;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import khora.api.layout.Layout;
import khora.engine.Engine;
import khora.engine.EngineBuilder;
import khora.plugins.layout.CostAdvisor;
import tools.jackson.databind.json.JsonMapper;

/**
 * Measures automatic repacking, and a new change filter, by running {@link SweepLookupGame} on the whole engine with the stock layout advisor.
 * Each run has its own JVM, because the cost of a repack depends on what the JIT has already compiled.
 */
final class RepackMeasurements {
    private static final List<String> RUNS = List.of(
            "phases_auto",
            "phases_fields",
            "phases_rows",
            "phases_short_auto",
            "phases_short_fields",
            "phases_short_rows",
            "repack_100k",
            "repack_1m",
            "filter_precompiled",
            "filter_recompiled");

    private static final int ENTITIES = 1_000_000;
    private static final int LONG_PHASE_FRAMES = 1200;
    private static final int SHORT_PHASE_FRAMES = 20;
    private static final int REPACKS = 20;

    /** Added to each frame until the repack begins. Without it, the gain can be too small for the world to bother. */
    private static final long HANDICAP_NANOS = 2_000_000;

    /** Long enough for a million rows to be copied and their loops compiled. */
    private static final int STRETCH_FRAMES = 70;

    private RepackMeasurements() {}

    static List<Result> run(Predicate<String> wanted, int rounds) throws IOException, InterruptedException {
        return ForkedRuns.measure(
                RepackMeasurements.class, RUNS.stream().filter(wanted).toList(), rounds);
    }

    /** Makes one run. Prints a line for each figure, and the layout events to standard error. */
    public static void main(String[] arguments) throws IOException, URISyntaxException {
        String run = arguments[0];

        Path folder = Files.createTempDirectory("khora-bench");
        Path advisor = folder.resolve("advisor.jar");
        Path events = folder.resolve("events.jsonl");
        try {
            Files.copy(
                    Path.of(CostAdvisor.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI()),
                    advisor);
            EngineBuilder builder =
                    Engine.builder().stockBundles(folder).events(events).simd(false);
            if (run.startsWith("phases_short")) {
                alternate(builder.layout(layoutOf(run)), SHORT_PHASE_FRAMES, 2 * LONG_PHASE_FRAMES);
            } else if (run.startsWith("phases")) {
                alternate(builder.layout(layoutOf(run)), LONG_PHASE_FRAMES, 4 * LONG_PHASE_FRAMES);
            } else if (run.startsWith("filter")) {
                addFilter(builder.set("layout.precompile=" + run.endsWith("precompiled")));
            } else {
                repack(builder, run.endsWith("1m") ? ENTITIES : ENTITIES / 10);
            }
            Files.readAllLines(events).stream()
                    .filter(line -> line.contains("layout.changed"))
                    .forEach(System.err::println);
        } finally {
            for (Path path : List.of(advisor, events, folder)) {
                Files.deleteIfExists(path);
            }
        }
    }

    /**
     * Runs unpaced frames, and prints their mean time, which includes every repack. With long phases it also prints the
     * settled cost of each pattern: the median over the second half of its last phase.
     */
    private static void alternate(EngineBuilder builder, int phaseFrames, int frames) {
        double[] millis = new double[frames];
        try (Engine engine = builder.game(new SweepLookupGame(ENTITIES, frame -> frame / phaseFrames % 2 == 1))
                .start()) {
            Arrays.setAll(millis, _ -> timeFrame(engine));
            print(
                    "_repacks",
                    JsonMapper.shared().readTree(engine.report()).get("repacks").asInt(),
                    "repacks");
        }
        print("", Arrays.stream(millis).sum() / frames, "ms");
        if (phaseFrames == LONG_PHASE_FRAMES) {
            print("_sweep", median(millis, frames - phaseFrames * 3 / 2, phaseFrames / 2), "ms");
            print("_lookup", median(millis, frames - phaseFrames / 2, phaseFrames / 2), "ms");
        }
    }

    private static Layout layoutOf(String run) {
        return Layout.valueOf(run.substring(run.lastIndexOf('_') + 1).toUpperCase(Locale.ROOT));
    }

    /**
     * Runs at 60 FPS, and changes the game's pattern whenever the world has repacked for the last one. It counts the frames
     * missed in the stretch that begins with each repack, and in the stretch after that.
     */
    private static void repack(EngineBuilder builder, int entities) {
        AtomicBoolean looksUp = new AtomicBoolean(true);
        SweepLookupGame game = new SweepLookupGame(entities, _ -> looksUp.get());
        builder.game(game).set("layout.payback=0").set("layout.dwell_frames=1");
        try (Engine engine = builder.start()) {
            PacedFrames frames = new PacedFrames(engine);
            DoubleSummaryStatistics withRepack = new DoubleSummaryStatistics();
            long[] missed = new long[2];
            for (int repack = 0; repack < REPACKS; repack++) {
                Map<String, Layout> before = engine.world().layouts();
                double millis = 0;
                game.handicapNanos = HANDICAP_NANOS;
                for (int frame = 0; engine.world().layouts().equals(before); frame++) {
                    millis = frames.next();
                    if (frame > LONG_PHASE_FRAMES) {
                        throw new IllegalStateException("The world did not repack from " + before);
                    }
                }
                game.handicapNanos = 0;
                for (int frame = 0; frame < 2 * STRETCH_FRAMES; frame++) {
                    missed[frame / STRETCH_FRAMES] += millis > SwarmRun.FRAME_MS ? 1 : 0;
                    withRepack.accept(frame < STRETCH_FRAMES ? millis : 0);
                    millis = frames.next();
                }
                looksUp.set(engine.world().layouts().containsValue(Layout.FIELDS));
            }
            print("_missed", (double) missed[0] / REPACKS, "frames");
            print("_missed_without", (double) missed[1] / REPACKS, "frames");
            print("_worst", withRepack.getMax(), "ms");
        }
    }

    /** Gives a component that is swept its first change filter, and prints what the frames around that take. */
    private static void addFilter(EngineBuilder builder) {
        try (Engine engine =
                builder.game(new SweepLookupGame(ENTITIES, _ -> false)).start()) {
            PacedFrames frames = new PacedFrames(engine);
            DoubleStream.generate(frames::next).limit(3 * STRETCH_FRAMES).forEach(_ -> {});
            double[] before =
                    DoubleStream.generate(frames::next).limit(STRETCH_FRAMES).toArray();
            var _ = engine.world().query().changed(LayoutWorkloads.Fat.class).build();
            double[] after =
                    DoubleStream.generate(frames::next).limit(STRETCH_FRAMES).toArray();
            print("_before", median(before, 0, STRETCH_FRAMES), "ms");
            print("_after", median(after, 0, STRETCH_FRAMES), "ms");
            print("_worst", Arrays.stream(after).max().orElseThrow(), "ms");
        }
    }

    private static double timeFrame(Engine engine) {
        long start = System.nanoTime();
        engine.step();
        if (engine.hasGameFailed()) {
            throw new IllegalStateException("A system failed");
        }
        return (System.nanoTime() - start) / 1e6;
    }

    private static double median(double[] values, int from, int count) {
        return Arrays.stream(values, from, from + count).sorted().toArray()[count / 2];
    }
}
