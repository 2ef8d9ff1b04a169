package khora.dcc;

import java.util.Map;
import khora.api.agent.Budget;
import khora.api.agent.Strategy;

/**
 * A budget, with what explains it.
 *
 * @param quote the strategy as the agent offered it
 * @param source who brought the decision about
 */
public record Grant(Strategy quote, double millis, Map<String, Double> extras, String reason, String source)
        implements Budget {
    @Override
    public String strategy() {
        return quote.name();
    }

    @Override
    public long memoryBytes() {
        return quote.memoryBytes();
    }

    @Override
    public long vramBytes() {
        return quote.vramBytes();
    }
}
