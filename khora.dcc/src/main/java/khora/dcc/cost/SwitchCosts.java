package khora.dcc.cost;

import java.util.HashMap;
import java.util.Map;

/**
 * Measures how much slower than usual the worst frame is just after an agent switches to a strategy. That is the time
 * of {@code Agent.apply}, of filling caches and, at a first use, of running code that the JIT has not compiled.
 */
final class SwitchCosts {
    /** The cost of a switch is looked for in this many frames after it. */
    static final int FRAMES_WATCHED = 3;

    private final Map<String, Double> byStrategy = new HashMap<>();

    /**
     * The costs at first uses. They say nothing of a later switch to the same strategy, but much of other first uses.
     */
    private final Map<String, Double> firstUses = new HashMap<>();

    private String target = "";
    private boolean cold;
    private double worstMs;

    void remember(String strategy, double switchMs) {
        byStrategy.put(strategy, switchMs);
    }

    /** Begins to measure a switch. */
    void begin(String strategy, boolean isCold) {
        target = strategy;
        cold = isCold;
        worstMs = 0;
    }

    /** Adds one of the watched frames. */
    void watch(double millis) {
        worstMs = Math.max(worstMs, millis);
    }

    /** Compares the worst watched frame with the highest time that the strategy now seems to take in a usual one. */
    void settle(double usualPeakMs) {
        (cold ? firstUses : byStrategy).put(target, Math.max(0, worstMs - usualPeakMs));
    }

    /** Returns the expected cost of switching to a strategy. */
    double of(String strategy, boolean isCold) {
        double warm = byStrategy.getOrDefault(strategy, 0.0);
        double typicalFirstUse = firstUses.values().stream()
                .mapToDouble(Double::doubleValue)
                .average()
                .orElse(0);
        return isCold ? Math.max(warm, firstUses.getOrDefault(strategy, typicalFirstUse)) : warm;
    }
}
