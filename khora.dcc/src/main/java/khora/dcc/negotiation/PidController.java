package khora.dcc.negotiation;

/**
 * A PID controller for the budget multiplier. It lowers the multiplier when frames overrun although the cost estimates
 * say that they fit. The setpoint and the measurement are in frames, so 1 is a whole frame at the game's own rate.
 * While the work is below the setpoint, the output stays at 1.
 */
final class PidController {
    /**
     * The gain is small because the selector already corrects a step in the load, which must not be corrected twice.
     */
    private static final double PROPORTIONAL = 0.05;

    private static final double INTEGRAL_PER_SECOND = 1.5;
    private static final double DERIVATIVE_SECONDS = 0.002;
    /** The time constant of the low-pass filter on the derivative. */
    private static final double FILTER_SECONDS = 0.1;

    /** The anti-windup gain: how fast the integral is pulled back while the output is clamped. */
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
            // Differentiating the measurement instead of the error avoids a kick when the setpoint changes.
            rate += (measured - lastMeasured - rate * seconds) / (FILTER_SECONDS + seconds);
        }
        lastMeasured = measured;
        integral += INTEGRAL_PER_SECOND * (setpoint - measured) * seconds;
        double wanted = proportional + integral - DERIVATIVE_SECONDS * rate;
        output = Math.clamp(wanted, floor, 1);
        integral += Math.min(1, TRACKING_PER_SECOND * seconds) * (output - wanted);
    }

    /** Lowers the output at once, and goes on from there. */
    void lowerTo(double most) {
        integral -= Math.max(0, output - most);
        output = Math.min(output, most);
    }

    double output() {
        return output;
    }
}
