package khora.dcc.cost;

import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Models how a time grows with a count n, of entities or of whatever an agent reports. It fits a + b f(n) by least squares for each {@link Complexity} f,
 * and takes the best fit. It keeps only the latest time in each logarithmic bin of n, so that a long stay at one count
 * does not outweigh the rest of the curve.
 */
public final class CostModel {
    private static final int BINS_PER_OCTAVE = 8;
    private static final int BINS_TO_FIT = 4;

    /** The share of the variance that a curve must explain. Below it, the cost is taken to be constant. */
    private static final double GOOD_FIT = 0.8;

    /** The candidates for f(n), simplest first. */
    public enum Complexity {
        CONSTANT,
        LINEAR,
        LINEARITHMIC,
        QUADRATIC;

        double of(double n) {
            return switch (this) {
                case CONSTANT -> 0;
                case LINEAR -> n;
                case LINEARITHMIC -> n * Math.log(Math.max(1, n));
                case QUADRATIC -> n * n;
            };
        }
    }

    /** A curve, and the sum of its squared errors. */
    public record Fit(Complexity complexity, double base, double slope, double error) {
        public double at(double count) {
            return base + slope * complexity.of(count);
        }
    }

    private record Point(int count, double millis) {}

    private final Map<Integer, Point> points = new TreeMap<>();

    public void add(int count, double millis) {
        points.put((int) (BINS_PER_OCTAVE * Math.log1p(count) / Math.log(2)), new Point(count, millis));
    }

    public void clear() {
        points.clear();
    }

    /** Scales all points, so that the curve still holds after a switch to a strategy that costs this factor as much. */
    void rescale(double factor) {
        points.replaceAll((_, point) -> new Point(point.count(), point.millis() * factor));
    }

    /** Returns the name of the best curve's class, or "unknown". */
    public String complexity() {
        return fit().map(fit -> fit.complexity().name().toLowerCase(Locale.ROOT))
                .orElse("unknown");
    }

    /** Returns the best curve, or nothing until enough different counts have been seen. */
    public Optional<Fit> fit() {
        if (points.size() < BINS_TO_FIT) {
            return Optional.empty();
        }
        Fit flat = fit(Complexity.CONSTANT);
        return Stream.of(Complexity.values())
                .map(this::fit)
                .filter(fit -> fit.slope() > 0 && fit.error() < (1 - GOOD_FIT) * flat.error())
                .min(Comparator.comparingDouble(Fit::error))
                .or(() -> Optional.of(flat));
    }

    private Fit fit(Complexity complexity) {
        double meanX = sum(point -> complexity.of(point.count())) / points.size();
        double meanY = sum(Point::millis) / points.size();
        double variance = sum(point -> Math.pow(complexity.of(point.count()) - meanX, 2));
        double covariance = sum(point -> (complexity.of(point.count()) - meanX) * (point.millis() - meanY));
        double slope = variance > 0 ? covariance / variance : 0;
        double base = meanY - slope * meanX;
        return new Fit(
                complexity,
                base,
                slope,
                sum(point -> Math.pow(base + slope * complexity.of(point.count()) - point.millis(), 2)));
    }

    private double sum(ToDoubleFunction<Point> term) {
        return points.values().stream().mapToDouble(term).sum();
    }
}
