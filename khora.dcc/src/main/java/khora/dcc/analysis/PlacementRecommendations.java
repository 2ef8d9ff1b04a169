package khora.dcc.analysis;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import khora.api.layout.ComponentUsage;
import khora.api.layout.Placement;
import khora.api.layout.PlacementAdvice;
import khora.api.spi.Notice;

/**
 * Turns the advisors' opinions on placement into recommendations to the game's author. Only an edit of the record can
 * follow one, so each is announced once and stands until that edit, however the churn varies meanwhile. The DCC's
 * thread changes it, and any thread may read what stands.
 */
public final class PlacementRecommendations {
    /** The rounds in a row that must agree. A burst, such as the building of a level, can fall into two. */
    static final int ROUNDS_TO_AGREE = 3;

    /**
     * One advisor's opinion on one component.
     *
     * @param source the bundle that gave it
     */
    public record Recommendation(Placement placement, double speedUp, String reason, String source) {}

    private static final Comparator<Recommendation> BEST_FIRST = Comparator.<Recommendation>comparingDouble(
                    each -> -each.speedUp())
            .thenComparing(Recommendation::source)
            .thenComparing(Recommendation::reason);

    private final Consumer<Notice> notices;
    private final Map<String, Recommendation> bestOfRound = new HashMap<>();
    private Map<String, Integer> roundsInARow = Map.of();
    private volatile Map<String, Recommendation> standing = Map.of();

    PlacementRecommendations(Consumer<Notice> notices) {
        this.notices = notices;
    }

    /** Returns the recommendations that stand, by component. */
    public Map<String, Recommendation> standing() {
        return standing;
    }

    /** Takes an advisor's answer for the present round. */
    void offer(String component, PlacementAdvice advice, String source) {
        advice.placement()
                .map(placement -> new Recommendation(placement, advice.speedUp(), advice.reason(), source))
                .ifPresent(given ->
                        bestOfRound.merge(component, given, (a, b) -> BEST_FIRST.compare(a, b) <= 0 ? a : b));
    }

    void endRound(List<? extends ComponentUsage> usages) {
        Map<String, Integer> rounds = new HashMap<>();
        Map<String, Recommendation> next = new HashMap<>();
        for (ComponentUsage usage : usages) {
            Recommendation earlier = standing.get(usage.name());
            Recommendation best = bestOfRound.get(usage.name());
            if (earlier != null && earlier.placement() != usage.placement()) {
                next.put(usage.name(), earlier);
            } else if (best != null && best.placement() != usage.placement()) {
                int agreeing = roundsInARow.getOrDefault(usage.name(), 0) + 1;
                if (agreeing < ROUNDS_TO_AGREE) {
                    rounds.put(usage.name(), agreeing);
                } else {
                    next.put(usage.name(), best);
                    announce(usage, best);
                }
            }
        }
        bestOfRound.clear();
        roundsInARow = rounds;
        standing = Map.copyOf(next);
    }

    private void announce(ComponentUsage usage, Recommendation recommendation) {
        notices.accept(Notice.change(
                Notice.Type.LAYOUT_ADVISED,
                usage.name(),
                recommendation.reason() + ". To follow this, add placement = Placement." + recommendation.placement()
                        + " to its @ComponentData. That changes the order of rows, so the engine never does it",
                usage.placement().name().toLowerCase(Locale.ROOT),
                recommendation.placement().name().toLowerCase(Locale.ROOT),
                recommendation.source()));
    }
}
