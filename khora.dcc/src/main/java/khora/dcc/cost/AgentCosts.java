package khora.dcc.cost;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import khora.api.agent.Strategy;
import org.jspecify.annotations.Nullable;

/** What one agent costs with the strategy that it runs, and would cost with the others. */
public final class AgentCosts {
    private static final double MAX_CALIBRATION = 4;

    /** A strategy counts as cold, and maybe not yet compiled, for its first so many frames. */
    public static final int COLD_FRAMES = 60;

    /** Code that is not yet compiled is slower by at least this factor; anything less is noise or a wrong quote. */
    public static final double COLD_EXCESS = 1.5;

    /** How long after a switch a difference from what was expected is put down to the strategy, and not to the load. */
    private static final int FRAMES_TO_COMPARE = 12;

    /** Keeps a quote or a measurement of nothing from making a factor infinite. */
    private static final double LEAST_MS = 1e-3;

    private final Estimate estimate = new Estimate();
    private final Proportions proportions = new Proportions();
    private final CostModel model = new CostModel();
    private final Map<String, Long> framesRun = new HashMap<>();
    private List<Strategy> quotes;
    private Strategy running;
    private long framesInStint;
    private double expectedMs;

    /** The strategy before this one and its cost per quoted millisecond, while the two are being compared. */
    private @Nullable String predecessor;

    private double predecessorRate;

    public AgentCosts(List<Strategy> quotes, Strategy running) {
        this.quotes = quotes;
        this.running = running;
        this.expectedMs = running.millis();
    }

    public void setQuotes(List<Strategy> latest) {
        quotes = latest;
        running = find(running.name()).orElse(running);
    }

    public List<Strategy> quotes() {
        return quotes;
    }

    public Optional<Strategy> find(String name) {
        return quotes.stream().filter(quote -> quote.name().equals(name)).findFirst();
    }

    /** Adds a frame's time, and returns how much of it was an excess that cold code may explain. */
    public double add(String strategy, double millis, double frameMs) {
        if (!strategy.equals(running.name())) {
            find(strategy).ifPresent(this::switchTo);
        }
        estimate.add(millis, frameMs);
        framesInStint++;
        boolean cold = framesRun.merge(strategy, 1L, Long::sum) <= COLD_FRAMES;
        if (predecessor != null && (cold || framesInStint <= FRAMES_TO_COMPARE)) {
            double factor = rate() / predecessorRate;
            boolean isNoise = Math.abs(Math.log(factor)) <= Math.log1p(2 * estimate.spread() + 0.03);
            proportions.amend(predecessor, running.name(), isNoise ? 1 : factor);
        }
        return cold && millis > COLD_EXCESS * expectedMs ? millis - expectedMs : 0;
    }

    private void switchTo(Strategy next) {
        expectedMs = predict(true).applyAsDouble(next);
        predecessor = estimate.isKnown() ? running.name() : null;
        if (predecessor != null) {
            predecessorRate = rate();
            // The lower of the two figures, because an estimate is quicker to go up than down.
            double unclamped = next.millis()
                    * predecessorRate
                    * proportions.seenFrom(predecessor, true).getOrDefault(next.name(), 1.0);
            proportions.add(predecessor, next.name());
            model.rescale(Math.max(LEAST_MS, unclamped) / Math.max(LEAST_MS, estimate.millis()));
            estimate.expect(unclamped);
        }
        running = next;
        framesInStint = 0;
    }

    private double rate() {
        return Math.max(LEAST_MS, estimate.millis()) / Math.max(LEAST_MS, running.millis());
    }

    /**
     * Returns the time of each strategy. One that has run keeps the proportion that it was seen to have. The others have
     * their quotes calibrated by a clamped factor, with what the clamp leaves unexplained as a cost that no choice changes.
     *
     * @param hopeful whether to take the lowest plausible proportions instead of the likely ones; for a strategy that is still cold, its quote stays plausible
     */
    public ToDoubleFunction<Strategy> predict(boolean hopeful) {
        if (!estimate.isKnown()) {
            return Strategy::millis;
        }
        double rate = rate();
        double calibration = Math.clamp(rate, 1 / MAX_CALIBRATION, MAX_CALIBRATION);
        double unexplained = estimate.millis() - calibration * running.millis();
        Map<String, Double> seen = proportions.seenFrom(running.name(), hopeful);
        return quote -> {
            Double factor = seen.get(quote.name());
            if (factor != null && hopeful && framesRun(quote.name()) < COLD_FRAMES) {
                factor = Math.min(1, factor);
            }
            return factor == null
                    ? Math.max(0, quote.millis() * calibration + unexplained)
                    : Math.max(LEAST_MS, quote.millis()) * rate * factor;
        };
    }

    public Estimate estimate() {
        return estimate;
    }

    public CostModel model() {
        return model;
    }

    /** Returns for how many frames a strategy has run in all. */
    public long framesRun(String strategy) {
        return framesRun.getOrDefault(strategy, 0L);
    }
}
