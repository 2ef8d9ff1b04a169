package khora.dcc.analysis;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import khora.api.control.Advice;
import khora.api.layout.LayoutAdvice;
import khora.api.layout.PlacementAdvice;
import khora.api.spi.Notice;

/**
 * Advice that is not obeyed, in words, for the event that reports it.
 *
 * @param effect what obeying it would do, in words that follow "would"
 */
record ShadowedAdvice(String effect, String reason) {
    static final ShadowedAdvice NONE = new ShadowedAdvice("do nothing", "");

    private static final Pattern FIGURE = Pattern.compile("-?\\d[\\d.,]*([eE][-+]?\\d+)?");

    /** Factors are shown to this precision, and a change that it hides is no event. */
    private static final MathContext PRECISION = new MathContext(3);

    static ShadowedAdvice of(Advice advice) {
        List<String> effects = new ArrayList<>();
        if (advice.relaxation() > 1) {
            effects.add("relax the target by " + rounded(advice.relaxation()));
        }
        if (advice.relaxationLimit() < Advice.MAX_RELAXATION) {
            effects.add("limit relaxation to " + rounded(advice.relaxationLimit()));
        }
        if (advice.tightening() < 1) {
            effects.add("tighten the target to " + rounded(advice.tightening()));
        }
        if (advice.multiplierCap() < 1) {
            effects.add("cap the multiplier at " + rounded(advice.multiplierCap()));
        }
        if (advice.forcesCheapest()) {
            effects.add("force the cheapest strategies");
        }
        advice.bounds()
                .forEach((agent, bounds) ->
                        effects.add("keep " + agent + " from " + Objects.toString(bounds.min(), "its first strategy")
                                + " to " + Objects.toString(bounds.max(), "its last")));
        advice.priorityFactors()
                .forEach((agent, factor) -> effects.add("scale the priority of " + agent + " by " + rounded(factor)));
        advice.importances()
                .forEach((agent, level) ->
                        effects.add("make " + agent + " " + level.name().toLowerCase(Locale.ROOT)));
        if (advice.asksToNegotiate()) {
            effects.add("negotiate");
        }
        if (advice.isAlert()) {
            effects.add("alert");
        }
        return effects.isEmpty() ? NONE : new ShadowedAdvice(String.join(", ", effects), advice.reason());
    }

    static ShadowedAdvice of(String component, LayoutAdvice advice) {
        return advice.layout()
                .map(layout -> new ShadowedAdvice(
                        "give " + component + " the layout " + layout.name().toLowerCase(Locale.ROOT), advice.reason()))
                .orElse(NONE);
    }

    static ShadowedAdvice of(String component, PlacementAdvice advice) {
        return advice.placement()
                .map(placement -> new ShadowedAdvice(
                        "recommend the placement " + placement.name().toLowerCase(Locale.ROOT) + " for " + component,
                        advice.reason()))
                .orElse(NONE);
    }

    private static String rounded(double value) {
        return BigDecimal.valueOf(value).round(PRECISION).stripTrailingZeros().toPlainString();
    }

    /**
     * Posts an event if this differs from the advice before it. A reason often quotes a reading that moves at every
     * tick, so its figures do not count.
     */
    void reportChange(ShadowedAdvice before, String source, Consumer<Notice> notices) {
        if (!effect.equals(before.effect) || !reasonWithoutFigures().equals(before.reasonWithoutFigures())) {
            String text = equals(NONE)
                    ? "it would no longer " + before.effect
                    : "it would " + effect + (reason.isBlank() ? "" : ", since " + reason);
            notices.accept(Notice.change(Notice.Type.ADVICE_SHADOWED, source, text, before.effect, effect, source));
        }
    }

    private String reasonWithoutFigures() {
        return FIGURE.matcher(reason).replaceAll("");
    }
}
