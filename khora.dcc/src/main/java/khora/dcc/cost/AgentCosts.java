package khora.dcc.cost;

import static java.util.Objects.requireNonNull;

import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import khora.api.agent.Strategy;
import khora.dcc.link.RememberedCosts;
import org.jspecify.annotations.Nullable;

/**
 * Measures what one agent costs with the strategy that it runs, and predicts what it would cost with the others.
 *
 * <p>All predictions go through <i>rates</i>: measured time per quoted millisecond. The running strategy's rate follows
 * the load and the machine, and {@link StrategyRatios} relates the other strategies' rates to it.
 */
public final class AgentCosts {
    /** Quotes are scaled to the measurement by at most this factor, in either direction. */
    private static final double MAX_CALIBRATION = 4;

    /**
     * A strategy counts as cold, meaning that the JIT may not have compiled it, until it has run for this many frames.
     */
    public static final int COLD_FRAMES = 60;

    /** Cold code is slower by at least this factor. A smaller excess is taken for noise or a wrong quote. */
    public static final double COLD_EXCESS = 1.5;

    /** For this many frames after a switch, an unexpected cost is blamed on the new strategy and not on the load. */
    private static final int FRAMES_TO_COMPARE = 12;

    /**
     * Shorter times are mostly the cost of calling and timing a system. What a strategy such as "off" that is quoted below this really costs is a fixed cost, and says nothing about the quotes of the others.
     */
    private static final double NEGLIGIBLE_MS = 0.05;

    /**
     * Trusted costs from an earlier run are not doubted for this many frames. After that they may be retried like any
     * others, so that one bad measurement does not rule a strategy out in every later run.
     */
    private static final int TRUSTED_FRAMES = 1800;

    /** What a strategy costs over its quote may all be fixed, for one that is quoted this many times dearer. */
    private static final double FAR_BEYOND = 10;

    /** A change of level whose effect is still being measured. The ratios are the new level's over the old one's. */
    private record Move(double quoteRatio, double fromMs, double predictedRatio, long frame) {}

    private final TimeEstimator estimate = new TimeEstimator();
    private final Map<String, LevelElasticity> elasticities = new HashMap<>();
    private final StrategyRatios ratios = new StrategyRatios();
    private final SwitchCosts switchCosts = new SwitchCosts();
    private final CostModel model = new CostModel();
    private final Map<String, Long> framesRun = new HashMap<>();
    private RememberedCosts remembered = new RememberedCosts(Map.of(), false);
    private List<Strategy> quotes;
    private Strategy running;
    private long frames;
    private long framesSinceSwitch;
    private double expectedMs;
    private double firstMs;
    private @Nullable Move move;

    /** The strategy that ran before the last switch, or null if it was never measured. */
    private @Nullable String previous;

    /** The previous strategy's rate at the moment of the switch, and over the seconds before it. */
    private double previousRate;

    private double previousUsualRate;

    /** Whether that rate is of the agent's very first frames, and was still falling as the JIT warmed up. */
    private boolean previousWasStartingUp;

    public AgentCosts(List<Strategy> quotes, Strategy running) {
        this.quotes = quotes;
        this.running = running;
        this.expectedMs = running.millis();
    }

    /** Starts from the costs of an earlier run. Call it before the first frame is added. */
    public void remember(RememberedCosts earlier) {
        remembered = earlier;
        List<String> known = quotes.stream()
                .map(Strategy::name)
                .filter(earlier.strategies()::containsKey)
                .toList();
        for (int i = 0; i < known.size(); i++) {
            String name = known.get(i);
            if (earlier.trusted()) {
                switchCosts.remember(
                        name, requireNonNull(earlier.strategies().get(name)).switchMs());
            }
            known.subList(0, i)
                    .forEach(other -> ratios.remember(other, name, rememberedRate(name) / rememberedRate(other)));
        }
    }

    private double rememberedRate(String strategy) {
        RememberedCosts.Measured measured = remembered.strategies().get(strategy);
        return measured == null || measured.msPerQuotedMs() == 0 ? 1 : measured.msPerQuotedMs();
    }

    /** Returns what is worth keeping for another run, or nothing while the running strategy is cold. */
    public Optional<RememberedCosts> toRemember() {
        if (isCold(running.name())) {
            return Optional.empty();
        }
        double rate = rate(estimate.usual());
        Map<String, RememberedCosts.Measured> strategies = new HashMap<>();
        ratios.relativeTo(running.name(), false)
                .forEach((name, factor) ->
                        strategies.put(name, new RememberedCosts.Measured(rate * factor, switchCosts.of(name, false))));
        return Optional.of(new RememberedCosts(strategies, true));
    }

