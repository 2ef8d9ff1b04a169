package khora.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import khora.api.render.DrawList;
import khora.engine.Engine;

/**
 * Replaces the frost plugin repeatedly while the swarm runs at 60 FPS, and measures the latency and the missed frames.
 */
final class PluginSwapMeasurements {
    private static final int SWAPS_TO_WARM = 3;
    private static final int FRAMES_PER_SWAP = 45;

    private final Path home = Path.of(System.getProperty("khora.home", ""));
    private final List<Double> latencies = new ArrayList<>();
    private int missedInSwaps;
    private int missedOtherwise;

    private PluginSwapMeasurements() {}

    static List<Result> run(int thousands, boolean quick) throws IOException {
        PluginSwapMeasurements measurement = new PluginSwapMeasurements();
        int swaps = quick ? 5 : 20;
        String size = "_" + thousands + "k";
        Path folder = Files.createTempDirectory("khora-bench-");
        try (Engine engine = Engine.builder()
                .game(measurement.home.resolve("examples/khora.swarm.jar"))
                .stockBundles(measurement.home.resolve("bundles"))
                .plugins(folder)
                .entities(thousands * 1000)
                .start()) {
            for (int swap = -SWAPS_TO_WARM; swap < swaps; swap++) {
                measurement.swap(engine, folder.resolve("frost.jar"), swap);
            }
        } finally {
            Files.deleteIfExists(folder.resolve("frost.jar"));
            Files.delete(folder);
        }
        return List.of(
                Result.of("plugin_drop_to_effect" + size, "khora", measurement.latencies, "ms"),
                new Result(
                        "plugin_missed_per_swap" + size,
                        "khora",
                        (double) measurement.missedInSwaps / swaps,
                        0,
                        "frames"),
                new Result(
                        "plugin_missed_without_swap" + size,
                        "khora",
                        (double) measurement.missedOtherwise / swaps,
                        0,
                        "frames"));
    }

    /**
     * Measures one swap. The plugin's draw list is the last one, so the swap has taken effect when that list is
     * replaced.
     */
    private void swap(Engine engine, Path jar, int version) throws IOException {
        byte[] commented = withComment(Files.readAllBytes(home.resolve("examples/khora.frost.jar")), version);
        PacedFrames frames = new PacedFrames(engine);
        int quiet = 0;
        for (int frame = 0; frame < FRAMES_PER_SWAP; frame++) {
            quiet += runPaced(frames);
        }
        List<DrawList> lists = engine.world().views(DrawList.class);
        DrawList before = lists.getLast();
        Files.write(jar, commented);
        long dropped = System.nanoTime();
        double latency = Double.NaN;
        int missed = 0;
        for (int frame = 0; frame < FRAMES_PER_SWAP || Double.isNaN(latency); frame++) {
            missed += runPaced(frames);
            latency =
                    Double.isNaN(latency) && lists.getLast() != before ? (System.nanoTime() - dropped) / 1e6 : latency;
            if (frame > 100 * FRAMES_PER_SWAP) {
                throw new IllegalStateException("The dropped jar took no effect");
            }
        }
        if (version >= 0) {
            latencies.add(latency);
            missedInSwaps += missed;
            missedOtherwise += quiet;
        }
    }

    /** Adds a one-byte zip comment, which changes the jar's digest, so the engine sees a new version. */
    static byte[] withComment(byte[] jar, int version) {
        byte[] commented = Arrays.copyOf(jar, jar.length + 1);
        commented[jar.length - 2] = 1;
        commented[jar.length] = (byte) version;
        return commented;
    }

    /** Runs one paced frame. Returns 1 if it missed its deadline, and otherwise 0. */
    private static int runPaced(PacedFrames frames) {
        return frames.next() > SwarmRun.FRAME_MS ? 1 : 0;
    }
}
