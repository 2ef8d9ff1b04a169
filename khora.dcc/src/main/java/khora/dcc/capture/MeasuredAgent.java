package khora.dcc.capture;

import static java.util.Objects.requireNonNull;
import static khora.dcc.capture.CaptureFormat.MIN_QUOTE_MS;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import khora.api.agent.Strategy;
import khora.api.control.AgentMode;
import org.jspecify.annotations.Nullable;

/** Measures one agent's strategies from the frames of a run, and estimates those that did not run. */
final class MeasuredAgent {
    /** A continuous strategy is measured at this many evenly spaced levels, each from the frames nearest to it. */
    static final int LEVELS = 5;

    /** A quote that is wrong by more than this factor is taken to leave out a fixed cost, as the DCC assumes too. */
    private static final double MAX_CALIBRATION = 4;

    /**
     * What the rest of a frame did.
     *
     * @param stepFactor turns time in fixed steps into that of a frame that is on time; NaN if no step ran
     * @param hostMs the host's time outside fixed steps, which includes the agents' {@code apply}
     * @param switches the number of agents that changed their strategy
     * @param startingUp whether the frame is among the run's first, in which all code is cold
     */
    record Surroundings(double stepFactor, double hostMs, int switches, boolean loading, boolean startingUp) {}

    /** A strategy, at one of the {@link #LEVELS} if it is continuous. */
    private record Variant(Strategy strategy, int step) {
        static Variant nearest(Strategy strategy, double level) {
            double range = strategy.maxLevel() - strategy.minLevel();
            return new Variant(
                    strategy,
                    range == 0
                            ? 0
                            : Math.clamp(
                                    Math.round((level - strategy.minLevel()) / range * (LEVELS - 1)), 0, LEVELS - 1));
        }

        double quoteMs() {
            return Math.max(MIN_QUOTE_MS, strategy.at(levelAt(strategy, step)).millis());
        }
    }

    private final Map<String, MeasuredStrategy> strategies = new LinkedHashMap<>();
    private final CostProportions<Variant> proportions = new CostProportions<>();
    private Map<Variant, Double> biases = Map.of();
    private @Nullable AgentMode firstMode;
    private @Nullable MeasuredStrategy current;
    private double stepMs;
    private double lastHostMs;

    MeasuredAgent(CapturedRun.Agent agent) {
        agent.strategies().forEach(strategy -> strategies.put(strategy.name(), new MeasuredStrategy(strategy)));
    }

    static double levelAt(Strategy strategy, int step) {
        return strategy.minLevel() + (strategy.maxLevel() - strategy.minLevel()) * step / (LEVELS - 1);
    }

    boolean isSwitch(CapturedFrame.AgentTime time) {
        return current != null && !current.quote.name().equals(time.strategy());
    }

    /** Adds a frame, which has no time if the agent was absent. */
    void add(CapturedFrame.@Nullable AgentTime time, Surroundings around) {
        if (time == null) {
            current = null;
            return;
        }
        firstMode = firstMode == null ? time.terms().mode() : firstMode;
        MeasuredStrategy strategy = strategy(time.strategy());
        if (isSwitch(time)) {
            strategy.enter(lastHostMs, around.hostMs(), around.switches());
        } else {
            strategy.stay(around.hostMs());
        }
        current = strategy;
        lastHostMs = around.hostMs();
        if (time.activity() == Activity.RAN) {
            measure(strategy, time, around);
        }
    }

    private void measure(MeasuredStrategy strategy, CapturedFrame.AgentTime time, Surroundings around) {
        stepMs = Double.isNaN(around.stepFactor()) ? stepMs : time.stepMs() * around.stepFactor();
        double amortisedMs = time.amortisedMs() / Math.max(1e-6, time.shareDone());
        double wholeMs = Math.max(0, time.millis() - time.stepMs() - time.amortisedMs()) + stepMs + amortisedMs;
        double quoteMs = Math.max(MIN_QUOTE_MS, strategy.quote.at(time.level()).millis());
        boolean cold = strategy.isCold();
        strategy.add(new MeasuredStrategy.Sample(time.millis(), wholeMs, stepMs, amortisedMs, quoteMs));
        if (!around.loading() && !(cold && around.startingUp())) {
            double stated = CapturedFrame.Quote.of(strategy.quote).millis();
            CapturedFrame.Quote then = time.terms().quotes().get(time.strategy());
            double scale = then == null ? 1 : Math.max(MIN_QUOTE_MS, then.millis()) / Math.max(MIN_QUOTE_MS, stated);
            proportions.add(
                    Variant.nearest(strategy.quote, time.level()),
                    wholeMs,
                    Math.max(MIN_QUOTE_MS, quoteMs * scale),
                    cold);
        }
    }

    void finish() {
        biases = proportions.biases();
    }

    AgentMode firstMode() {
        return firstMode == null ? AgentMode.LEARNING : firstMode;
    }

    MeasuredStrategy strategy(String name) {
        return requireNonNull(strategies.get(name));
    }

    /** Says whether a strategy did not run, or too briefly for its code to warm up. */
    boolean isEstimated(Strategy strategy) {
        return strategy(strategy.name()).isCold()
                || biases.keySet().stream()
                        .noneMatch(variant -> variant.strategy().name().equals(strategy.name()));
    }

    /** Returns a strategy's true cost as a multiple of its quote, at one of the {@link #LEVELS}. */
    double bias(Strategy strategy, int step) {
        Variant wanted = new Variant(strategy(strategy.name()).quote, step);
        Double measured = biases.get(wanted);
        if (measured != null) {
            return measured;
        }
        return nearestMeasured(wanted)
                .map(nearest -> {
                    double bias = requireNonNull(biases.get(nearest));
                    double calibration = Math.min(bias, MAX_CALIBRATION);
                    return calibration + (bias - calibration) * nearest.quoteMs() / wanted.quoteMs();
                })
                .orElse(1.0);
    }

    /** Returns the strategy whose cold code, switches and shares stand for this one's: itself, if it has run. */
    MeasuredStrategy modelFor(Strategy strategy) {
        MeasuredStrategy own = strategy(strategy.name());
        return own.frames() > 0
                ? own
                : nearestMeasured(new Variant(own.quote, LEVELS / 2))
                        .map(variant -> strategy(variant.strategy().name()))
                        .orElse(own);
    }

    /** Prefers another level of the same strategy, and then the nearest quote. */
    private Optional<Variant> nearestMeasured(Variant wanted) {
        return biases.entrySet().stream()
                .filter(entry -> entry.getValue() * entry.getKey().quoteMs() >= CaptureFormat.NEGLIGIBLE_MS)
                .map(Map.Entry::getKey)
                .min(Comparator.<Variant, Boolean>comparing(variant -> !variant.strategy()
                                .name()
                                .equals(wanted.strategy().name()))
                        .thenComparingDouble(variant -> Math.abs(Math.log(variant.quoteMs() / wanted.quoteMs()))));
    }
}