    public void setQuotes(List<Strategy> latest) {
        quotes = latest;
        running = find(running.name()).orElse(running).at(running.level());
    }

    public List<Strategy> quotes() {
        return quotes;
    }

    public Optional<Strategy> find(String name) {
        return quotes.stream().filter(quote -> quote.name().equals(name)).findFirst();
    }

    /** Follows the strategy and the level that a frame ran with, and returns whether it is the first after a switch. */
    public boolean follow(String strategy, double level) {
        if (!strategy.equals(running.name())) {
            find(strategy).ifPresent(next -> switchTo(next.at(level)));
        } else if (level != running.level()) {
            moveTo(running.at(level));
        }
        return framesSinceSwitch == 0 && previous != null;
    }

    private void moveTo(Strategy next) {
        endMove();
        double quoteRatio = floored(next.millis()) / floored(running.millis());
        double factor = floored(atLevel(next, estimate.millis())) / floored(estimate.millis());
        move = estimate.isKnown() && !isRunningNegligible()
                ? new Move(quoteRatio, floored(estimate.millis()), factor, frames)
                : null;
        estimate.scale(factor);
        model.rescale(factor);
        expectedMs *= factor;
        running = next;
    }

    /** Learns from the last move, unless it has hardly been measured. What lies within the noise confirms the prediction. */
    private void endMove() {
        if (move != null && frames - move.frame() >= 2) {
            double ratio = floored(estimate.millis()) / move.fromMs();
            elasticity().add(move.quoteRatio(), isNoise(ratio / move.predictedRatio()) ? move.predictedRatio() : ratio);
        }
        move = null;
    }

    private LevelElasticity elasticity() {
        return elasticities.computeIfAbsent(running.name(), _ -> new LevelElasticity());
    }

    private boolean isNoise(double factor) {
        return Math.abs(Math.log(factor)) <= Math.log1p(2 * estimate.spread() + 0.03);
    }

    /**
     * Adds a frame's time, and returns the part of it that is blamed on cold code.
     *
     * @param applyMs the time outside the agent's systems that its switch in this frame seems to have taken
     */
    public double add(double millis, double applyMs, double frameMs) {
        estimate.add(millis, frameMs);
        firstMs = frames == 0 ? millis : firstMs;
        frames++;
        framesSinceSwitch++;
        long framesInAll = framesRun.merge(running.name(), 1L, Long::sum);
        boolean cold = framesInAll <= COLD_FRAMES;
        if (cold) {
            estimate.forgetHistory();
        }
        if (previous != null && (cold || framesSinceSwitch <= FRAMES_TO_COMPARE)) {
            // A switch often comes at the peak of a slow spell, so the quotes are believed as far as either rate
            // allows.
            double factor = Math.clamp(
                    1,
                    rate(estimate.millis()) / Math.max(previousRate, previousUsualRate),
                    rate(estimate.millis()) / Math.min(previousRate, previousUsualRate));
            boolean isSpurious = isNoise(factor) || (previousWasStartingUp && factor < 1);
            ratios.updateLatest(previous, running.name(), isSpurious ? 1 : factor);
            if (framesSinceSwitch <= SwitchCosts.FRAMES_WATCHED) {
                switchCosts.watch(millis + applyMs);
            }
            switchCosts.settle(estimate.millis() * (1 + estimate.spread()));
        }
        if (move != null && frames - move.frame() >= FRAMES_TO_COMPARE) {
            endMove();
        }
        return cold && millis > COLD_EXCESS * expectedMs ? millis - expectedMs : 0;
    }

    private void switchTo(Strategy next) {
        endMove();
        expectedMs = predict(true).applyAsDouble(next);
        previous = estimate.isKnown() ? running.name() : null;
        if (previous != null) {
            previousRate = rate(estimate.millis());
            previousUsualRate = rate(estimate.usual());
            previousWasStartingUp = frames < COLD_FRAMES && firstMs > COLD_EXCESS * estimate.millis();
            // Start from the optimistic prediction, because the estimator follows a rise faster than a fall.
            double unclamped = next.millis()
                    * previousRate
                    * ratios.relativeTo(previous, doubtsRatios()).getOrDefault(next.name(), 1.0);
            ratios.add(previous, next.name());
            model.rescale(floored(unclamped) / floored(estimate.millis()));
            estimate.resetTo(unclamped);
        }
        switchCosts.begin(next.name(), isCold(next.name()));
        running = next;
        framesSinceSwitch = 0;
    }

