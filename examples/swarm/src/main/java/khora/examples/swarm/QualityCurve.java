package khora.examples.swarm;

import java.util.function.DoubleUnaryOperator;

/** The quality of a continuous strategy, as straight lines between known levels, which are in ascending order. */
final class QualityCurve implements DoubleUnaryOperator {
    private final double[] levels;
    private final double[] qualities;

    QualityCurve(double[] levels, double[] qualities) {
        this.levels = levels;
        this.qualities = qualities;
    }

    @Override
    public double applyAsDouble(double level) {
        int upper = 1;
        while (upper < levels.length - 1 && levels[upper] < level) {
            upper++;
        }
        double along = Math.clamp((level - levels[upper - 1]) / (levels[upper] - levels[upper - 1]), 0, 1);
        return qualities[upper - 1] + along * (qualities[upper] - qualities[upper - 1]);
    }
}
