package khora.dcc.negotiation;

import static java.util.Comparator.comparingDouble;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import khora.api.agent.Strategy;
import khora.dcc.arbitration.Arbiter;
import khora.dcc.arbitration.Arbiter.Option;
import khora.dcc.arbitration.Cost;
import khora.dcc.cost.TimeEstimator;

/**
 * The predicted cost and the value of every strategy that the agents may run, at one tick. It turns them into the
 * {@link Arbiter}'s input. A choice is a list with one strategy for each agent, in the order of the accounts.
 *
 * <p>Room for noise is kept in one of two ways. Under a calm load each cost is raised by its own spread. Under a spiky
 * one the costs stand as they usually are, and {@link khora.dcc.cost.Spikes} lowers the limit.
 */
final class CostTable {
    /**
     * What a switch must gain, as a share of the mean priority. Under a calm load that only breaks ties. Under a spiky
     * one the estimates wander, and a small gain would soon be traded back.
     */
    private static final double CALM_SWITCH_GAIN = 0.01;

    private static final double SPIKY_SWITCH_GAIN = 0.1;

    /** What a switch must gain in addition if it is likely to miss a frame. */
    private static final double MISSING_SWITCH_GAIN = 0.15;

    /**
     * What a change of level must gain, and what a continuous strategy is preferred by, since it will need no switch.
     */
    private static final double LEVEL_GAIN = 0.002;

    /**
     * If the spikes leave room for nothing, choices within this share of the cheapest are still taken. They miss
     * hardly more frames than it does.
     */
    private static final double NEARLY_CHEAPEST = 0.1;

    /** How much of the amortised work counts as headroom. Not all, since a spike may come after it has been done. */
    private static final double AMORTISED_CREDIT = 0.4;

    /** Of two strategies whose times are this close, the running one counts as the cheaper. */
    private static final double TIE_MS = 1e-6;

    /**
     * How much room a choice must leave.
     *
     * @param margin the multiple of the measured noise to add to each cost
     * @param reserve the share of the budget to leave free in addition
     * @param optimistic whether to use the lowest plausible costs instead of the likely ones
     */
    record SafetyMargin(double margin, double reserve, boolean optimistic) {

        static final SafetyMargin DEFAULT = of(1);

        static SafetyMargin of(double margin) {
            return new SafetyMargin(margin, 0, false);
        }

        /**
         * Returns the multiple of the recurring spike to leave room for. It is 1 at the margin at which a choice is
         * just kept, and grows slowly, since spikes are several times the size of noise.
         */
        double spikes() {
            return 0.85 + margin / 4;
        }
    }

    private final FrameAccounting accounting;
    private final Cost budget;
    private final double frameMs;
    private final double hostMs;
    private final List<List<Strategy>> allowed;
    private final List<ToDoubleFunction<Strategy>> likelyMs;
    private final double meanPriority;
    private final boolean spiky;

    /** What a frame costs with the granted strategies. */
    private final double grantedFrameMs;

    /** What a frame costs with each agent's fastest strategy, of those that the table was first made with. */
    private double cheapestFrameMs;

    CostTable(FrameAccounting accounting, Cost budget, double frameMs, double hostMs, List<List<Strategy>> allowed) {
        this.accounting = accounting;
        this.budget = budget;
        this.frameMs = frameMs;
        this.hostMs = hostMs;
        this.allowed = allowed;
        List<AgentAccount> accounts = accounting.accounts();
        likelyMs = predictions(false);
        meanPriority = accounts.stream()
                .mapToDouble(account -> account.priority)
                .average()
                .orElse(0);
        spiky = accounting.spikes.isSpiky();
        grantedFrameMs = frameMs(accounts.stream()
                .map(account -> account.requoted(account.granted.quote()))
                .toList());
        cheapestFrameMs =
                frameMs(agents().mapToObj(i -> Collections.min(allowed.get(i), comparingDouble(likelyMs.get(i))))
                        .toList());
    }

    private List<ToDoubleFunction<Strategy>> predictions(boolean optimistic) {
        return accounting.accounts().stream()
                .map(account -> account.costs.predict(accounting.planned(account.costs.estimate()), optimistic))
                .toList();
    }

