package khora.dcc.negotiation;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import khora.api.agent.Strategy;
import khora.dcc.cost.AgentCosts;

/**
 * Decides whether the agents keep their strategies. It downgrades as soon as the work stops fitting, and upgrades only
 * after the wait that {@link UpgradeBackoff} sets.
 */
final class StrategySelector {
    /**
     * The current strategies are dropped once they do not fit with this share of the measured noise added. Between this
     * share and the whole noise, they are dropped only if frames are really missed. An upgrade needs more room than
     * this, and the gap is the hysteresis.
     */
    private static final double KEEP_MARGIN = 0.6;

    /** How many of the recent frames may narrowly miss before a choice with a thin margin is given up. */
    private static final int MAX_NEAR_MISSES = 2;

    /** A frame that misses by more than this many times the noise is a hitch, and is not counted as a near miss. */
    private static final double NEAR_MISS_MARGINS = 2;

    /** A retry ends after this time at the latest, since an agent that is skipped in every frame never finishes it. */
    private static final double MAX_RETRY_SECONDS = 2;

    /** The same for the wait for cold code. */
    private static final double MAX_COLD_SECONDS = 2;

    /** Why the strategies change. */
    enum Occasion {
        /** An input of the last choice has changed. */
        NEW_INPUT,
        NO_FIT,
        ROOM,
        RETRY
    }

    /** One strategy for each agent, in the order of the accounts. */
    record Selection(List<Strategy> choice, Occasion occasion) {}

    private final FrameAccounting accounting;
    private final UpgradeBackoff backoff = new UpgradeBackoff();
    private long shifts;
    private double now;
    private double retryUntil;

    StrategySelector(FrameAccounting accounting) {
        this.accounting = accounting;
    }

    void tick(double seconds) {
        now = seconds;
        backoff.tick(seconds, accounting.shifts() != shifts, accounting.spikes.isSpiky());
        shifts = accounting.shifts();
    }

    /** Chooses without any wait. It is for when an input of the last choice has changed. */
    Selection selectFromScratch(CostTable table) {
        backoff.recordRoom(false);
        return new Selection(bestFitting(table), Occasion.NEW_INPUT);
    }

    /** Returns a downgrade or an upgrade of the current strategies, or nothing if they should stay. */
    Optional<Selection> review(CostTable table, List<Strategy> current) {
        if (isMeasuringColdCode()) {
            return Optional.empty();
        }
        if (table.fits(current, KEEP_MARGIN)
                && (table.fits(current, 1) || nearMisses(table.budget().millis()) <= MAX_NEAR_MISSES)) {
            return upgrade(table, current);
        }
        backoff.recordRoom(false);
        List<Strategy> lower = downgrade(table);
        if (!table.savesAnything(lower, current) || isRetrying()) {
            return Optional.empty();
        }
        backoff.downgraded(table.hasSwitch(lower));
        return Optional.of(new Selection(lower, Occasion.NO_FIT));
    }

    /**
     * Returns whether to wait for the JIT. Cold code makes a strategy look too dear. Where headroom or amortised systems
     * keep the frames on time all the same, acting on that would only throw the warming away.
     */
    private boolean isMeasuringColdCode() {
        return !accounting.isOverrunning()
                && accounting.accounts().stream()
                        .anyMatch(account -> (account.amortises || accounting.spikes.isSpiky())
                                && account.costs.estimate().isKnown()
                                && account.costs.isCold(account.granted.strategy())
                                && now < account.grantedAt + MAX_COLD_SECONDS);
    }

    /** Under a spiky load a little of the headroom is given up before an agent switches, since it varies by as much. */
    private List<Strategy> downgrade(CostTable table) {
        List<Strategy> lower = table.best(backoff.marginForDowngrade()).orElseGet(() -> fallback(table));
        if (accounting.spikes.isSpiky() && !accounting.isOverrunning() && table.hasSwitch(lower)) {
            CostTable levels = table.withoutSwitches();
            List<Strategy> lowest = levels.cheapest();
            return levels.best(backoff.marginForDowngrade()).orElse(table.fits(lowest, 0) ? lowest : lower);
        }
        return lower;
    }

    /**
     * Upgrades after a short wait if a better choice fits at its likely costs. If one fits only at optimistic costs, it
     * is retried after a longer wait.
     */
    private Optional<Selection> upgrade(CostTable table, List<Strategy> current) {
        if (table.isHighestQuality(current)) {
            backoff.recordRoom(false);
            return Optional.empty();
        }

        Predicate<List<Strategy>> isBetter = choice -> table.value(choice) > table.value(current);
        Optional<List<Strategy>> optimisticChoice =
                table.best(backoff.marginForUpgrade(true)).filter(isBetter);
        backoff.recordRoom(optimisticChoice.isPresent());
        Optional<Selection> selection = optimisticChoice
                .filter(_ -> backoff.hasWaited(false))
                .flatMap(_ -> table.best(backoff.marginForUpgrade(false)).filter(isBetter))
                .map(choice -> new Selection(choice, Occasion.ROOM))
                .or(() -> optimisticChoice
                        .filter(_ -> backoff.hasWaited(true))
                        .filter(choice -> !isLongShot(table, choice)
                                || (backoff.allowsLongShot() && table.isWorthAMiss(choice, current)))
                        .map(this::retry));
        selection.ifPresent(taken -> {
            backoff.upgraded(table.hasSwitch(taken.choice()));
            if (taken.occasion() == Occasion.RETRY && isLongShot(table, taken.choice())) {
                backoff.tookLongShot();
            }
        });
        return selection;
    }

    /** Says whether a choice does not fit at its likely costs, under a load that makes those hard to trust. */
    private boolean isLongShot(CostTable table, List<Strategy> choice) {
        return accounting.spikes.isSpiky()
                && table.frameMs(choice) > table.budget().millis();
    }

    /**
     * Starts a retry of strategies whose earlier measurements may have been of cold code. Overruns are tolerated until
     * a strategy has tripled the frames that it has run, or is warm, so that the JIT gets to compile it.
     */
    private Selection retry(List<Strategy> choice) {
        retryUntil = now + MAX_RETRY_SECONDS;
        for (int i = 0; i < choice.size(); i++) {
            AgentAccount account = accounting.accounts().get(i);
            long frames = account.costs.framesRun(choice.get(i).name());
            boolean isRetried = account.isSwitch(choice.get(i));
            account.retryUntilFrame =
                    isRetried ? Math.max(frames + 2, Math.min(AgentCosts.COLD_FRAMES, 3 * frames)) : 0;
        }
        return new Selection(choice, Occasion.RETRY);
    }

    /** Returns whether a retry is under way. No downgrade is made during one. */
    boolean isRetrying() {
        return now < retryUntil && accounting.accounts().stream().anyMatch(AgentAccount::isBeingRetried);
    }

    private List<Strategy> bestFitting(CostTable table) {
        return table.best(backoff.marginFromScratch()).orElseGet(() -> fallback(table));
    }

    /** When nothing fits at the likely costs, returns the best choice at optimistic costs, or else the cheapest. */
    private static List<Strategy> fallback(CostTable table) {
        return table.best(new CostTable.SafetyMargin(1, 0, true)).orElseGet(table::cheapest);
    }

    private long nearMisses(double budgetMs) {
        double noiseMs = accounting.noiseMs();
        return IntStream.range(0, accounting.workMs.size())
                .mapToDouble(accounting.workMs::get)
                .filter(work -> work > budgetMs && work <= budgetMs + NEAR_MISS_MARGINS * noiseMs)
                .count();
    }
}
