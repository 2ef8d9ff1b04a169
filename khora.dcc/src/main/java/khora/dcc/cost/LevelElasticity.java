package khora.dcc.cost;

import khora.dcc.metrics.RingBuffer;

/**
 * Learns how the true cost of a continuous strategy follows its quoted curve. The <i>elasticity</i> is the power to
 * which the ratio of two levels' quotes must be raised to give the ratio of their costs. It is 1 if the curve has the
 * right shape, more if the true one is steeper, and less if the quotes leave out a fixed cost.
 */
final class LevelElasticity {
    /** A move that changes the quote by a smaller factor shows more of the noise than of the curve. */
    private static final double SMALLEST_MOVE = 1.3;

    private static final double LOWEST = 0.25;
    private static final double HIGHEST = 3;

    /** The median of this many moves counts, so that a load that changed during one of them misleads only briefly. */
    private static final int MOVES_KEPT = 3;

    private final RingBuffer observed = new RingBuffer(MOVES_KEPT);

    /** Returns the ratio of two levels' costs, given that of their quotes. */
    double costRatio(double quoteRatio) {
        return observed.size() == 0 ? quoteRatio : Math.pow(quoteRatio, observed.median(MOVES_KEPT));
    }

    /** Adds what a move between two levels did to the cost. */
    void add(double quoteRatio, double costRatio) {
        if (Math.abs(Math.log(quoteRatio)) >= Math.log(SMALLEST_MOVE)) {
            observed.add(Math.clamp(Math.log(costRatio) / Math.log(quoteRatio), LOWEST, HIGHEST));
        }
    }
}
