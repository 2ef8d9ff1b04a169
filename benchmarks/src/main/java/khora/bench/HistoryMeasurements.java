package khora.bench;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.inspect.TimeControl;
import khora.api.layout.Layout;
import khora.api.schedule.Resimulator;
import khora.engine.Engine;
import khora.scheduler.Scheduler;

/** Measures what a history adds to the swarm's frame, how long going to a step takes, and what a rollback adds to its steps. */
final class HistoryMeasurements {
    private static final int ENEMIES = 50_000;

    /** A minute, so that the second half is one in which the history is full. */
    private static final int FRAMES = 3600;

    private static final int FRAMES_PER_TURN = 30;
    private static final int SEEKS = 200;
    private static final int MOVERS = 100_000;
    private static final int ROLLBACK_STEPS = 8;
    private static final int ROLLBACKS = 4000;

    private HistoryMeasurements() {}

    static List<Result> run(Predicate<String> wanted, int rounds) throws IOException, InterruptedException {
        return ForkedRuns.measure(
                HistoryMeasurements.class,
                Stream.of("history", "rollback").filter(wanted).toList(),
                rounds);
    }

    /** Makes one run. */
    public static void main(String[] arguments) {
        if (arguments[0].equals("history")) {
            history();
        } else {
            rollback();
        }
    }

    /** Keyframes come in some frames only, so it compares means. */
    private static void history() {
        try (Engine plain = swarm(false);
                Engine kept = swarm(true)) {
            double[][] millis = Turns.time(FRAMES, FRAMES_PER_TURN, List.of(plain::step, kept::step));
            ForkedRuns.print("_frame_without", laterMean(millis[0]), "ms");
            ForkedRuns.print("_frame_with", laterMean(millis[1]), "ms");
            TimeControl.Status status = kept.time().status();
            ForkedRuns.print("_kept", (status.lastKept() - status.firstKept()) / 60.0, "s");
            ForkedRuns.print(
                    "_slowest_seek",
                    new SplittableRandom(1)
                            .longs(SEEKS, status.firstKept(), status.lastKept())
                            .mapToDouble(step -> seek(kept, step))
                            .max()
                            .orElseThrow(),
                    "ms");
        }
    }

    private static double laterMean(double[] millis) {
        return Arrays.stream(millis, millis.length / 2, millis.length).average().orElseThrow();
    }

    private static double seek(Engine engine, long step) {
        long start = System.nanoTime();
        CompletableFuture<Long> reached = engine.time().goTo(step);
        engine.step();
        if (reached.join() != step) {
            throw new IllegalStateException("Step " + step + " was not reached");
        }
        return (System.nanoTime() - start) / 1e6;
    }

    /** The strategies are the cheapest, beside which the history weighs most. */
    private static Engine swarm(boolean history) {
        return SwarmRun.cheapest(ENEMIES).layout(Layout.FIELDS).history(history).start();
    }

    private static void rollback() {
        World world = new MoveWorld().spawn(MOVERS).world;
        try (Scheduler scheduler = Scheduler.builder(world).build()) {
            scheduler
                    .system("move")
                    .writes(MoveWorld.Position.class)
                    .reads(MoveWorld.Velocity.class)
                    .parallel()
                    .run((_, block) -> MoveWorld.move(block));
            Resimulator resimulator = scheduler.resimulator();
            Snapshot before = world.snapshot();
            double[][] millis = new double[2][ROLLBACKS];
            for (int run = 0; run < ROLLBACKS; run++) {
                world.snapshot(before);
                long start = System.nanoTime();
                for (int step = 0; step < ROLLBACK_STEPS; step++) {
                    scheduler.step();
                }
                long middle = System.nanoTime();
                resimulator.runFrom(before);
                millis[0][run] = (middle - start) / 1e6;
                millis[1][run] = (System.nanoTime() - middle) / 1e6;
            }
            ForkedRuns.print("_steps_alone", Turns.laterMedian(millis[0]), "ms");
            ForkedRuns.print("_with_restore", Turns.laterMedian(millis[1]), "ms");
        }
    }
}
