package khora.dcc.simulator;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import khora.dcc.capture.CaptureFormat;

/**
 * The measured times of the host or of an agent, split into parts that carry over to other strategies in different
 * ways. A frame's time is {@code steady cost * load * jitter + stall}.
 *
 * <p>The <i>load</i> is what neighbouring frames have in common, and the <i>jitter</i> is a frame's small deviation
 * from it. Both are factors, as a slower machine or a larger crowd slows every strategy. A <i>stall</i> is whatever is
 * left, such as a collection or a lost time slice. It takes the same time whichever strategy it hits.
 */
final class CostSeries {
    /** The series of a scenario without a capture. */
    static final CostSeries FLAT = new CostSeries(new double[] {0}, new double[] {0});

    /** The load is the median over a frame and this many on either side, so a shorter burst counts as stalls. */
    private static final int REACH = 7;

    private static final double MAX_JITTER = 1.25;

    private final double[] load;
    private final double[] jitter;
    private final double[] stallMs;
    private final BitSet informative = new BitSet();

    /**
     * Splits a series.
     *
     * @param measuredMs NaN where there is no measurement
     * @param steadyMs what each frame would take at a load of 1
     */
    CostSeries(double[] measuredMs, double[] steadyMs) {

        int frames = measuredMs.length;
        load = new double[frames];
        jitter = new double[frames];
        stallMs = new double[frames];
        int[] rows = IntStream.range(0, frames)
                .filter(row -> !Double.isNaN(measuredMs[row]) && steadyMs[row] >= CaptureFormat.NEGLIGIBLE_MS)
                .toArray();
        double[] factors = IntStream.of(rows)
                .mapToDouble(row -> measuredMs[row] / steadyMs[row])
                .toArray();
        for (int i = 0; i < rows.length; i++) {
            double[] window = Arrays.copyOfRange(factors, Math.max(0, i - REACH), Math.min(rows.length, i + REACH + 1));
            Arrays.sort(window);
            load[rows[i]] = window[(window.length - 1) / 2];
            informative.set(rows[i]);
        }
        interpolateLoad(rows);
        for (int row = 0; row < frames; row++) {
            double expected = steadyMs[row] * load[row];
            boolean measured = !Double.isNaN(measuredMs[row]);
            jitter[row] = measured && expected > 0 ? Math.clamp(measuredMs[row] / expected, 0, MAX_JITTER) : 1;
            stallMs[row] = measured ? measuredMs[row] - expected * jitter[row] : 0;
        }
    }

    private void interpolateLoad(int[] known) {
        if (known.length == 0) {
            Arrays.fill(load, 1);
            return;
        }
        int last = known[known.length - 1];
        Arrays.fill(load, 0, known[0], load[known[0]]);
        Arrays.fill(load, last, load.length, load[last]);
        for (int i = 1; i < known.length; i++) {
            int from = known[i - 1];
            for (int row = from + 1; row < known[i]; row++) {
                load[row] = load[from] + (load[known[i]] - load[from]) * (row - from) / (known[i] - from);
            }
        }
    }

    double load(Moment moment) {
        return load[moment.row()];
    }

    double jitter(Moment moment) {
        return jitter[moment.row()];
    }

    double stallMs(Moment moment) {
        return moment.repeated() ? 0 : stallMs[moment.row()];
    }

    /** Says whether the frame measured enough work for its jitter to mean something. */
    boolean isInformative(Moment moment) {
        return informative.get(moment.row());
    }
}