    /** Returns a table in which levels may change, and no agent switches. */
    CostTable withoutSwitches() {
        CostTable levels = new CostTable(
                accounting,
                budget,
                frameMs,
                hostMs,
                agents().mapToObj(i -> allowed.get(i).stream()
                                .filter(quote -> !account(i).isSwitch(quote))
                                .toList())
                        .toList());
        levels.cheapestFrameMs = cheapestFrameMs;
        return levels;
    }

    private IntStream agents() {
        return IntStream.range(0, allowed.size());
    }

    private AgentAccount account(int agent) {
        return accounting.accounts().get(agent);
    }

    Cost budget() {
        return budget;
    }

    double hostMs() {
        return hostMs;
    }

    double grantedFrameMs() {
        return grantedFrameMs;
    }

    List<Strategy> allowed(int agent) {
        return allowed.get(agent);
    }

    /** Returns an agent's likely time with a strategy. */
    double millis(int agent, Strategy quote) {
        return likelyMs.get(agent).applyAsDouble(quote);
    }

    /** Returns a whole frame's likely time with a choice. */
    double frameMs(List<Strategy> choice) {
        return hostMs
                + accounting
                        .makespan()
                        .of(agents().mapToDouble(i -> millis(i, choice.get(i))).toArray());
    }

    /** Returns the granted strategies, unless one of them is no longer on offer or allowed. */
    Optional<List<Strategy>> current() {
        List<Strategy> current = agents().boxed()
                .flatMap(i ->
                        allowed.get(i).stream().filter(account(i)::isGranted).limit(1))
                .toList();
        return current.size() == allowed.size() ? Optional.of(current) : Optional.empty();
    }

    boolean fits(List<Strategy> choice, double margin) {
        SafetyMargin safety = SafetyMargin.of(margin);
        return Arbiter.fits(
                options(choice.stream().map(List::of).toList(), safety),
                new int[choice.size()],
                limit(safety),
                accounting.makespan());
    }

    /** Returns the most valuable choice that fits, if any does. */
    Optional<List<Strategy>> best(SafetyMargin safety) {
        // The levels of a range make countless near-ties, which an exact search would go through for no gain.
        boolean exact = allowed.stream().flatMap(List::stream).noneMatch(Strategy::isContinuous);
        return Arbiter.best(options(allowed, safety), limit(safety), accounting.makespan(), exact)
                .map(this::strategies);
    }

    /** Returns the fastest choice within the memory limits, or the fastest of all if none is within them. */
    List<Strategy> cheapest() {
        List<List<Option>> byValue = options(allowed, SafetyMargin.of(0));
        List<List<Option>> byTime = agents().mapToObj(i -> IntStream.range(
                                0, allowed.get(i).size())
                        .mapToObj(k -> {
                            Cost cost = byValue.get(i).get(k).cost();
                            return new Option(
                                    cost,
                                    -cost.millis()
                                            + (account(i)
                                                            .isSwitch(allowed.get(i)
                                                                    .get(k))
                                                    ? 0
                                                    : TIE_MS));
                        })
                        .toList())
                .toList();
        double any = Double.POSITIVE_INFINITY;
        return strategies(
                Arbiter.best(byTime, new Cost(any, budget.memoryBytes(), budget.vramBytes()), accounting.makespan())
                        .or(() -> Arbiter.best(byTime, new Cost(any, any, any), accounting.makespan()))
                        .orElseThrow());
    }

    /** Returns a frame's likely time with each agent's fastest allowed strategy. */
    double cheapestFrameMs() {
        return cheapestFrameMs;
    }

    /** Returns whether every agent is at its highest allowed quality, so that no upgrade needs to be searched for. */
    boolean isHighestQuality(List<Strategy> choice) {
        return agents().allMatch(i -> allowed.get(i).stream()
                .allMatch(quote -> quote.quality() <= choice.get(i).quality()));
    }

    boolean isLowestQuality(List<Strategy> choice) {
        return agents().allMatch(i -> allowed.get(i).stream()
                .allMatch(quote -> quote.quality() >= choice.get(i).quality()));
    }

