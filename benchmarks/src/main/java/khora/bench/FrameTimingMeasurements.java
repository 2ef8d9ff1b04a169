package khora.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import khora.api.ecs.World;
import khora.api.schedule.Profiler;
import khora.api.spi.HostedWorld;
import khora.engine.Engine;
import khora.engine.frame.FrameStats;
import khora.engine.inspect.Pulse;
import khora.engine.timing.FrameHistory;
import khora.engine.timing.FrameMarks;
import khora.scheduler.Scheduler;

/**
 * Measures what it costs to keep each system's time, as a share of the swarm's frame. That is far less than two runs differ
 * by, so the work itself is timed: the swarm's scheduler is stepped by hand, and each frame is then put into a history as the
 * engine does it, with the caches as the frame has left them. The readings of the clock within the frame are added.
 */
final class FrameTimingMeasurements {
    private static final int FRAMES = 4000;

    /** Those around the posted work, the flows and the maintenance. Each fence has two more. */
    private static final int CLOCK_READINGS = 6;

    private FrameTimingMeasurements() {}

    static List<Result> run(Predicate<String> wanted, int rounds) throws IOException, InterruptedException {
        return ForkedRuns.measure(
                FrameTimingMeasurements.class,
                Stream.of("frame_timing").filter(wanted).toList(),
                rounds);
    }

    /** Makes one run. */
    public static void main(String[] arguments) {
        try (Engine engine = Engine.builder()
                .game(SwarmRun.home().resolve("examples/khora.swarm.jar"))
                .stockBundles(SwarmRun.home().resolve("bundles"))
                .set("agents.spacing.mode.manual=off")
                .set("agents.sparks.mode.manual=none")
                .set("agents.render.mode.manual=dots")
                .set("plugins.khora.death-spiral.enabled=false")
                .start()) {
            for (int frame = 0; frame < 100; frame++) {
                engine.step();
            }
            measure((Scheduler) engine.schedule(), engine.world());
        }
    }

    private static void measure(Scheduler scheduler, World world) {
        double clockMillis = (CLOCK_READINGS + 2 * fencesInAFrame(scheduler)) * millisPerClockReading();
        FrameHistory history = new FrameHistory(
                requireNonNull(((HostedWorld) world).scheduleState().control),
                new FrameMarks(() -> 0, () -> 0),
                agent -> agent);
        Pulse pulse = new Pulse();
        FrameStats stats = new FrameStats();
        double[] frameMillis = new double[FRAMES];
        double[] timingMillis = new double[FRAMES];
        for (int frame = 0; frame < FRAMES; frame++) {
            long start = System.nanoTime();
            history.frameStarted();
            pulse.frameStarted();
            stats.number = frame;
            stats.startNanos = System.nanoTime();
            scheduler.step();
            stats.workNanos = System.nanoTime() - stats.startNanos;
            history.frameEnded(stats);
            pulse.frameEnded(stats);
            timingMillis[frame] = (System.nanoTime() - start - stats.workNanos) / 1e6 + clockMillis;
            frameMillis[frame] = stats.workNanos / 1e6;
        }
        ForkedRuns.print("_cost", 1e3 * Turns.laterMedian(timingMillis), "us");
        ForkedRuns.print("_frame", Turns.laterMedian(frameMillis), "ms");
        ForkedRuns.print("_share", 100 * Turns.laterMedian(timingMillis) / Turns.laterMedian(frameMillis), "%");
    }

    private static int fencesInAFrame(Scheduler scheduler) {
        AtomicInteger fences = new AtomicInteger();
        scheduler.setProfiler(new Profiler() {
            @Override
            public void begin(int worker) {}

            @Override
            public void end(int worker, String system, int chunk) {
                fences.addAndGet(system.equals("(fence)") ? 1 : 0);
            }
        });
        scheduler.step();
        scheduler.setProfiler(null);
        return fences.get();
    }

    private static double millisPerClockReading() {
        int readings = 1_000_000;
        long start = System.nanoTime();
        long end = start;
        for (int i = 0; i < readings; i++) {
            end = System.nanoTime();
        }
        return (end - start) / 1e6 / readings;
    }
}
