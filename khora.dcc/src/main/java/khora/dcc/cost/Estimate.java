package khora.dcc.cost;

import khora.dcc.metrics.Ring;

/**
 * The level of a time that is measured every frame, and how far above it a frame may fall. It averages over half a
 * second, yet follows a step within two frames and ignores a lone hitch: values that stray are set aside, and a run of
 * them to one side becomes the new level.
 */
public final class Estimate {
    private static final int WINDOW = 30;
    private static final int RUN_TO_SHIFT = 3;

    /** Two high values are acted on, since every frame of waiting is missed, and forgotten if no third follows. */
    private static final int RUN_TO_FEAR = 2;

    /** An expectation counts as so many values: enough that the first noisy few do not undo a decision. */
    private static final int EXPECTATION_WEIGHT = 6;

    private static final int RESIDUALS = 240;
    private static final int RESIDUALS_TO_TRUST = 16;
    private static final double UNKNOWN_SPREAD = 0.06;
    private static final double SPREAD_QUANTILE = 0.98;
    private static final double MAX_SPREAD = 3;

    /** A value strays if it is further from the level than this many spreads, and at least the share below. */
    private static final double STRAY_SPREADS = 1.3;

    private static final double STRAY_SHARE = 0.02;

    /** Differences in shorter times are the clock's and the cache's, and matter to no budget. */
    private static final double RESOLUTION_MS = 0.1;

    /** The share of the window's variance that a straight line must explain, and how far that line is followed. */
    private static final double EVEN_RISE = 0.7;

    private static final int FRAMES_AHEAD = 8;

    private final Ring window = new Ring(WINDOW);
    private final Ring residuals = new Ring(RESIDUALS);
    private final Ring run = new Ring(RUN_TO_SHIFT);
    private double mean;
    private double climb;
    private double spread = UNKNOWN_SPREAD;
    private long shifts;

    /** Adds a value. One that exceeds the level by more than a whole frame is a hitch, for which no margin is kept. */
    public void add(double millis, double frameMs) {
        int side = window.size() == 0 ? 0 : sideOf(millis);
        if (run.size() > 0 && side != sideOf(run.get(0))) {
            for (int age = 0; age < run.size(); age++) {
                addResidual(run.get(age), frameMs);
            }
            run.clear();
        }
        if (side == 0) {
            if (window.size() > 0) {
                addResidual(millis, frameMs);
            }
            addToWindow(millis);
            return;
        }
        run.add(millis);
        if (run.size() == RUN_TO_SHIFT) {
            shift();
        }
    }

    private int sideOf(double millis) {
        double tolerance = Math.max(STRAY_SPREADS * spread, STRAY_SHARE) * Math.max(mean, RESOLUTION_MS);
        return Math.abs(millis - mean) <= tolerance ? 0 : (int) Math.signum(millis - mean);
    }

    private void addResidual(double millis, double frameMs) {
        if (millis - mean <= frameMs) {
            residuals.add((millis - mean) / Math.max(mean, RESOLUTION_MS));
        }
        if (residuals.size() >= RESIDUALS_TO_TRUST && residuals.total() % 4 == 0) {
            double share = Math.min(SPREAD_QUANTILE, 1 - 1.5 / residuals.size());
            spread = Math.clamp(residuals.quantile(share - 0.5 / residuals.size(), RESIDUALS), 0, MAX_SPREAD);
        }
    }

    private void addToWindow(double millis) {
        window.add(millis);
        mean = window.mean(WINDOW);
        climb = window.size() == WINDOW ? climb() : 0;
    }

    /** Returns how far the mean lags behind the next few frames, if the window rises so evenly that it cannot be noise. */
    private double climb() {
        double middle = (WINDOW - 1) / 2.0;
        double squares = WINDOW * (WINDOW * WINDOW - 1) / 12.0;
        double covariance = 0;
        double variance = 0;
        for (int age = 0; age < WINDOW; age++) {
            covariance += (middle - age) * (window.get(age) - mean);
            variance += Math.pow(window.get(age) - mean, 2);
        }
        boolean even = covariance > 0 && covariance * covariance > EVEN_RISE * squares * variance;
        return even ? covariance / squares * (middle + FRAMES_AHEAD) : 0;
    }

    private void shift() {
        window.clear();
        addToWindow(run.median(RUN_TO_SHIFT));
        for (int age = 0; age < run.size(); age++) {
            if (sideOf(run.get(age)) == 0) {
                addToWindow(run.get(age));
            }
        }
        run.clear();
        shifts++;
    }

    /** Starts afresh from an expected level, and keeps what is known of the noise. */
    public void expect(double millis) {
        window.clear();
        run.clear();
        for (int i = 0; i < EXPECTATION_WEIGHT; i++) {
            addToWindow(millis);
        }
    }

    public boolean isKnown() {
        return window.size() > 0;
    }

    /** Returns the level, or 0 if nothing is known. */
    public double millis() {
        return run.size() >= RUN_TO_FEAR ? Math.max(mean, run.quantile(0, RUN_TO_SHIFT)) : mean + climb;
    }

    /** Returns the share of the level by which all but the worst frames exceed it at most. */
    public double spread() {
        return spread;
    }

    /** Returns how many times the level has stepped. */
    public long shifts() {
        return shifts;
    }
}