    private double rate(double measuredMs) {
        return isRunningNegligible() ? 1 : floored(measuredMs) / running.millis();
    }

    private boolean isRunningNegligible() {
        return running.millis() < NEGLIGIBLE_MS;
    }

    /** Predicts the running strategy's time at another level. */
    private double atLevel(Strategy quote, double runningMs) {
        if (quote.level() == running.level()) {
            return runningMs;
        }
        return isRunningNegligible()
                ? Math.max(0, runningMs + quote.millis() - running.millis())
                : floored(runningMs) * elasticity().costRatio(floored(quote.millis()) / running.millis());
    }

    private static double floored(double millis) {
        return Math.max(NEGLIGIBLE_MS, millis);
    }

    /** Says whether it started from costs that were measured under the same conditions. */
    public boolean isTrusted() {
        return remembered.trusted();
    }

    private boolean doubtsRatios() {
        return !remembered.trusted() || frames > TRUSTED_FRAMES;
    }

    /** Returns {@link #predict(double, boolean)} at the running strategy's present level. */
    public ToDoubleFunction<Strategy> predict(boolean optimistic) {
        return predict(estimate.millis(), optimistic);
    }

    /**
     * Returns a function that predicts a strategy's time in milliseconds, given that of the running one.
     *
     * <p>A strategy that has run before keeps the cost ratio that was measured for it. Any other has its quote scaled
     * by the running strategy's rate. Beyond the quotes of those that have run, that factor is clamped, and the time that the clamp leaves unexplained is added
     * as a fixed cost.
     *
     * @param optimistic whether to use the lowest plausible ratios instead of the likely ones. A strategy that is still
     *     cold is then assumed to be no worse than its quote suggests.
     */
    public ToDoubleFunction<Strategy> predict(double runningMs, boolean optimistic) {
        if (!estimate.isKnown()) {
            return quote -> quote.millis() * rememberedRate(quote.name());
        }
        boolean doubts = optimistic && doubtsRatios();
        double rate = rate(runningMs);
        double calibration = Math.clamp(rate, 1 / MAX_CALIBRATION, MAX_CALIBRATION);
        double unexplained = floored(runningMs) - calibration * floored(running.millis());
        Map<String, Double> seen = ratios.relativeTo(running.name(), doubts);
        return quote -> {
            if (quote.name().equals(running.name())) {
                return atLevel(quote, runningMs);
            }
            Double factor = seen.get(quote.name());
            if (factor == null && doubts && quote.millis() > FAR_BEYOND * floored(running.millis())) {
                return Math.min(quote.millis() * calibration, quote.millis() + runningMs);
            }
            if (factor == null) {
                return isBetweenMeasured(quote, seen.keySet())
                        ? scaled(quote, rate)
                        : Math.max(0, scaled(quote, calibration) + unexplained);
            }
            return scaled(quote, rate * (doubts && isCold(quote.name()) ? Math.min(1, factor) : factor));
        };
    }

    private boolean isBetweenMeasured(Strategy quote, Set<String> measured) {
        DoubleSummaryStatistics range = quotes.stream()
                .filter(other -> measured.contains(other.name()) && other.millis() >= NEGLIGIBLE_MS)
                .mapToDouble(Strategy::millis)
                .summaryStatistics();
        return quote.millis() > range.getMin() && quote.millis() < range.getMax();
    }

    private static double scaled(Strategy quote, double rate) {
        return rate * (rate > 1 ? floored(quote.millis()) : quote.millis());
    }

    /** Returns how much slower than usual the worst frame after a switch to a strategy is expected to be. */
    public double switchMs(String strategy) {
        return switchCosts.of(strategy, isCold(strategy));
    }

    /** Returns whether the running strategy has only just begun, so that its times do not show the load. */
    public boolean isSettling() {
        return framesSinceSwitch <= FRAMES_TO_COMPARE;
    }

    public boolean isCold(String strategy) {
        return framesRun(strategy) < COLD_FRAMES;
    }

    public TimeEstimator estimate() {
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
