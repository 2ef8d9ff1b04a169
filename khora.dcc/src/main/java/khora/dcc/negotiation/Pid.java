package khora.dcc.negotiation;

/**
 * Trims the budget multiplier when frames run over although the costs, as they are understood, say that they fit. Its
 * signals are in frames: 1 is the whole target. With work below the setpoint it rests at 1.
 */
final class Pid {
    /** Small, because arbitration already answers a step in full; this must not answer it a second time. */
    private static final double PROPORTIONAL = 0.05;

    private static final double INTEGRAL_PER_SECOND = 1.5;
    private static final double DERIVATIVE_SECONDS = 0.002;
    private static final double FILTER_SECONDS = 0.1;

    /** How fast the integral is drawn back while the output is at a limit. */
    private static final double TRACKING_PER_SECOND = 15;

    /** How much of a change of the setpoint reaches the proportional term. */
    private static final double SETPOINT_WEIGHT = 0.5;

    private double integral;
    private double lastMeasured = Double.NaN;
    private double rate;
    private double output = 1;

    void update(double setpoint, double measured, double seconds, double floor) {
        double proportional = PROPORTIONAL * (SETPOINT_WEIGHT * setpoint - measured);
        if (Double.isNaN(lastMeasured)) {
            integral = output - proportional;
        } else {
            // Of the measurement and not of the error, so that a new setpoint gives no kick.
            rate += (measured - lastMeasured - rate * seconds) / (FILTER_SECONDS + seconds);
        }
        lastMeasured = measured;
        integral += INTEGRAL_PER_SECOND * (setpoint - measured) * seconds;
        double wanted = proportional + integral - DERIVATIVE_SECONDS * rate;
        output = Math.clamp(wanted, floor, 1);
        integral += Math.min(1, TRACKING_PER_SECOND * seconds) * (output - wanted);
    }

    double output() {
        return output;
    }
}
