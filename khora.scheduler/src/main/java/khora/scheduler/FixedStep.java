package khora.scheduler;

/** Turns real time into whole steps. It counts in nanoseconds times the rate, so that 1/60 s leaves no remainder. */
final class FixedStep {
    private static final long STEP = 1_000_000_000;

    private final int rate;
    private int maxSteps;
    private long accumulated;

    FixedStep(int stepsPerSecond, int maxSteps) {
        this.rate = stepsPerSecond;
        this.maxSteps = maxSteps;
    }

    void setMaxSteps(int steps) {
        maxSteps = steps;
    }

    float seconds() {
        return 1f / rate;
    }

    /** Returns the most time that one frame can catch up on. */
    long longestFrameNanos() {
        return Math.ceilDiv(maxSteps * STEP, rate);
    }

    /** Returns how many steps are due. Time beyond the bound is dropped: the game slows down instead of spiralling. */
    int advance(long elapsedNanos) {
        accumulated += Math.min(elapsedNanos, longestFrameNanos()) * rate;
        int steps = (int) Math.min(maxSteps, accumulated / STEP);
        accumulated %= STEP;
        return steps;
    }

    float alpha() {
        return Math.min(Math.nextDown(1f), (float) accumulated / STEP);
    }
}
