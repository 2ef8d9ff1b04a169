package khora.api.control;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import khora.api.agent.AgentProfile;
import khora.api.agent.Importance;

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
    private double tightening = 1;
    private double multiplierCap = 1;
    private boolean cheapest;
    private boolean alert;
    private boolean negotiate;
    private Map<String, Importance> importances = Map.of();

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
        Map<String, Importance> changed = new HashMap<>(importances);
        changed.put(agent, importance);
        Advice copy = copy();
        copy.importances = Map.copyOf(changed);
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
        return copy;
    }

    private static double within(String method, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new IllegalArgumentException(method + " takes " + least + " to " + most + ", not " + value + ".");
        }
        return value;
    }
}
