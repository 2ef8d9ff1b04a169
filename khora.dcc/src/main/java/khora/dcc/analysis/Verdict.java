package khora.dcc.analysis;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import khora.api.agent.Importance;
import khora.api.control.Advice;
import khora.dcc.link.Cause;

/**
 * All heuristics' advice at one tick. The strongest of each kind wins and a tie goes to the first by name, so neither
 * the outcome nor its explanation depends on the order of the heuristics. Nor do two reasons for one measure add up.
 */
public record Verdict(List<Opinion> opinions) {
    /**
     * One heuristic's advice.
     *
     * @param asksAnew whether it has just begun to ask for negotiation
     */
    public record Opinion(String source, Advice advice, boolean asksAnew) {}

    public double relaxation() {
        return opinions.stream()
                .mapToDouble(opinion -> opinion.advice().relaxation())
                .max()
                .orElse(1);
    }

    public double tightening() {
        return opinions.stream()
                .mapToDouble(opinion -> opinion.advice().tightening())
                .min()
                .orElse(1);
    }

    public double multiplierCap() {
        return opinions.stream()
                .mapToDouble(opinion -> opinion.advice().multiplierCap())
                .min()
                .orElse(1);
    }

    /** Returns the highest importance that is suggested for an agent. */
    public Optional<Importance> importanceOf(String agent) {
        return opinions.stream()
                .flatMap(opinion ->
                        Stream.ofNullable(opinion.advice().importances().get(agent)))
                .min(Comparator.naturalOrder());
    }

    public Optional<Cause> whyRelaxed() {
        return strongest(opinion -> opinion.advice().relaxation() - 1);
    }

    /** Returns who takes the most off the budget. */
    public Optional<Cause> whyLimited() {
        return strongest(
                opinion -> 1 - opinion.advice().tightening() * opinion.advice().multiplierCap());
    }

    public Optional<Cause> whyCheapest() {
        return strongest(opinion -> opinion.advice().forcesCheapest() ? 1 : 0);
    }

    public Optional<Cause> whyNegotiate() {
        return strongest(opinion -> opinion.asksAnew() ? 1 : 0);
    }

    private Optional<Cause> strongest(ToDoubleFunction<Opinion> strength) {
        return opinions.stream()
                .filter(opinion -> strength.applyAsDouble(opinion) > 0)
                .min(Comparator.<Opinion>comparingDouble(opinion -> -strength.applyAsDouble(opinion))
                        .thenComparing(Opinion::source)
                        .thenComparing(opinion -> opinion.advice().reason()))
                .map(opinion -> new Cause(opinion.advice().reason(), opinion.source()));
    }
}
