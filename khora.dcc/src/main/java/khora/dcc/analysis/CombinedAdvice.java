package khora.dcc.analysis;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.agent.Importance;
import khora.api.agent.Strategy;
import khora.api.control.Advice;
import khora.api.control.AgentMode;
import khora.dcc.link.Cause;
import org.jspecify.annotations.Nullable;

/**
 * The advice of all heuristics at one tick. For each kind of advice the strongest wins, and a tie goes to the first
 * source by name. So neither the result nor its explanation depends on the order of the heuristics, and two heuristics
 * that ask for the same thing do not compound.
 */
public record CombinedAdvice(List<Entry> entries) {
    /**
     * One heuristic's advice.
     *
     * @param newlyAsksToNegotiate whether it asks for a negotiation at this tick and did not at the last
     */
    public record Entry(String source, Advice advice, boolean newlyAsksToNegotiate) {}

    /** Returns the largest relaxation that is asked for, within the lowest limit on it. */
    public double relaxation() {
        return Math.min(askedRelaxation(), relaxationLimit());
    }

    private double askedRelaxation() {
        return entries.stream()
                .mapToDouble(entry -> entry.advice().relaxation())
                .max()
                .orElse(1);
    }

    private double relaxationLimit() {
        return entries.stream()
                .mapToDouble(entry -> entry.advice().relaxationLimit())
                .min()
                .orElse(Advice.MAX_RELAXATION);
    }

    public double tightening() {
        return entries.stream()
                .mapToDouble(entry -> entry.advice().tightening())
                .min()
                .orElse(1);
    }

    public double multiplierCap() {
        return entries.stream()
                .mapToDouble(entry -> entry.advice().multiplierCap())
                .min()
                .orElse(1);
    }

    /** Returns the highest importance that is suggested for an agent. */
    public Optional<Importance> importanceOf(String agent) {
        return entries.stream()
                .flatMap(entry -> Stream.ofNullable(entry.advice().importances().get(agent)))
                .min(Comparator.naturalOrder());
    }

    /**
     * Narrows the strategies that an agent's mode allows to the advised bounds, and never to nothing.
     *
     * <p>The highest minimum and the lowest maximum hold. Where they cross the maximum wins, because it protects the
     * frame. If the mode allows nothing between them, its strategy nearest to them remains, so a pin stays a pin. A
     * bound that names no quoted strategy is ignored.
     *
     * @param allowed some of the quotes, in their order
     */
    public List<Strategy> bound(String agent, List<Strategy> allowed, List<Strategy> quotes) {
        List<AgentMode.Bounded> bounds = entries.stream()
                .flatMap(entry -> Stream.ofNullable(entry.advice().bounds().get(agent)))
                .toList();
        if (bounds.isEmpty()) {
            return allowed;
        }
        List<String> names = quotes.stream().map(Strategy::name).toList();
        int last = positions(bounds, AgentMode.Bounded::max, names).min().orElse(names.size() - 1);
        int first = Math.min(
                last, positions(bounds, AgentMode.Bounded::min, names).max().orElse(0));
        ToIntFunction<Strategy> distance = strategy -> {
            int position = names.indexOf(strategy.name());
            return Math.abs(position - Math.clamp(position, first, last));
        };
        int least = allowed.stream().mapToInt(distance).min().orElse(0);
        return allowed.stream()
                .filter(strategy -> distance.applyAsInt(strategy) == least)
                .toList();
    }

    private static IntStream positions(
            List<AgentMode.Bounded> bounds, Function<AgentMode.Bounded, @Nullable String> end, List<String> names) {
        return bounds.stream()
                .flatMap(bound -> Stream.ofNullable(end.apply(bound)))
                .mapToInt(names::indexOf)
                .filter(position -> position >= 0);
    }

    /**
     * Returns the largest rise times the deepest cut that is advised for an agent's priority. A product of all factors
     * would compound, and its rounding would depend on their order.
     */
    public double priorityFactor(String agent) {
        double rise = 1;
        double cut = 1;
        for (Entry entry : entries) {
            rise = Math.max(rise, factorOf(entry, agent));
            cut = Math.min(cut, factorOf(entry, agent));
        }
        return rise * cut;
    }

    private static double factorOf(Entry entry, String agent) {
        return entry.advice().priorityFactors().getOrDefault(agent, 1.0);
    }

    /** Returns the cause of an agent's bounds. If several heuristics bound it, it joins their reasons. */
    public Optional<Cause> whyBound(String agent) {
        return entries.stream()
                .filter(entry -> entry.advice().bounds().containsKey(agent))
                .map(entry -> new Cause(entry.advice().reason(), entry.source()))
                .sorted(Comparator.comparing(Cause::source).thenComparing(Cause::reason))
                .distinct()
                .reduce((first, next) -> new Cause(first.reason() + ", and " + next.reason(), first.source()));
    }

    /** Returns the cause of the factor that takes an agent's priority furthest, up or down. */
    public Optional<Cause> whyScaled(String agent) {
        return strongest(entry -> Math.max(factorOf(entry, agent), 1 / factorOf(entry, agent)) - 1);
    }

    /** Returns the cause of {@link #relaxation}: the limit if that holds it down, or else the largest request. */
    public Optional<Cause> whyRelaxed() {
        return relaxationLimit() < askedRelaxation()
                ? strongest(entry -> Advice.MAX_RELAXATION - entry.advice().relaxationLimit())
                : strongest(entry -> entry.advice().relaxation() - 1);
    }

    /** Returns the cause of the largest cut in the budget, if there is any cut. */
    public Optional<Cause> whyLimited() {
        return strongest(
                entry -> 1 - entry.advice().tightening() * entry.advice().multiplierCap());
    }

    public Optional<Cause> whyCheapest() {
        return strongest(entry -> entry.advice().forcesCheapest() ? 1 : 0);
    }

    public Optional<Cause> whyNegotiate() {
        return strongest(entry -> entry.newlyAsksToNegotiate() ? 1 : 0);
    }

    private Optional<Cause> strongest(ToDoubleFunction<Entry> strength) {
        return entries.stream()
                .filter(entry -> strength.applyAsDouble(entry) > 0)
                .min(Comparator.<Entry>comparingDouble(entry -> -strength.applyAsDouble(entry))
                        .thenComparing(Entry::source)
                        .thenComparing(entry -> entry.advice().reason()))
                .map(entry -> new Cause(entry.advice().reason(), entry.source()));
    }
}
