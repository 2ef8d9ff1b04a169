package khora.dcc.arbitration;

/**
 * A strategy as the arbiter sees it, or a sum of strategies.
 *
 * @param value its quality times its agent's priority
 */
public record Option(double millis, double value) {
    static final Option NOTHING = new Option(0, 0);

    Option plus(Option other) {
        return new Option(millis + other.millis, value + other.value);
    }
}
