package khora.dcc.cost;

import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * How a time grows with the number of entities: a + b f(n) by least squares, for the f that fits best. It keeps the
 * latest time for each eighth of an octave of n, so a long spell at one count does not wash out the rest of the curve.
 */
public final class CostModel {
    private static final int BINS_PER_OCTAVE = 8;
    private static final int BINS_TO_FIT = 4;

    /** A curve that explains less of the variance than this is following something other than the entities. */
    private static final double GOOD_FIT = 0.8;

    /** The shapes, simplest first. */
    public enum Shape {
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
    public record Fit(Shape shape, double base, double slope, double error) {
        public double at(double entities) {
            return base + slope * shape.of(entities);
        }
    }

    private record Point(int entities, double millis) {}

    private final Map<Integer, Point> points = new TreeMap<>();

    public void add(int entities, double millis) {
        points.put((int) (BINS_PER_OCTAVE * Math.log1p(entities) / Math.log(2)), new Point(entities, millis));
    }

    /** Carries the curve over to another strategy, which costs so many times as much. */
    void rescale(double factor) {
        points.replaceAll((_, point) -> new Point(point.entities(), point.millis() * factor));
    }

    /** Returns the best curve, or nothing while the counts seen are too alike. */
    public Optional<Fit> fit() {
        if (points.size() < BINS_TO_FIT) {
            return Optional.empty();
        }
        Fit flat = fit(Shape.CONSTANT);
        return Stream.of(Shape.values())
                .map(this::fit)
                .filter(fit -> fit.slope() > 0 && fit.error() < (1 - GOOD_FIT) * flat.error())
                .min(Comparator.comparingDouble(Fit::error))
                .or(() -> Optional.of(flat));
    }

    private Fit fit(Shape shape) {
        double meanX = sum(point -> shape.of(point.entities())) / points.size();
        double meanY = sum(Point::millis) / points.size();
        double variance = sum(point -> Math.pow(shape.of(point.entities()) - meanX, 2));
        double covariance = sum(point -> (shape.of(point.entities()) - meanX) * (point.millis() - meanY));
        double slope = variance > 0 ? covariance / variance : 0;
        double base = meanY - slope * meanX;
        return new Fit(
                shape,
                base,
                slope,
                sum(point -> Math.pow(base + slope * shape.of(point.entities()) - point.millis(), 2)));
    }

    private double sum(ToDoubleFunction<Point> term) {
        return points.values().stream().mapToDouble(term).sum();
    }
}
