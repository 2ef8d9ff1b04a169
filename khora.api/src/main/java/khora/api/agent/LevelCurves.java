package khora.api.agent;

import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.DoubleUnaryOperator;

/**
 * The cost and the quality of a continuous strategy, sampled at evenly spaced levels. Keeping samples and not the
 * functions means that the DCC never runs a plugin's code, or holds its classes, outside a quote.
 */
final class LevelCurves {
    private static final int INTERVALS = 120;

    final double min;
    final double max;
    private final double[] millis;
    private final double[] quality;

    LevelCurves(double min, double max, DoubleUnaryOperator millis, DoubleUnaryOperator quality) {
        this.min = min;
        this.max = max;
        this.millis = sample(millis);
        this.quality = sample(quality);
    }

    private double[] sample(DoubleUnaryOperator curve) {
        double[] values = new double[INTERVALS + 1];
        Arrays.setAll(values, i -> curve.applyAsDouble(i == INTERVALS ? max : min + (max - min) * i / INTERVALS));
        return values;
    }

    /** Hands the cost and the quality of each sample to a check. */
    void check(BiConsumer<Double, Double> check) {
        for (int i = 0; i <= INTERVALS; i++) {
            check.accept(millis[i], quality[i]);
        }
    }

    double millis(double level) {
        return interpolate(millis, level);
    }

    double quality(double level) {
        return interpolate(quality, level);
    }

    private double interpolate(double[] values, double level) {
        double position = (level - min) / (max - min) * INTERVALS;
        int below = (int) position;
        return below >= INTERVALS
                ? values[INTERVALS]
                : values[below] + (values[below + 1] - values[below]) * (position - below);
    }
}
