package khora.dcc.capture;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds what an agent's ways of working cost beside each other, from a run in which only one ran at a time.
 *
 * <p>Their mean times would mislead, because the DCC runs the cheap ones when the load is high. So only neighbours in
 * time are compared: the frames just before a switch with those just after it. A <i>rate</i> is the logarithm of the
 * measured time over the quoted one. Each switch gives a difference of two rates, and least squares reconcile them.
 *
 * @param <K> identifies a way of working
 */
final class CostProportions<K> {
    /** The frames on each side of a switch that are compared. They outlast the slow spell that may have caused it. */
    private static final int WINDOW = 90;

    /** Fewer frames in a row than this measure nothing. */
    private static final int MIN_FRAMES = 3;

    /** What a comparison is worth if one side has only run cold. */
    private static final double COLD_WEIGHT = 0.1;

    private static final int COMPARISONS_KEPT = 256;
    private static final int ITERATIONS = 500;

    private record Pair<K>(K from, K to) {}

    private record Weighted(double value, double weight) {}

    /** Consecutive frames of one way of working. */
    private final class Stretch {
        final K key;
        final long start = frames;
        final List<Double> firstWarm = new ArrayList<>();
        final Deque<Double> last = new ArrayDeque<>();
        final Deque<Double> lastMillis = new ArrayDeque<>();
        long end;

        Stretch(K key) {
            this.key = key;
        }

        void add(double rate, double millis, boolean cold) {
            if (!cold && firstWarm.size() < WINDOW) {
                firstWarm.add(rate);
            }
            last.add(rate);
            lastMillis.add(millis);
            if (last.size() > WINDOW) {
                last.remove();
                lastMillis.remove();
            }
            end = frames;
        }

        Weighted atStart() {
            return firstWarm.size() < MIN_FRAMES ? atEnd() : new Weighted(Medians.lower(firstWarm), firstWarm.size());
        }

        Weighted atEnd() {
            boolean warm = firstWarm.size() >= MIN_FRAMES;
            List<Double> rates = List.copyOf(last);
            int count = warm ? Math.min(rates.size(), firstWarm.size()) : (rates.size() + 1) / 2;
            return new Weighted(
                    Medians.lower(rates.subList(rates.size() - count, rates.size())), count * (warm ? 1 : COLD_WEIGHT));
        }
    }

    private final Map<Pair<K>, Deque<Weighted>> comparisons = new LinkedHashMap<>();

    /** For each way of working, the sum of its stretches' rates times their frames, and the sum of those frames. */
    private final Map<K, Weighted> totals = new LinkedHashMap<>();

    private @Nullable Stretch previous;
    private @Nullable Stretch current;
    private long frames;

    void add(K key, double millis, double quoteMs, boolean cold) {
        if (current == null || !current.key.equals(key)) {
            endStretch();
            current = new Stretch(key);
        }
        frames++;
        current.add(Math.log(Math.max(CaptureFormat.MIN_QUOTE_MS, millis) / quoteMs), millis, cold);
    }

    /** A stretch that costs next to nothing is passed over, and its two neighbours are compared across the gap. */
    private void endStretch() {
        Stretch ended = current;
        current = null;
        if (ended == null || ended.last.size() < MIN_FRAMES) {
            return;
        }
        long length = ended.end - ended.start;
        totals.merge(
                ended.key,
                new Weighted(length * (ended.atStart().value() + ended.atEnd().value()) / 2, (double) length),
                (a, b) -> new Weighted(a.value() + b.value(), a.weight() + b.weight()));
        if (Medians.lower(ended.lastMillis) < CaptureFormat.NEGLIGIBLE_MS) {
            return;
        }
        if (previous != null && !previous.key.equals(ended.key)) {
            Weighted before = previous.atEnd();
            Weighted after = ended.atStart();
            double gap = (double) (ended.start - previous.end) / WINDOW;
            Deque<Weighted> kept =
                    comparisons.computeIfAbsent(new Pair<>(previous.key, ended.key), _ -> new ArrayDeque<>());
            kept.add(new Weighted(
                    after.value() - before.value(), Math.min(before.weight(), after.weight()) / (1 + gap)));
            if (kept.size() > COMPARISONS_KEPT) {
                kept.remove();
            }
        }
        previous = ended;
    }

    /** Ends the run, and returns the true cost over the quoted one, under the same load, of all that was measured. */
    Map<K, Double> biases() {
        endStretch();
        Map<K, Double> rates = new LinkedHashMap<>();
        totals.forEach((key, total) -> rates.put(key, total.value() / total.weight()));
        Map<K, Map<Pair<K>, Weighted>> edges = new LinkedHashMap<>();
        comparisons.forEach((pair, kept) -> {
            Weighted difference = new Weighted(
                    Medians.weighted(kept, Weighted::value, Weighted::weight),
                    kept.stream().mapToDouble(Weighted::weight).sum());
            edges.computeIfAbsent(pair.from(), _ -> new LinkedHashMap<>()).put(pair, difference);
            edges.computeIfAbsent(pair.to(), _ -> new LinkedHashMap<>()).put(pair, difference);
        });
        // The one that ran longest keeps its own rate, and the others are placed beside it by Gauss-Seidel iteration.
        edges.keySet().stream()
                .max(Comparator.comparingDouble(
                        key -> requireNonNull(totals.get(key)).weight()))
                .ifPresent(edges::remove);
        for (int i = 0; i < ITERATIONS; i++) {
            edges.forEach((key, its) -> rates.put(key, impliedRate(key, its, rates)));
        }
        rates.replaceAll((_, rate) -> Math.exp(rate));
        return rates;
    }

    private double impliedRate(K key, Map<Pair<K>, Weighted> differences, Map<K, Double> rates) {
        double sum = 0;
        double weights = 0;
        for (Map.Entry<Pair<K>, Weighted> entry : differences.entrySet()) {
            Pair<K> pair = entry.getKey();
            Weighted difference = entry.getValue();
            sum += difference.weight()
                    * (pair.to().equals(key)
                            ? requireNonNull(rates.get(pair.from())) + difference.value()
                            : requireNonNull(rates.get(pair.to())) - difference.value());
            weights += difference.weight();
        }
        return sum / weights;
    }
}
