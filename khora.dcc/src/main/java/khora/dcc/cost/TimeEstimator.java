package khora.dcc.cost;

import khora.dcc.metrics.RingBuffer;

/**
 * Estimates the level and the noise of a time that is measured every frame.
 *
 * <p>The level is a moving average over half a second. Outliers are kept out of it, so a single hitch changes nothing.
 * Several outliers in a row on the same side are a step in the load, and become the new level. The noise, called the
 * spread, is a high quantile of how far recent values lay above the level.
 */
public final class TimeEstimator {
    /** The frames in the moving average. */
    private static final int WINDOW = 30;

    /** This many consecutive outliers on one side become the new level. */
    private static final int OUTLIERS_TO_SHIFT = 3;

    /**
     * This many consecutive high outliers already raise the estimate, because each frame of waiting is a missed frame.
     * The estimate falls back if no further one follows.
     */
    private static final int OUTLIERS_TO_RAISE = 2;

    /** A predicted level counts as this many values, so that the first few noisy frames do not undo a decision. */
    private static final int PREDICTION_WEIGHT = 6;

    /** The spread is taken over this many deviations from the level, and is a default until there are enough. */
    private static final int RESIDUALS = 240;

    private static final int MIN_RESIDUALS = 16;
    private static final double DEFAULT_SPREAD = 0.06;
    private static final double SPREAD_QUANTILE = 0.98;
    private static final double MAX_SPREAD = 3;

    /**
     * An outlier differs from the level by more than this many spreads, and by more than {@link #OUTLIER_MIN_SHARE}.
     */
    private static final double OUTLIER_SPREADS = 1.3;

    private static final double OUTLIER_MIN_SHARE = 0.02;

    /** Deviations are relative to at least this time. Shorter times vary with the clock and the cache, harmlessly. */
    static final double RESOLUTION_MS = 0.1;

    /** The window counts as rising steadily if a straight line explains this share of its variance. */
    private static final double MIN_TREND_FIT = 0.7;

    /** How many frames ahead a steady rise is extrapolated. */
    private static final int FRAMES_AHEAD = 8;

    /** The usual time is this quantile of this many frames: three seconds at 60 Hz, in the slower of a core's two speeds. */
    private static final double USUAL_QUANTILE = 0.7;

    private static final int USUAL_FRAMES = 180;

    private final RingBuffer history = new RingBuffer(USUAL_FRAMES);
    private final RingBuffer window = new RingBuffer(WINDOW);
    private final RingBuffer residuals = new RingBuffer(RESIDUALS);

    /** The current run of consecutive outliers, all on one side of the level. */
    private final RingBuffer outliers = new RingBuffer(OUTLIERS_TO_SHIFT);

    private double mean;
    private double trendOffset;
    private double spread = DEFAULT_SPREAD;
    private long shifts;

    /** Caches {@link #usual}, which sorts. It is NaN once a value has been added. */
    private double usual = Double.NaN;

    /**
     * Adds a value. One that exceeds the level by more than a whole frame is a hitch, and does not widen the spread.
     */
    public void add(double millis, double frameMs) {
        history.add(millis);
        usual = Double.NaN;
        int side = window.size() == 0 ? 0 : sideOf(millis);
        if (outliers.size() > 0 && side != sideOf(outliers.get(0))) {
            for (int age = 0; age < outliers.size(); age++) {
                addResidual(outliers.get(age), frameMs);
            }
            outliers.clear();
        }
        if (side == 0) {
            if (window.size() > 0) {
                addResidual(millis, frameMs);
            }
            addToWindow(millis);
            return;
        }
        outliers.add(millis);
        if (outliers.size() == OUTLIERS_TO_SHIFT) {
            shift();
        }
    }

    /** Returns 1 for a high outlier, -1 for a low one, and 0 for any other value. */
    private int sideOf(double millis) {
        double tolerance = Math.max(OUTLIER_SPREADS * spread, OUTLIER_MIN_SHARE) * Math.max(mean, RESOLUTION_MS);
        return Math.abs(millis - mean) <= tolerance ? 0 : (int) Math.signum(millis - mean);
    }

    private void addResidual(double millis, double frameMs) {
        if (millis - mean <= frameMs) {
            residuals.add((millis - mean) / Math.max(mean, RESOLUTION_MS));
        }
        if (residuals.size() >= MIN_RESIDUALS && residuals.total() % 4 == 0) {
            double share = Math.min(SPREAD_QUANTILE, 1 - 1.5 / residuals.size());
            spread = Math.clamp(residuals.quantile(share - 0.5 / residuals.size(), RESIDUALS), 0, MAX_SPREAD);
        }
    }

    private void addToWindow(double millis) {
        window.add(millis);
        mean = window.mean(WINDOW);
        trendOffset = window.size() == WINDOW ? trendOffset() : 0;
    }

    /** Returns what to add to the mean to predict the next few frames, or 0 unless the window rises steadily. */
    private double trendOffset() {
        double middle = (WINDOW - 1) / 2.0;
        double squares = WINDOW * (WINDOW * WINDOW - 1) / 12.0;
        double covariance = 0;
        double variance = 0;
        for (int age = 0; age < WINDOW; age++) {
            covariance += (middle - age) * (window.get(age) - mean);
            variance += Math.pow(window.get(age) - mean, 2);
        }
        boolean steady = covariance > 0 && covariance * covariance > MIN_TREND_FIT * squares * variance;
        return steady ? covariance / squares * (middle + FRAMES_AHEAD) : 0;
    }

    private void shift() {
        window.clear();
        addToWindow(outliers.median(OUTLIERS_TO_SHIFT));
        for (int age = 0; age < outliers.size(); age++) {
            if (sideOf(outliers.get(age)) == 0) {
                addToWindow(outliers.get(age));
            }
        }
        outliers.clear();
        shifts++;
    }

    /** Restarts from a predicted level, and keeps the spread. */
    public void resetTo(double millis) {
        forgetHistory();
        window.clear();
        outliers.clear();
        for (int i = 0; i < PREDICTION_WEIGHT; i++) {
            addToWindow(millis);
        }
    }

    /** Scales all that has been measured, for work that goes on at another level. */
    void scale(double factor) {
        history.scale(factor);
        window.scale(factor);
        outliers.scale(factor);
        mean *= factor;
        trendOffset *= factor;
        usual *= factor;
    }

    /** Has {@link #usual} start over from the present level. */
    void forgetHistory() {
        history.clear();
        usual = Double.NaN;
    }

    /** Returns the time that frames have usually taken in the last seconds. Unlike the level, it ignores short spells. */
    public double usual() {
        if (history.size() < WINDOW) {
            return millis();
        }
        if (Double.isNaN(usual)) {
            usual = history.quantile(USUAL_QUANTILE, USUAL_FRAMES);
        }
        return usual;
    }

    public boolean isKnown() {
        return window.size() > 0;
    }

    /** Returns the level, or 0 if nothing is known. */
    public double millis() {
        return outliers.size() >= OUTLIERS_TO_RAISE
                ? Math.max(mean, outliers.quantile(0, OUTLIERS_TO_SHIFT))
                : mean + trendOffset;
    }

    /** Returns the noise as a share of the level: all but the worst frames exceed the level by no more than this. */
    public double spread() {
        return spread;
    }

    /** Returns how many times the estimate has jumped to a new level. */
    public long shifts() {
        return shifts;
    }
}
