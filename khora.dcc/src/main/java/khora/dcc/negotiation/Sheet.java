package khora.dcc.negotiation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import khora.api.agent.Strategy;
import khora.dcc.arbitration.Arbiter;
import khora.dcc.arbitration.Cost;
import khora.dcc.arbitration.Option;

/** The choice to be made at one tick, priced. */
final class Sheet {
    /**
     * What staying on a strategy is worth, as a share of the mean priority. It breaks ties, and keeps three agents from
     * changing places for a gain that nobody would see.
     */
    private static final double LOYALTY = 0.01;

    /**
     * How careful a choice is.
     *
     * @param margin the share of the measured noise to leave room for
     * @param reserve the share of the budget to leave free besides
     * @param hopeful whether to price strategies as low as is plausible
     */
    record Stance(double margin, double reserve, boolean hopeful) {
        static final Stance PLAIN = new Stance(1, 0, false);
    }

    private final Ledger ledger;
    private final Cost budget;
    private final double hostMs;
    private final double loyalty;
    private final List<List<Strategy>> allowed;

    Sheet(Ledger ledger, Cost budget, double warnedHostMs, boolean overridden) {
        this.ledger = ledger;
        this.budget = budget;
        hostMs = Math.max(ledger.host.millis(), warnedHostMs);
        allowed = ledger.parties().stream()
                .map(party -> party.allowed(overridden))
                .toList();
        loyalty = LOYALTY
                * ledger.parties().stream()
                        .mapToDouble(party -> party.priority)
                        .average()
                        .orElse(0);
    }

    double hostMs() {
        return hostMs;
    }

    /** Returns the granted strategies, unless one of them is no longer on offer or allowed. */
    Optional<List<Strategy>> current() {
        List<Strategy> current = new ArrayList<>();
        for (int i = 0; i < allowed.size(); i++) {
            String granted = ledger.parties().get(i).granted.strategy();
            allowed.get(i).stream()
                    .filter(quote -> quote.name().equals(granted))
                    .forEach(current::add);
        }
        return current.size() == allowed.size() ? Optional.of(current) : Optional.empty();
    }

    boolean fits(List<Strategy> choice, double margin) {
        int[] positions = IntStream.range(0, choice.size())
                .map(i -> allowed.get(i).indexOf(choice.get(i)))
                .toArray();
        Stance stance = new Stance(margin, 0, false);
        return Arbiter.fits(options(stance), positions, limit(stance), ledger.makespan());
    }

    Optional<List<Strategy>> best(Stance stance) {
        return Arbiter.best(options(stance), limit(stance), ledger.makespan()).map(this::strategies);
    }

    /** Returns the quickest choice, within the memory limits if any is. */
    List<Strategy> cheapest() {
        List<List<Option>> byTime = options(new Stance(0, 0, false)).stream()
                .map(options -> options.stream()
                        .map(option -> new Option(option.cost(), -option.cost().millis()))
                        .toList())
                .toList();
        double any = Double.POSITIVE_INFINITY;
        return strategies(
                Arbiter.best(byTime, new Cost(any, budget.memoryBytes(), budget.vramBytes()), ledger.makespan())
                        .or(() -> Arbiter.best(byTime, new Cost(any, any, any), ledger.makespan()))
                        .orElseThrow());
    }

    /** Says whether no agent has anything better, in which case there is no need to search. */
    boolean isBestOfAll(List<Strategy> choice) {
        return IntStream.range(0, choice.size())
                .allMatch(i -> allowed.get(i).stream()
                        .allMatch(quote -> quote.quality() <= choice.get(i).quality()));
    }

    /** Returns the worth of a choice, loyalty included. */
    double value(List<Strategy> choice) {
        return IntStream.range(0, choice.size())
                .mapToDouble(i -> value(ledger.parties().get(i), choice.get(i)))
                .sum();
    }

    private double value(Party party, Strategy quote) {
        return party.priority * quote.quality() + (quote.name().equals(party.granted.strategy()) ? loyalty : 0);
    }

    private Cost limit(Stance stance) {
        return new Cost(
                budget.millis() * (1 - stance.reserve()) - hostMs * (1 + stance.margin() * ledger.host.spread()),
                budget.memoryBytes(),
                budget.vramBytes());
    }

    private List<List<Option>> options(Stance stance) {
        List<List<Option>> all = new ArrayList<>();
        for (int i = 0; i < allowed.size(); i++) {
            Party party = ledger.parties().get(i);
            ToDoubleFunction<Strategy> millis = party.costs.predict(stance.hopeful());
            double peak = 1
                    + (party.costs.estimate().isKnown()
                            ? stance.margin() * party.costs.estimate().spread()
                            : 0);
            all.add(allowed.get(i).stream()
                    .map(quote -> new Option(
                            new Cost(millis.applyAsDouble(quote) * peak, (double) quote.memoryBytes(), (double)
                                    quote.vramBytes()),
                            value(party, quote)))
                    .toList());
        }
        return all;
    }

    private List<Strategy> strategies(int[] positions) {
        return IntStream.range(0, positions.length)
                .mapToObj(i -> allowed.get(i).get(positions[i]))
                .toList();
    }
}
