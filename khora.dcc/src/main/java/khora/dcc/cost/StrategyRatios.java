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
 * Remembers how the costs of an agent's strategies compare. A factor is the measured ratio of two strategies' costs
 * divided by the ratio of their quotes, so 1 means that the quotes were right. It is observed at a switch, when both
 * strategies most likely face the same load, and therefore stays valid when the load changes.
 *
 * <p>Cold code, or a load that changes at that very moment, can distort an observation. So there are two answers: the
 * likely factor, which is the median, and the lowest plausible one. They converge after a few more switches.
 */
final class StrategyRatios {
    /**
     * The observations kept per pair. Trying a strategy and going back makes two, so the third try fills the history.
     */
    private static final int HISTORY_SIZE = 5;

    /** The observed factors by the strategy switched from and the strategy switched to, oldest first. */
    private final Map<String, Map<String, List<Double>>> factors = new HashMap<>();

    /** Starts an observation for a switch, with a factor of 1 until it is measured. */
    void add(String from, String to) {
        for (List<Double> history : List.of(history(from, to), history(to, from))) {
            history.add(1.0);
            if (history.size() > HISTORY_SIZE) {
                history.removeFirst();
            }
        }
    }

    /** Adds an observation from an earlier run. */
    void remember(String from, String to, double factor) {
        add(from, to);
        updateLatest(from, to, factor);
    }

    /** Replaces the latest observation, which gets more accurate with each frame after the switch. */
    void updateLatest(String from, String to, double factor) {
        history(from, to).set(history(from, to).size() - 1, factor);
        history(to, from).set(history(to, from).size() - 1, 1 / factor);
    }

    private List<Double> history(String from, String to) {
        return factors.computeIfAbsent(from, _ -> new TreeMap<>()).computeIfAbsent(to, _ -> new ArrayList<>());
    }

    /**
     * Returns the factors relative to one strategy. For a strategy that it was never directly switched with, the
     * factors along the shortest chain of switches are multiplied.
     */
    Map<String, Double> relativeTo(String origin, boolean optimistic) {
        Map<String, Double> found = new HashMap<>(Map.of(origin, 1.0));
        Queue<String> frontier = new ArrayDeque<>(List.of(origin));
        for (String from; (from = frontier.poll()) != null; ) {
            double base = requireNonNull(found.get(from));
            factors.getOrDefault(from, Map.of()).forEach((to, history) -> {
                if (found.putIfAbsent(to, base * (optimistic ? lowest(history) : likely(history))) == null) {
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

    /** Until the history is full, a factor of 1 also counts as plausible. */
    private static double lowest(List<Double> history) {
        return Math.min(Collections.min(history), history.size() < HISTORY_SIZE ? 1 : Double.POSITIVE_INFINITY);
    }
}
