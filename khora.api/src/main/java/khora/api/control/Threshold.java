package khora.api.control;

/** A limit with hysteresis, for a heuristic to keep in a field. An unknown value, given as NaN, crosses no limit. */
public final class Threshold {
    private boolean crossed;

    /** Creates a threshold that has not been crossed. */
    public Threshold() {}

    /** Says whether the value has reached the limit, and has not since fallen more than the slack below it. */
    public boolean isAbove(double value, double limit, double slack) {
        crossed = value >= limit - (crossed ? slack : 0);
        return crossed;
    }

    /** Says whether the value has fallen to the limit, and has not since risen more than the slack above it. */
    public boolean isBelow(double value, double limit, double slack) {
        return isAbove(-value, -limit, slack);
    }
}
