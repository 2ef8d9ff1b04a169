package khora.api.spi;

import org.jspecify.annotations.Nullable;

/**
 * The figures behind a change of one agent's strategy or level. A time that is not known is NaN.
 *
 * @param level the level that is granted, or NaN unless the strategy is continuous
 * @param measuredMs what the agent was measured to cost before the change
 * @param expectedMs what it is expected to cost after it
 * @param frameMeasuredMs the same for the whole frame, before the change
 * @param frameExpectedMs and after it, with the other agents' changes
 * @param budgetMs the time that the frame had to fit in
 * @param limit what kept the DCC from a better choice
 * @param refused the best choice that it did not take, or null if there is no better one
 */
public record Decision(
        double level,
        double measuredMs,
        double expectedMs,
        double frameMeasuredMs,
        double frameExpectedMs,
        double budgetMs,
        Limit limit,
        @Nullable Refused refused) {

    /** What kept the DCC from a better choice. Scripts rely on the names, which are written in lower case. */
    public enum Limit {
        /** Nothing did: every agent is at its best. */
        NONE,
        /** The better choice is expected to take longer than the budget. */
        TIME,
        /** It fits on average, but too many of the recent frames would have been missed with it. */
        NOISE,
        /** It gains too little for what switching to it costs, or was taken back too recently. */
        SWITCHING,
        MEMORY,
        VRAM,
        /** An agent's mode does not allow it. */
        MODE,
        /** A heuristic bounds an agent, or forces the cheapest strategies. */
        HEURISTIC,
        /** A calibration run decides what runs. */
        CALIBRATION
    }

    /**
     * A choice that differs from the one taken in one agent.
     *
     * @param level NaN unless the strategy is continuous
     * @param frameExpectedMs what the whole frame would be expected to cost with it
     */
    public record Refused(String agent, String strategy, double level, double frameExpectedMs) {}
}
