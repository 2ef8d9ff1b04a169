package khora.dcc.capture;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Medians, which a lone slow frame cannot move. */
final class Medians {
    private Medians() {}

    /** Returns the median of some values, or the lower of the two in the middle: noise only ever adds time. */
    static double lower(Collection<Double> values) {
        return values.stream().sorted().toList().get((values.size() - 1) / 2);
    }

    /** Returns the value that has half of the total weight on either side. */
    static <T> double weighted(Collection<T> items, ToDoubleFunction<T> value, ToDoubleFunction<T> weight) {
        List<T> sorted =
                items.stream().sorted(Comparator.comparingDouble(value)).toList();
        double left = sorted.stream().mapToDouble(weight).sum() / 2;
        for (T item : sorted) {
            left -= weight.applyAsDouble(item);
            if (left <= 0) {
                return value.applyAsDouble(item);
            }
        }
        return value.applyAsDouble(sorted.getLast());
    }
}
