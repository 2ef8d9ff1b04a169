package khora.bench;

import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;
import khora.api.ecs.World;
import khora.ecs.Worlds;
import khora.scheduler.Scheduler;
import khora.simd.UniformGrid;

/** Builds the grid of a million points in the scheduler, as the swarm does, on one worker and on two, in turn with a sort on one. */
final class GridMeasurements {
    private static final int POINTS = 1_000_000;
    private static final int POINTS_PER_PUT = 10_000;
    private static final int PACK = 400;
    private static final float RADIUS = 6383;
    private static final int CELLS = 798;
    private static final int STEPS = 400;
    private static final int STEPS_PER_TURN = 20;

    private GridMeasurements() {}

    static List<Result> run(Predicate<String> wanted, int rounds) throws IOException, InterruptedException {
        return ForkedRuns.measure(
                GridMeasurements.class,
                Stream.of("grid_packs", "grid_shuffled").filter(wanted).toList(),
                rounds);
    }

    /** Makes one run. The points come in packs, as in the game, or each lies anywhere. */
    public static void main(String[] arguments) {
        int pack = arguments[0].equals("grid_packs") ? PACK : 1;
        SplittableRandom random = new SplittableRandom(1);
        float[] xs = new float[POINTS];
        float[] ys = new float[POINTS];
        for (int first = 0; first < POINTS; first += pack) {
            double distance = RADIUS * Math.sqrt(random.nextDouble());
            double angle = random.nextDouble(2 * Math.PI);
            for (int point = first; point < first + pack; point++) {
                xs[point] = (float) (distance * Math.cos(angle)) + random.nextFloat(120) - random.nextFloat(120);
                ys[point] = (float) (distance * Math.sin(angle)) + random.nextFloat(120) - random.nextFloat(120);
            }
        }
        try (World first = Worlds.create();
                World second = Worlds.create();
                World third = Worlds.create();
                Scheduler one = building(first, 1, false, xs, ys);
                Scheduler two = building(second, 2, false, xs, ys);
                Scheduler sorting = building(third, 1, true, xs, ys)) {
            double[][] millis = Turns.time(STEPS, STEPS_PER_TURN, List.of(one::step, two::step, sorting::step));
            ForkedRuns.print("_1_worker", Turns.laterMedian(millis[0]), "ms");
            ForkedRuns.print("_2_workers", Turns.laterMedian(millis[1]), "ms");
            ForkedRuns.print("_sorted", Turns.laterMedian(millis[2]), "ms");
        }
    }

    private static Scheduler building(World world, int workers, boolean sorts, float[] xs, float[] ys) {
        Scheduler scheduler = Scheduler.builder(world)
                .workers(workers)
                .onFailure(failure -> {
                    throw failure;
                })
                .build();
        UniformGrid grid = new UniformGrid(-RADIUS, -RADIUS, 2 * RADIUS / CELLS, CELLS, CELLS);
        grid.resize(POINTS);
        int parts = grid.split(workers);
        scheduler.system("put").mutates(grid).runInParts(() -> POINTS / POINTS_PER_PUT, (_, _, part) -> {
            int start = part * POINTS_PER_PUT;
            grid.put(start, xs, ys, start, start + POINTS_PER_PUT);
        });
        if (sorts) {
            scheduler.system("sort").mutates(grid).runOnce((_, _) -> grid.sort());
        } else {
            scheduler.system("link").mutates(grid).runInParts(() -> parts, (_, _, part) -> grid.link(part));
        }
        return scheduler;
    }
}
