package khora.engine.timing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import khora.formats.json.Json;
import tools.jackson.core.JsonGenerator;

/** Where the time of one frame went. Systems that ran side by side can add up to more than the frame took. */
public record FrameCosts(FrameFigures figures, List<Cost> costs) {
    /** Stands for the bundle of the engine's own work. No bundle can have this name. */
    static final String ENGINE = "(engine)";

    private static final int MAX_NAMED_COSTS = 3;

    /** The causes name no more costs once these explain this share of the frame. */
    private static final double EXPLAINED_SHARE = 0.75;

    /** The time of one system, or of one kind of the engine's own work. */
    public record Cost(String name, String bundle, long nanos) {
        private boolean isOfEngine() {
            return bundle.equals(ENGINE);
        }
    }

    /** Adds the figures and the causes to the object that is being written. */
    public void writeSummary(JsonGenerator json) {
        figures.write(json);
        Json.strings(json, "causes", causes());
    }

    /** Adds all costs too. */
    public void write(JsonGenerator json) {
        writeSummary(json);
        List<Cost> all = costliestFirst();
        Json.objects(
                json, "systems", all.stream().filter(cost -> !cost.isOfEngine()).toList(), (cost, _) -> {
                    writeCost(cost, json);
                    json.writeStringProperty("bundle", cost.bundle());
                });
        Json.objects(json, "engine", all.stream().filter(Cost::isOfEngine).toList(), FrameCosts::writeCost);
    }

    private static void writeCost(Cost cost, JsonGenerator json) {
        json.writeStringProperty("name", cost.name());
        Json.number(json, "ms", cost.nanos() / 1e6, FrameFigures.DECIMALS);
    }

    /** Includes the time that nothing accounts for, such as waiting for a worker to wake. */
    private List<Cost> costliestFirst() {
        long rest = figures.workNanos() - costs.stream().mapToLong(Cost::nanos).sum();
        return Stream.concat(costs.stream(), rest > 0 ? Stream.of(new Cost("(other)", ENGINE, rest)) : Stream.of())
                .sorted(Comparator.comparingLong(Cost::nanos).reversed())
                .toList();
    }

    private List<String> causes() {
        List<String> causes = new ArrayList<>();
        long explainedNanos = 0;
        for (Cost cost : costliestFirst()) {
            if (causes.size() == MAX_NAMED_COSTS || explainedNanos >= EXPLAINED_SHARE * (double) figures.workNanos()) {
                break;
            }
            explainedNanos += cost.nanos();
            causes.add(String.format(
                    Locale.ROOT,
                    "%s of %s took %.1f ms",
                    cost.name(),
                    cost.isOfEngine() ? "the engine" : cost.bundle(),
                    cost.nanos() / 1e6));
        }
        if (figures.collections() > 0) {
            causes.add("garbage collection stopped the game for " + figures.collectionMillis() + " ms");
        }
        if (figures.repacks() > 0) {
            causes.add("a repack began");
        }
        if (figures.swaps() > 0) {
            causes.add("a plugin or the game was swapped");
        }
        return causes;
    }
}
