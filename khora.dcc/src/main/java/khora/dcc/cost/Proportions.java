package khora.dcc.cost;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;

/**
 * What an agent's strategies have cost beside each other, as a factor on the proportion of their quotes. It is observed
 * at each switch, when the load is most likely the same for both, and so stays true as the load changes.
 *
 * <p>An observation can be spoilt by cold code, or by a load that came or went at that moment. So there are two answers:
 * the likely factor, and the lowest that is still plausible, which a few more tries settle.
 */
final class Proportions {
    /** A try observes twice, going there and coming back, so the third try leaves no doubt. */
    private static final int KEPT = 5;

    /** For each strategy, the factors of those that it has been switched with, oldest first. */
    private final Map<String, Map<String, List<Double>>> factors = new HashMap<>();

    void add(String from, String to) {
        for (List<Double> history : List.of(history(from, to), history(to, from))) {
            history.add(1.0);
            if (history.size() > KEPT) {
                history.removeFirst();
            }
        }
    }

    /** Sets the observation that was added last, which improves as more frames come in. */
    void amend(String from, String to, double factor) {
        history(from, to).set(history(from, to).size() - 1, factor);
        history(to, from).set(history(to, from).size() - 1, 1 / factor);
    }

    private List<Double> history(String from, String to) {
        return factors.computeIfAbsent(from, _ -> new TreeMap<>()).computeIfAbsent(to, _ -> new ArrayList<>());
    }

    /** Returns the factor of each strategy that a chain of switches links to one, by the shortest chain. */
    Map<String, Double> seenFrom(String origin, boolean hopeful) {
        Map<String, Double> found = new HashMap<>(Map.of(origin, 1.0));
        Queue<String> frontier = new ArrayDeque<>(List.of(origin));
        for (String from; (from = frontier.poll()) != null; ) {
            double base = requireNonNull(found.get(from));
            factors.getOrDefault(from, Map.of()).forEach((to, history) -> {
                if (found.putIfAbsent(to, base * (hopeful ? lowest(history) : likely(history))) == null) {
                    frontier.add(to);
                }
            });
        }
        return found;
    }

    private static double likely(List<Double> history) {
        List<Double> sorted = history.stream().sorted().toList();
        return Math.sqrt(sorted.get(sorted.size() / 2) * sorted.get((sorted.size() - 1) / 2));
    }

    /** The quotes themselves are plausible until the history is full. */
    private static double lowest(List<Double> history) {
        return Math.min(Collections.min(history), history.size() < KEPT ? 1 : Double.POSITIVE_INFINITY);
    }
}
