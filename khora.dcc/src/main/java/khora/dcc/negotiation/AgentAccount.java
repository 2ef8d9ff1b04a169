package khora.dcc.negotiation;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import khora.api.agent.Strategy;
import khora.api.control.AgentMode;
import khora.dcc.analysis.CombinedAdvice;
import khora.dcc.cost.AgentCosts;
import khora.dcc.cost.CountTrend;
import khora.dcc.cost.LoadForecast;
import khora.dcc.link.AgentLink;
import khora.dcc.link.AgentModes;
import khora.dcc.link.ControlSnapshot;
import khora.dcc.link.GrantedBudget;
import org.jspecify.annotations.Nullable;

/** What the negotiator keeps for one agent: its costs, its current budget, and what it may choose from. */
final class AgentAccount {
    final AgentLink link;
    final AgentCosts costs;
    GrantedBudget granted;

    /** When the granted strategy was switched to, in seconds. */
    double grantedAt = Double.NEGATIVE_INFINITY;

    AgentMode mode = AgentMode.LEARNING;

    /** It is 0 until the agent's first negotiation. */
    double priority;

    /** The priority before the heuristics' factor, and that factor. */
    double ownPriority;

    double priorityFactor = 1;

    /** The names of the strategies that the heuristics' bounds rule out. */
    List<String> outOfBounds = List.of();

    /** The agent's time per fixed step, in the last frame that had a step. */
    double stepMs;

    /** Whether the agent has been seen to run amortised systems. */
    boolean amortises;

    /** A running mean of the share of its whole work that amortised systems can leave undone. */
    double amortisedShare;

    /** During a retry, overruns are tolerated until the granted strategy has run for this many frames in total. */
    long retryUntilFrame;

    /**
     * For this many more frames, a time far above the quote is blamed on newly loaded code and the frame is ignored.
     */
    int warmUpFrames;

    /** The factor by which the agent's cost was expected to grow soon, at the last tick. */
    double growth = 1;

    /** Follows the size that the agent reports. It is null while the agent's cost is taken to follow the entities. */
    private @Nullable CountTrend ownTrend;

    AgentAccount(AgentLink link, int warmUpFrames) {
        this.warmUpFrames = warmUpFrames;
        this.link = link;
        granted = link.firstGrant();
        costs = new AgentCosts(link.firstQuotes(), granted.quote());
    }

    String name() {
        return link.profile().name();
    }

    /**
     * Notes the agent's present size and, unless a loading screen is up, what it costs at that size. Then updates
     * {@link #growth}.
     */
    void forecast(double seconds, int entities, boolean loading, LoadForecast entityForecast) {
        OptionalInt reported = link.reportedSize();
        int size = reported.orElse(entities);
        if (ownTrend == null && reported.isPresent()) {
            // The model's points so far are by entity count.
            costs.model().clear();
            ownTrend = new CountTrend();
        }
        if (ownTrend != null) {
            ownTrend.add(seconds, size);
        }
        if (costs.estimate().isKnown() && !loading) {
            costs.model().add(size, costs.estimate().millis());
        }
        growth = ownTrend == null ? entityForecast.growth(costs.model()) : ownTrend.growth(costs.model(), 0);
    }

    /** Returns every strategy, and every level of a continuous one, that the agent could move to. */
    List<Strategy> offered() {
        return Levels.of(costs.quotes(), granted.quote());
    }

    /** Returns those of them that the agent's mode allows. */
    List<Strategy> allowedByMode() {
        if (mode instanceof AgentMode.Stable) {
            List<Strategy> lower = offered().stream()
                    .filter(quote -> quote.quality() <= granted.quote().quality() || isGranted(quote))
                    .toList();
            return lower.isEmpty() ? offered() : lower;
        }
        return Levels.of(AgentModes.allowed(mode, costs.quotes()), granted.quote());
    }

    /**
     * Returns those that the mode and the heuristics allow. While they are overridden, only their upper bounds hold.
     */
    List<Strategy> allowed(boolean overridden, CombinedAdvice advice) {
        List<Strategy> allowed = advice.bound(name(), allowedByMode(), costs.quotes());
        if (!overridden || mode instanceof AgentMode.Stable) {
            return allowed;
        }
        List<String> names = costs.quotes().stream().map(Strategy::name).toList();
        return Levels.of(
                costs.quotes().subList(0, names.indexOf(allowed.getLast().name()) + 1), granted.quote());
    }

    /** Returns a strategy at the same level, as it is quoted now. */
    Strategy requoted(Strategy earlier) {
        return costs.find(earlier.name()).orElse(earlier).at(earlier.level());
    }

    Strategy cheapest() {
        return Collections.min(offered(), Comparator.comparingDouble(costs.predict(false)));
    }

    /** Returns whether this is the granted strategy, at the granted level. */
    boolean isGranted(Strategy quote) {
        return Levels.same(quote, granted.quote());
    }

    /** Returns whether running this would be a switch, and not just a change of level. */
    boolean isSwitch(Strategy quote) {
        return !quote.name().equals(granted.strategy());
    }

    ControlSnapshot.Agent snapshot() {
        ToDoubleFunction<Strategy> expected = costs.predict(false);
        double measuredMs = costs.estimate().isKnown() ? costs.estimate().millis() : Double.NaN;
        return new ControlSnapshot.Agent(
                name(),
                link.origin().source(),
                mode,
                priority,
                granted.strategy(),
                granted.quote().isContinuous() ? granted.level() : Double.NaN,
                measuredMs,
                new ControlSnapshot.Forecast(costs.model().complexity(), measuredMs * growth),
                costs.quotes().stream()
                        .map(quote -> isSwitch(quote) ? quote : quote.at(granted.level()))
                        .map(quote -> new ControlSnapshot.StrategyCost(
                                quote, expected.applyAsDouble(quote), costs.switchMs(quote.name())))
                        .toList());
    }

    boolean isBeingRetried() {
        return costs.framesRun(granted.strategy()) < retryUntilFrame;
    }
}
