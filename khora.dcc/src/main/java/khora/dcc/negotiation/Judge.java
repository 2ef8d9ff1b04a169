package khora.dcc.negotiation;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import khora.api.agent.Strategy;
import khora.dcc.cost.AgentCosts;

/** Decides whether the agents stay as they are: down at once when the work stops fitting, up after a wait. */
final class Judge {
    /**
     * Strategies are kept while this share of the noise still fits, and down to there only until frames really miss. The
     * gap to the margin for an upgrade is the hysteresis.
     */
    private static final double KEEP_MARGIN = 0.6;

    private static final int NEAR_MISSES_BORNE = 2;

    /** Beyond the margin times this, a missed frame is a hitch and says nothing against the strategies. */
    private static final double NEAR_MISS_MARGINS = 2;

    /** An agent that is skipped in every frame would otherwise never finish its try. */
    private static final double LONGEST_TRY_SECONDS = 2;

    /** A choice, and the words for why. */
    record Ruling(List<Strategy> choice, String reason) {}

    private final Ledger ledger;
    private final Patience patience = new Patience();
    private long shifts;
    private double now;
    private double tryUntil;

    Judge(Ledger ledger) {
        this.ledger = ledger;
    }

    void tick(double seconds) {
        now = seconds;
        patience.tick(seconds, ledger.shifts() != shifts);
        shifts = ledger.shifts();
    }

    /** Chooses anew, without waiting, because what the last choice rested on has changed. */
    Ruling afresh(Sheet sheet, String reason) {
        patience.sawRoom(false);
        return new Ruling(fitting(sheet), reason);
    }

    Optional<Ruling> review(Sheet sheet, List<Strategy> current, double budgetMs) {
        if (!sheet.fits(current, KEEP_MARGIN)
                || (!sheet.fits(current, 1) && nearMisses(budgetMs) > NEAR_MISSES_BORNE)) {
            patience.sawRoom(false);
            List<Strategy> lower = sheet.best(patience.downward()).orElseGet(() -> lastResort(sheet));
            if (lower.equals(current) || isTrying()) {
                return Optional.empty();
            }
            patience.downgraded();
            return Optional.of(new Ruling(lower, "the work did not fit"));
        }
        return upgrade(sheet, current);
    }

    private Optional<Ruling> upgrade(Sheet sheet, List<Strategy> current) {
        if (sheet.isBestOfAll(current)) {
            patience.sawRoom(false);
            return Optional.empty();
        }

        Predicate<List<Strategy>> isBetter = choice -> sheet.value(choice) > sheet.value(current);
        Optional<List<Strategy>> hoped = sheet.best(patience.upward(true)).filter(isBetter);
        patience.sawRoom(hoped.isPresent());
        Optional<Ruling> ruling = hoped.filter(_ -> patience.hasWaited(false))
                .flatMap(_ -> sheet.best(patience.upward(false)).filter(isBetter))
                .map(choice -> new Ruling(choice, "there is room"))
                .or(() -> hoped.filter(_ -> patience.hasWaited(true)).map(this::secondTry));
        ruling.ifPresent(_ -> patience.upgraded());
        return ruling;
    }

    /** Each try of a cold strategy lasts until it has run three times as long in all, so that the JIT gets to it. */
    private Ruling secondTry(List<Strategy> choice) {
        tryUntil = now + LONGEST_TRY_SECONDS;
        for (int i = 0; i < choice.size(); i++) {
            Party party = ledger.parties().get(i);
            long frames = party.costs.framesRun(choice.get(i).name());
            boolean isTried = !choice.get(i).name().equals(party.granted.strategy());
            party.graceUntilFrame = isTried ? Math.max(frames + 2, Math.min(AgentCosts.COLD_FRAMES, 3 * frames)) : 0;
        }
        return new Ruling(choice, "an earlier measurement may have been a fluke, and there may be room");
    }

    /** Says whether a second try is under way, during which an overrun is borne. */
    boolean isTrying() {
        return now < tryUntil && ledger.parties().stream().anyMatch(Party::isInGrace);
    }

    private List<Strategy> fitting(Sheet sheet) {
        return sheet.best(patience.afresh()).orElseGet(() -> lastResort(sheet));
    }

    private static List<Strategy> lastResort(Sheet sheet) {
        return sheet.best(new Sheet.Stance(1, 0, true)).orElseGet(sheet::cheapest);
    }

    private long nearMisses(double budgetMs) {
        double noiseMs = ledger.host.millis() * ledger.host.spread()
                + ledger.parties().stream()
                        .map(party -> party.costs.estimate())
                        .mapToDouble(cost -> cost.millis() * cost.spread())
                        .sum();
        return IntStream.range(0, ledger.workMs.size())
                .mapToDouble(ledger.workMs::get)
                .filter(work -> work > budgetMs && work <= budgetMs + NEAR_MISS_MARGINS * noiseMs)
                .count();
    }
}
