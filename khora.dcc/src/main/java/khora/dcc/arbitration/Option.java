package khora.dcc.arbitration;

/**
 * A strategy as the arbiter sees it.
 *
 * @param value its quality times its agent's priority
 */
public record Option(Cost cost, double value) {}
