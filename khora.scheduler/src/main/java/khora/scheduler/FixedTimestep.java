package khora.scheduler;

import khora.api.spi.ScheduleState;

/**
 * The fixed-timestep accumulator, which turns elapsed time into a whole number of steps. It counts in nanoseconds
 * multiplied by the step rate, so a step such as 1/60 s is an exact integer and no rounding error builds up.
 */
final class FixedTimestep {
    /** The length of one step in the accumulator's unit. */
    private static final long STEP = 1_000_000_000;

    private final ScheduleState state;
    private int rate;
    private int maxSteps;

    FixedTimestep(ScheduleState state, int stepsPerSecond, int maxSteps) {
        this.state = state;
        this.rate = stepsPerSecond;
        this.maxSteps = maxSteps;
    }

    void setMaxSteps(int steps) {
        maxSteps = steps;
    }

    void setRate(int stepsPerSecond) {
        rate = stepsPerSecond;
    }

    int rate() {
        return rate;
    }

    float seconds() {
        return 1f / rate;
    }

    /** Returns the most time that one frame can catch up on. */
    long longestFrameNanos() {
        return Math.ceilDiv(maxSteps * STEP, rate);
    }

    /**
     * Adds elapsed time and returns how many steps are due. Time beyond {@code maxSteps} is dropped, so an overloaded
     * game slows down instead of falling further behind with every frame.
     */
    int advance(long elapsedNanos) {
        state.accumulated += Math.min(elapsedNanos, longestFrameNanos()) * rate;
        int steps = (int) Math.min(maxSteps, state.accumulated / STEP);
        state.accumulated %= STEP;
        return steps;
    }

    /** Returns the fraction of a step that is left in the accumulator, from 0 up to but excluding 1. */
    float alpha() {
        return Math.min(Math.nextDown(1f), (float) state.accumulated / STEP);
    }
}
