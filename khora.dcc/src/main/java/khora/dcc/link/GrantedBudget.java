package khora.dcc.link;

import java.util.Map;
import khora.api.agent.Budget;
import khora.api.agent.Importance;
import khora.api.agent.Strategy;
import khora.api.spi.Notice;
import org.jspecify.annotations.Nullable;

/**
 * A budget that the DCC has issued, with the reason for it.
 *
 * @param quote the strategy as the agent offered it, at the granted level
 */
public record GrantedBudget(
        Strategy quote, double millis, Importance importance, Map<String, Double> extras, Cause cause)
        implements Budget {
    @Override
    public String strategy() {
        return quote.name();
    }

    @Override
    public double level() {
        return quote.level();
    }

    @Override
    public long memoryBytes() {
        return quote.memoryBytes();
    }

    @Override
    public long vramBytes() {
        return quote.vramBytes();
    }

    /** Returns the notice of this budget's taking over from another, or null if the strategy and the level stay. */
    public @Nullable Notice noticeOfChange(String agent, GrantedBudget before) {
        if (!strategy().equals(before.strategy())) {
            return notice(Notice.Type.STRATEGY_CHANGED, agent, before.strategy(), strategy());
        }
        return level() == before.level() ? null : notice(Notice.Type.LEVEL_CHANGED, agent, before.level(), level());
    }

    private Notice notice(Notice.Type type, String agent, Object from, Object to) {
        return new Notice(type, agent, cause.reason(), from, to, cause.source(), null, cause.decision());
    }
}
