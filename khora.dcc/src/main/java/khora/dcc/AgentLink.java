package khora.dcc;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import khora.api.agent.AgentProfile;
import khora.api.agent.Strategy;
import khora.api.agent.Workload;
import khora.dcc.metrics.Ring;
import org.jspecify.annotations.Nullable;

/** One agent as the DCC knows it. The frame thread touches only the slot, in which the last budget wins. */
public final class AgentLink {
    /** A quarter of a second at 60 Hz. */
    static final int FRAMES_MEASURED = 15;

    private final AgentProfile profile;
    private final Function<Workload, List<Strategy>> quotes;
    private final Grant firstGrant;
    private final AtomicReference<@Nullable Grant> slot = new AtomicReference<>();

    /** The time of recent frames with the granted strategy. */
    final Ring measuredMs = new Ring(FRAMES_MEASURED);

    final Set<String> everRun = new HashSet<>();
    List<Strategy> offered;
    Grant granted;
    double calibration = 1;
    boolean quoteFailing;

    /** Asks for a first quote, on the caller's thread. */
    public AgentLink(AgentProfile profile, Function<Workload, List<Strategy>> quotes, Workload workload) {
        this.profile = profile;
        this.quotes = quotes;
        this.offered = quote(workload);
        Strategy first = offered.getFirst();
        this.firstGrant = new Grant(first, first.millis(), Map.of(), "it has just joined", ControlCore.SOURCE);
        this.granted = firstGrant;
    }

    /** Returns the budget to begin with: the first strategy quoted. */
    public Grant firstGrant() {
        return firstGrant;
    }

    public AgentProfile profile() {
        return profile;
    }

    /** Returns the budget that was issued since this was last called, if any. Frame thread. */
    public @Nullable Grant takeGrant() {
        return slot.get() == null ? null : slot.getAndSet(null);
    }

    List<Strategy> quote(Workload workload) {
        List<Strategy> strategies = List.copyOf(quotes.apply(workload));
        if (strategies.isEmpty()
                || strategies.stream().map(Strategy::name).distinct().count() < strategies.size()) {
            throw new IllegalArgumentException(
                    "The agent " + profile.name() + " must quote at least one strategy, each with its own name.");
        }
        return strategies;
    }

    void grant(Grant grant) {
        granted = grant;
        measuredMs.clear();
        slot.set(grant);
    }
}
