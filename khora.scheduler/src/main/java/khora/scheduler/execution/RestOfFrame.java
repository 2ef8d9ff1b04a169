package khora.scheduler.execution;

/** Learns how long a frame goes on after one amortised system has ended, and says how much time to leave for that. */
final class RestOfFrame {
    /** The number of recent frames that count: about a second's. */
    private static final int WINDOW = 60;

    /** The margin for noise is this share of the time that the rest needs, and this share of the whole frame. */
    private static final double MARGIN_OF_REST = 0.25;

    private static final double MARGIN_OF_FRAME = 0.05;

    /** The share of the frame that is left to the rest before it has ever been measured. */
    private static final double UNMEASURED_SHARE = 0.5;

    private final long[] recentNanos = new long[WINDOW];
    private long count;
    private long latestNanos;

    void add(long nanos) {
        latestNanos = nanos;
        recentNanos[(int) (count++ % WINDOW)] = nanos;
    }

    /**
     * Returns the time to leave, given the length of a frame. The rest is expected to take as long as in the latest
     * frame, or in the second worst of the window if that is longer. So a rise counts at once, but a lone spike costs
     * quality for one frame and not for a second.
     */
    double reserveNanos(long frameNanos) {
        if (count == 0) {
            return UNMEASURED_SHARE * (double) frameNanos;
        }
        long worst = 0;
        long secondWorst = 0;
        for (long nanos : recentNanos) {
            secondWorst = Math.max(secondWorst, Math.min(worst, nanos));
            worst = Math.max(worst, nanos);
        }
        return (1 + MARGIN_OF_REST) * (double) Math.max(latestNanos, secondWorst)
                + MARGIN_OF_FRAME * (double) frameNanos;
    }
}
