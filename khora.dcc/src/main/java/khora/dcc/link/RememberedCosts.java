package khora.dcc.link;

import java.util.Map;

/**
 * What the DCC has learnt about one agent, in a form that holds for another run.
 *
 * @param strategies by name, for those that have been measured
 * @param trusted whether the same code was measured on the same machine. If not, the figures are only a hint
 */
public record RememberedCosts(Map<String, Measured> strategies, boolean trusted) {
    /**
     * The costs of one strategy. Both are finite and not negative.
     *
     * @param msPerQuotedMs its measured time divided by its quote, so that it holds for another workload too
     * @param switchMs how much longer than usual the worst frame after a switch to it took
     */
    public record Measured(double msPerQuotedMs, double switchMs) {}

    public RememberedCosts {
        strategies = Map.copyOf(strategies);
    }
}