    /** Returns whether a choice takes less time or memory than another, for at least one agent. */
    boolean savesAnything(List<Strategy> choice, List<Strategy> other) {
        return agents().anyMatch(i -> millis(i, choice.get(i)) < millis(i, other.get(i))
                || choice.get(i).memoryBytes() < other.get(i).memoryBytes()
                || choice.get(i).vramBytes() < other.get(i).vramBytes());
    }

    /** Returns whether a choice has an agent switch, and not just change its level. */
    boolean hasSwitch(List<Strategy> choice) {
        return agents().anyMatch(i -> account(i).isSwitch(choice.get(i)));
    }

    /** Returns the sum of priority times quality, less what the changes from the granted strategies must gain. */
    double value(List<Strategy> choice) {
        return agents().mapToDouble(i -> value(i, choice.get(i))).sum();
    }

    /** Returns whether a choice gains enough over another to be worth a missed frame. */
    boolean isWorthAMiss(List<Strategy> choice, List<Strategy> other) {
        return value(choice) - value(other) >= MISSING_SWITCH_GAIN * meanPriority;
    }

    private double value(int agent, Strategy quote) {
        AgentAccount account = account(agent);
        double needed = account.isGranted(quote) ? 0 : LEVEL_GAIN;
        if (account.isSwitch(quote)) {
            needed = (spiky ? SPIKY_SWITCH_GAIN : CALM_SWITCH_GAIN)
                    + (switchMisses(agent, quote) ? MISSING_SWITCH_GAIN : 0)
                    - (quote.isContinuous() ? LEVEL_GAIN : 0);
        }
        return account.priority * quote.quality() - needed * meanPriority;
    }

    /** Returns whether a switch to a strategy would make a frame late that the strategy itself would not. */
    private boolean switchMisses(int agent, Strategy quote) {
        AgentAccount account = account(agent);
        double switchMs = account.costs.switchMs(quote.name());
        if (switchMs == 0) {
            return false;
        }
        double frame = grantedFrameMs + millis(agent, quote) - millis(agent, account.requoted(account.granted.quote()));
        return frame <= frameMs && frame + switchMs > frameMs;
    }

    /**
     * Returns what is left for the agents once the host, the room for noise and the reserve are taken from the budget.
     */
    private Cost limit(SafetyMargin safety) {
        double millis = budget.millis() * (1 - safety.reserve());
        if (spiky) {
            double nearlyCheapest = cheapestFrameMs() * (1 + NEARLY_CHEAPEST / Math.max(safety.margin(), 0.5));
            double headroom = Math.max(0, millis - accounting.spikes.limit(millis, safety.spikes()));
            headroom -= AMORTISED_CREDIT * Math.min(headroom, amortisedMs());
            millis = Math.clamp(nearlyCheapest, millis - headroom, millis) - hostMs;
        } else {
            millis -= hostMs * (1 + safety.margin() * accounting.host.spread());
        }
        return new Cost(millis, budget.memoryBytes(), budget.vramBytes());
    }

    /** Returns how much of the granted work gives way by itself when a frame runs late. */
    private double amortisedMs() {
        return agents().mapToDouble(i -> account(i).amortisedShare
                        * millis(i, account(i).requoted(account(i).granted.quote())))
                .sum();
    }

    private List<List<Option>> options(List<List<Strategy>> strategies, SafetyMargin safety) {
        List<ToDoubleFunction<Strategy>> predictions = safety.optimistic() ? predictions(true) : likelyMs;
        return agents().mapToObj(i -> {
                    TimeEstimator estimate = account(i).costs.estimate();
                    double peak = 1 + (estimate.isKnown() && !spiky ? safety.margin() * estimate.spread() : 0);
                    return strategies.get(i).stream()
                            .map(quote -> new Option(
                                    new Cost(
                                            predictions.get(i).applyAsDouble(quote) * peak,
                                            (double) quote.memoryBytes(),
                                            (double) quote.vramBytes()),
                                    value(i, quote)))
                            .toList();
                })
                .toList();
    }

    private List<Strategy> strategies(int[] positions) {
        return agents().mapToObj(i -> allowed.get(i).get(positions[i])).toList();
    }
}
