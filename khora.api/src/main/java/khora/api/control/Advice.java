package khora.api.control;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import khora.api.agent.AgentProfile;
import khora.api.agent.Importance;
import org.jspecify.annotations.Nullable;

/**
 * What a heuristic recommends, and why. Immutable: each recommendation returns a copy. Among all heuristics the
 * strongest recommendation of each kind wins, so their order does not matter.
 */
public final class Advice {
    /** Recommends nothing. */
    public static final Advice NONE = new Advice("");

    /** The most that the frame target can be relaxed by. */
    public static final double MAX_RELAXATION = 60;

    private final String reason;
    private double relaxation = 1;
    private double relaxationLimit = MAX_RELAXATION;
    private double tightening = 1;
    private double multiplierCap = 1;
    private boolean cheapest;
    private boolean alert;
    private boolean negotiate;
    private Map<String, Importance> importances = Map.of();
    private Map<String, AgentMode.Bounded> bounds = Map.of();
    private Map<String, Double> priorityFactors = Map.of();

    private Advice(String reason) {
        this.reason = requireNonNull(reason, "Advice needs a reason");
    }

    /** Begins advice. The reason is shown to whoever asks why something changed. */
    public static Advice because(String reason) {
        return new Advice(reason);
    }

    /**
     * Makes frames this many times longer, to do less work per second: 2 halves the frame rate. The fixed step stays as
     * it is, and agents get no more time than before.
     */
    public Advice relaxTarget(double factor) {
        Advice copy = copy();
        copy.relaxation = within("relaxTarget", factor, 1, MAX_RELAXATION);
        return copy;
    }

    /**
     * Lets no heuristic make frames more than this many times longer: 1 holds the game's own rate. It overrules every
     * reason to relax, heat and a hidden window too, so a heuristic that should yield to one has to stop asking.
     */
    public Advice limitRelaxation(double factor) {
        Advice copy = copy();
        copy.relaxationLimit = within("limitRelaxation", factor, 1, MAX_RELAXATION);
        return copy;
    }

    /** Aims the work at this share of the frame, to leave a reserve. The frame rate stays as it is. */
    public Advice tightenTarget(double share) {
        Advice copy = copy();
        copy.tightening = within("tightenTarget", share, 0.05, 1);
        return copy;
    }

    /** Caps the multiplier by which the DCC scales the frame's budget. */
    public Advice capMultiplier(double cap) {
        Advice copy = copy();
        copy.multiplierCap = within("capMultiplier", cap, 0, 1);
        return copy;
    }

    /** Puts every agent on its cheapest strategy, whatever its mode. */
    public Advice forceCheapest() {
        Advice copy = copy();
        copy.cheapest = true;
        return copy;
    }

    /** Suggests an importance for an agent. Only one that {@linkplain AgentProfile#mayBeOptional may be} is made optional. */
    public Advice suggestImportance(String agent, Importance importance) {
        Advice copy = copy();
        copy.importances = with(importances, agent, importance);
        return copy;
    }

    /**
     * Keeps an agent within a stretch of its strategies, in the order of its quotes. The agent's {@linkplain AgentMode
     * mode} wins over this, and a death spiral overrides the minimum. Among heuristics the highest minimum and the
     * lowest maximum hold, and where those cross the maximum wins.
     *
     * @param min the first strategy allowed, or null for the first quoted
     * @param max the last strategy allowed, or null for the last quoted
     */
    public Advice boundAgent(String agent, @Nullable String min, @Nullable String max) {
        Advice copy = copy();
        copy.bounds = with(bounds, agent, new AgentMode.Bounded(min, max));
        return copy;
    }

    /**
     * Multiplies an agent's priority by a factor from 0.01 to 100. Among heuristics the largest rise and the deepest
     * cut both apply, so two that double a priority do not quadruple it.
     */
    public Advice scalePriority(String agent, double factor) {
        Advice copy = copy();
        copy.priorityFactors = with(priorityFactors, agent, within("scalePriority", factor, 0.01, 100));
        return copy;
    }

    /** Has the DCC arbitrate afresh without its usual wait, once for as long as the heuristic keeps asking. */
    public Advice negotiate() {
        Advice copy = copy();
        copy.negotiate = true;
        return copy;
    }

    /** Tells the user the reason, once for as long as the heuristic keeps alerting. */
    public Advice alert() {
        Advice copy = copy();
        copy.alert = true;
        return copy;
    }

    /** Returns the reason. */
    public String reason() {
        return reason;
    }

    /** Returns the factor given to {@link #relaxTarget}, or 1. */
    public double relaxation() {
        return relaxation;
    }

    /** Returns the factor given to {@link #limitRelaxation}, or {@link #MAX_RELAXATION}. */
    public double relaxationLimit() {
        return relaxationLimit;
    }

    /** Returns the share given to {@link #tightenTarget}, or 1. */
    public double tightening() {
        return tightening;
    }

    /** Returns the cap given to {@link #capMultiplier}, or 1. */
    public double multiplierCap() {
        return multiplierCap;
    }

    /** Says whether {@link #forceCheapest} was called. */
    public boolean forcesCheapest() {
        return cheapest;
    }

    /** Returns what was given to {@link #suggestImportance}, by the agent's name. */
    public Map<String, Importance> importances() {
        return importances;
    }

    /** Returns what was given to {@link #boundAgent}, by the agent's name. */
    public Map<String, AgentMode.Bounded> bounds() {
        return bounds;
    }

    /** Returns what was given to {@link #scalePriority}, by the agent's name. */
    public Map<String, Double> priorityFactors() {
        return priorityFactors;
    }

    /** Says whether {@link #negotiate} was called. */
    public boolean asksToNegotiate() {
        return negotiate;
    }

    /** Says whether {@link #alert} was called. */
    public boolean isAlert() {
        return alert;
    }

    private Advice copy() {
        Advice copy = new Advice(reason);
        copy.relaxation = relaxation;
        copy.tightening = tightening;
        copy.multiplierCap = multiplierCap;
        copy.cheapest = cheapest;
        copy.alert = alert;
        copy.negotiate = negotiate;
        copy.importances = importances;
        copy.relaxationLimit = relaxationLimit;
        copy.bounds = bounds;
        copy.priorityFactors = priorityFactors;
        return copy;
    }

    /** Returns a copy with one more entry. It is sorted, so that what is written from it is the same in every run. */
    private static <T> Map<String, T> with(Map<String, T> byAgent, String agent, T value) {
        Map<String, T> changed = new TreeMap<>(byAgent);
        changed.put(requireNonNull(agent, "Advice for an agent needs its name"), requireNonNull(value));
        return Collections.unmodifiableMap(changed);
    }

    private static double within(String method, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new IllegalArgumentException(method + " takes " + least + " to " + most + ", not " + value + ".");
        }
        return value;
    }
}
