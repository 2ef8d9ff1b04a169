package khora.dcc.analysis;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import khora.api.control.Advice;

/**
 * All heuristics' advice at one tick. The strongest of each kind wins and a tie goes to the first by name, so neither the
 * outcome nor its explanation depends on the order of the heuristics.
 */
public record Verdict(List<Opinion> opinions) {
    /** One heuristic's advice. */
    public record Opinion(String source, Advice advice) {}

    public Optional<Opinion> mostRelaxing() {
        return strongest(advice -> advice.relaxation() - 1);
    }

    public Optional<Opinion> mostTightening() {
        return strongest(advice -> 1 - advice.tightening());
    }

    public Optional<Opinion> lowestCap() {
        return strongest(advice -> 1 - advice.multiplierCap());
    }

    public Optional<Opinion> forcingCheapest() {
        return strongest(advice -> advice.forcesCheapest() ? 1 : 0);
    }

    public double relaxation() {
        return mostRelaxing().map(opinion -> opinion.advice().relaxation()).orElse(1.0);
    }

    public double tightening() {
        return mostTightening().map(opinion -> opinion.advice().tightening()).orElse(1.0);
    }

    public double multiplierCap() {
        return lowestCap().map(opinion -> opinion.advice().multiplierCap()).orElse(1.0);
    }

    private Optional<Opinion> strongest(ToDoubleFunction<Advice> strength) {
        return opinions.stream()
                .filter(opinion -> strength.applyAsDouble(opinion.advice()) > 0)
                .min(Comparator.<Opinion>comparingDouble(opinion -> -strength.applyAsDouble(opinion.advice()))
                        .thenComparing(Opinion::source)
                        .thenComparing(opinion -> opinion.advice().reason()));
    }
}
