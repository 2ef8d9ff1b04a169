package khora.dcc.arbitration;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Solves the multiple-choice knapsack exactly. It takes the agents in turn and keeps only the partial choices that no
 * other beats in both time and value, of which there are few.
 */
public final class Arbiter {
    private record Partial(
            Option total, int choice, @Nullable Partial before) {}

    private Arbiter() {}

    /** Returns the position of each agent's option in the most valuable choice that fits, if any does. */
    public static Optional<int[]> best(List<List<Option>> agents, double limitMillis) {
        List<Partial> frontier = List.of(new Partial(Option.NOTHING, -1, null));
        for (List<Option> options : agents) {
            frontier = extend(frontier, options, limitMillis);
        }
        if (frontier.isEmpty()) {
            return Optional.empty();
        }
        int[] choices = new int[agents.size()];
        Partial partial = frontier.getLast();
        for (int agent = choices.length - 1; agent >= 0 && partial != null; agent--) {
            choices[agent] = partial.choice();
            partial = partial.before();
        }
        return Optional.of(choices);
    }

    private static List<Partial> extend(List<Partial> frontier, List<Option> options, double limitMillis) {
        List<Partial> candidates = new ArrayList<>();
        for (Partial partial : frontier) {
            for (int choice = 0; choice < options.size(); choice++) {
                Option total = partial.total().plus(options.get(choice));
                if (total.millis() <= limitMillis) {
                    candidates.add(new Partial(total, choice, partial));
                }
            }
        }
        candidates.sort(Comparator.comparingDouble((Partial p) -> p.total().millis())
                .thenComparingDouble(p -> -p.total().value()));
        List<Partial> kept = new ArrayList<>();
        for (Partial candidate : candidates) {
            if (kept.isEmpty()
                    || candidate.total().value() > kept.getLast().total().value()) {
                kept.add(candidate);
            }
        }
        return kept;
    }
}
