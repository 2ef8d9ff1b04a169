package khora.plugins.thermal;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/**
 * Forecasts whether a steady rise will take the temperature to its limit. It averages the last readings in four spans,
 * and extends the smallest rise from one span to the next. So a step, a spike or noise forecasts nothing.
 */
final class HeatForecast {
    /** The period of the sensors. */
    private static final double SAMPLE_SECONDS = 0.5;

    private static final int SAMPLES_PER_SPAN = 2;
    private static final int SPANS = 4;
    private static final double SPAN_SECONDS = SAMPLE_SECONDS * SAMPLES_PER_SPAN;

    /** Some processors climb fast to a plateau 5 degrees below the assumed limit, so a forecast begins only nearer. */
    private static final double NEAR_CELSIUS = 4;

    /** A rise is steady if no span rose by more than this many times another. */
    private static final double MAX_UNEVENNESS = 2;

    /** The temperature less the limit, oldest first. NaN is unknown, and forecasts nothing. */
    private final double[] samples = new double[SPANS * SAMPLES_PER_SPAN];

    private long lastSample = -1;

    HeatForecast() {
        Arrays.fill(samples, Double.NaN);
    }

    /** Takes the temperature less the limit, and says whether that will reach 0 within the horizon. */
    boolean reachesLimit(double seconds, double excess, double horizonSeconds) {
        long sample = (long) (seconds / SAMPLE_SECONDS);
        if (sample != lastSample) {
            lastSample = sample;
            System.arraycopy(samples, 1, samples, 0, samples.length - 1);
            samples[samples.length - 1] = excess;
        }
        DoubleSummaryStatistics rises = IntStream.range(1, SPANS)
                .mapToDouble(span -> mean(span) - mean(span - 1))
                .summaryStatistics();
        double rise = rises.getMax() <= MAX_UNEVENNESS * rises.getMin() ? rises.getMin() : 0;
        // A span's mean is the temperature at its middle, which is half a span ago.
        double expected = mean(SPANS - 1) + rise * (0.5 + horizonSeconds / SPAN_SECONDS);
        return horizonSeconds > 0 && rise > 0 && excess >= -NEAR_CELSIUS && expected >= 0;
    }

    private double mean(int span) {
        return Arrays.stream(samples, span * SAMPLES_PER_SPAN, (span + 1) * SAMPLES_PER_SPAN)
                        .sum()
                / SAMPLES_PER_SPAN;
    }
}
