package khora.plugins.thermal;

/**
 * Says whether a temperature is over a limit, ignoring spikes. It trips once the temperature has stayed at the limit
 * for a while. It resets once the temperature has fallen well below the limit, or has stayed anywhere below it for
 * long.
 */
final class SustainedLimit {
    /** Sensors are read twice a second, so three readings in a row must agree. */
    private static final double SUSTAINED_SECONDS = 1.25;

    /** A sensor that is silent for less than this has only missed a poll or two. */
    private static final double LONGEST_GAP_SECONDS = 1.25;

    private boolean tripped;
    private double lastKnownSeconds = Double.NEGATIVE_INFINITY;

    /** Since when the readings have contradicted {@link #tripped}, or NaN while they agree with it. */
    private double contradictedSince = Double.NaN;

    /**
     * Takes a reading, and returns whether the limit is tripped.
     *
     * @param excess the temperature less the limit, or NaN if it is unknown
     * @param slack how far below the limit it resets at once
     * @param holdSeconds how long it stays tripped between there and the limit
     */
    boolean update(double seconds, double excess, double slack, double holdSeconds) {
        if (Double.isNaN(excess)) {
            return seconds - lastKnownSeconds > LONGEST_GAP_SECONDS ? set(false) : tripped;
        }
        lastKnownSeconds = seconds;
        if (excess < -slack) {
            return set(false);
        }
        if ((excess >= 0) == tripped) {
            return set(tripped);
        }
        contradictedSince = Double.isNaN(contradictedSince) ? seconds : contradictedSince;
        return seconds - contradictedSince >= (tripped ? holdSeconds : SUSTAINED_SECONDS) ? set(!tripped) : tripped;
    }

    /** Trips the limit at once. It then resets as usual. */
    void trip() {
        set(true);
    }

    private boolean set(boolean state) {
        tripped = state;
        contradictedSince = Double.NaN;
        return state;
    }
}
