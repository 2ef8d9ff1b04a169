package khora.bench;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import khora.engine.Engine;

/** Measures what {@code layout.precompile} adds to the swarm's frame. Each engine has its own copy of the game's classes. */
final class PrecompileMeasurements {
    private static final int ENEMIES = 250_000;
    private static final int FRAMES = 1200;
    private static final int FRAMES_PER_TURN = 20;

    private PrecompileMeasurements() {}

    static List<Result> run(Predicate<String> wanted, int rounds) throws IOException, InterruptedException {
        return ForkedRuns.measure(
                PrecompileMeasurements.class,
                Stream.of("precompile").filter(wanted).toList(),
                rounds);
    }

    /** Makes one run. */
    public static void main(String[] arguments) {
        try (Engine without = swarm(false);
                Engine with = swarm(true)) {
            double[][] millis = Turns.time(FRAMES, FRAMES_PER_TURN, List.of(without::step, with::step));
            ForkedRuns.print("_frame_without", Turns.laterMedian(millis[0]), "ms");
            ForkedRuns.print("_frame_with", Turns.laterMedian(millis[1]), "ms");
        }
    }

    private static Engine swarm(boolean precompile) {
        return SwarmRun.cheapest(ENEMIES).set("layout.precompile=" + precompile).start();
    }
}
