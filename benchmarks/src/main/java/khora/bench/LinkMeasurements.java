package khora.bench;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Links;
import khora.api.ecs.Relation;
import khora.api.ecs.Template;
import khora.api.ecs.World;
import khora.ecs.Worlds;

/** Builds, walks and cascades 100,000 links and a million, in three shapes. Linear time shows as equal times for a link. */
final class LinkMeasurements {
    @Relation(onTargetDespawn = Relation.Policy.DESPAWN_SOURCE)
    @ComponentData
    record Needs(int weight) {}

    private static final int WARM_UPS = 3;

    private LinkMeasurements() {}

    static List<Result> run(Predicate<String> wanted, int rounds) throws IOException, InterruptedException {
        List<String> runs = Stream.of("chain", "star", "dense")
                .map(shape -> "links_" + shape)
                .filter(wanted)
                .toList();
        return ForkedRuns.measure(LinkMeasurements.class, runs, rounds);
    }

    public static void main(String[] arguments) {
        for (int i = 0; i < WARM_UPS; i++) {
            measure(arguments[0], 100_000, "");
        }
        measure(arguments[0], 100_000, "_100k");
        measure(arguments[0], 1_000_000, "_1m");
    }

    private static void measure(String shape, int links, String suffix) {
        // Entity 0 is at the root of every shape. In the dense one, each of the others needs all before it.
        int entities = shape.equals("links_dense") ? (int) Math.sqrt(2.0 * links) : links + 1;
        try (World world = Worlds.create()) {
            Template blank = world.template();
            long[] ids = IntStream.range(0, entities)
                    .mapToLong(_ -> world.spawn(blank))
                    .toArray();
            long start = System.nanoTime();
            int built = build(world, ids, shape);
            long afterBuild = System.nanoTime();
            long walked = walk(world.links(NeedsColumn.TYPE), ids);
            long afterWalk = System.nanoTime();
            world.despawn(ids[0]);
            long end = System.nanoTime();
            if (walked != 2L * built || world.entityCount() != 0) {
                throw new IllegalStateException(shape + " lost links or left entities");
            }
            if (!suffix.isEmpty()) {
                ForkedRuns.print("_build" + suffix, (double) (afterBuild - start) / built, "ns");
                ForkedRuns.print("_walk" + suffix, (double) (afterWalk - afterBuild) / built, "ns");
                ForkedRuns.print("_cascade" + suffix, (double) (end - afterWalk) / built, "ns");
            }
        }
    }

    private static int build(World world, long[] ids, String shape) {
        boolean chain = shape.equals("links_chain");
        boolean star = shape.equals("links_star");
        int built = 0;
        for (int source = 1; source < ids.length; source++) {
            for (int target = chain ? source - 1 : 0; target < (star ? 1 : source); target++, built++) {
                world.link(ids[source], ids[target], new Needs(1));
            }
        }
        return built;
    }

    private static long walk(Links<NeedsColumn> needs, long[] ids) {
        NeedsColumn values = needs.read();
        long sum = 0;
        for (long id : ids) {
            for (int link = needs.firstFrom(id); link != Links.NONE; link = needs.nextFrom(link)) {
                sum += values.weight(link);
            }
            for (int link = needs.firstTo(id); link != Links.NONE; link = needs.nextTo(link)) {
                sum += values.weight(link);
            }
        }
        return sum;
    }
}
