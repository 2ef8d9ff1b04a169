package khora.dcc.link;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import khora.api.agent.AgentProfile;
import khora.api.agent.Strategy;
import khora.api.agent.Workload;
import khora.api.control.AgentMode;
import khora.api.spi.Extension;
import org.jspecify.annotations.Nullable;

/**
 * The connection between one agent on the frame thread and the DCC. Budgets pass through a slot that holds only the
 * latest one, so neither side waits.
 */
public final class AgentLink {
    /** The limit keeps the arbiter's search small. */
    public static final int MAX_STRATEGIES = 64;

    private final Extension<?> origin;
    private final AgentProfile profile;
    private final Function<Workload, List<Strategy>> quoter;
    private final List<Strategy> firstQuotes;
    private final GrantedBudget firstGrant;
    private final AtomicReference<@Nullable GrantedBudget> slot = new AtomicReference<>();

    /** It is negative until the agent reports one. */
    private volatile int reportedSize = -1;

    private record AgentWorkload(int entityCount, int size) implements Workload {}

    public AgentLink(
            Extension<?> origin,
            AgentProfile profile,
            Function<Workload, List<Strategy>> quoter,
            List<Strategy> firstQuotes,
            AgentMode mode) {
        this(origin, profile, quoter, firstQuotes, mode, null);
    }

    /** Creates the link of an agent that begins with a given strategy, if it quotes that and its mode allows it. */
    public AgentLink(
            Extension<?> origin,
            AgentProfile profile,
            Function<Workload, List<Strategy>> quoter,
            List<Strategy> firstQuotes,
            AgentMode mode,
            @Nullable String firstStrategy) {
        this.origin = origin;
        this.profile = profile;
        this.quoter = quoter;
        this.firstQuotes = checked(firstQuotes);
        List<Strategy> allowed = AgentModes.allowed(mode, this.firstQuotes);
        Strategy usual = mode instanceof AgentMode.Stable
                ? allowed.stream()
                        .flatMap(quote -> Stream.of(quote, quote.at(quote.maxLevel())))
                        .max(Comparator.comparingDouble(Strategy::quality))
                        .orElseThrow()
                : allowed.getFirst();
        Strategy first = allowed.stream()
                .filter(each -> each.name().equals(firstStrategy))
                .findFirst()
                .orElse(usual);
        firstGrant = new GrantedBudget(
                first, first.millis(), profile.importance(), Map.of(), new Cause("it has just joined", Cause.DCC));
    }

    /** Returns a copy of an agent's quotes, or throws if there are none, too many, or two with one name. */
    public static List<Strategy> checked(@Nullable List<Strategy> quotes) {
        List<Strategy> copy = quotes == null ? List.of() : List.copyOf(quotes);
        if (copy.isEmpty()
                || copy.size() > MAX_STRATEGIES
                || copy.stream().map(Strategy::name).distinct().count() < copy.size()) {
            throw new IllegalArgumentException("An agent must quote 1 to " + MAX_STRATEGIES
                    + " strategies, each with its own name, and not " + quotes + ".");
        }
        return copy;
    }

    public Extension<?> origin() {
        return origin;
    }

    public AgentProfile profile() {
        return profile;
    }

    public List<Strategy> firstQuotes() {
        return firstQuotes;
    }

    /** Returns the budget that the agent runs on until the DCC issues one. */
    public GrantedBudget firstGrant() {
        return firstGrant;
    }

    /** Asks the agent for its quotes. This runs plugin code, so call it through a {@code GuardedCaller}. */
    public List<Strategy> quote(Workload world) {
        int entities = world.entityCount();
        return checked(quoter.apply(new AgentWorkload(entities, reportedSize().orElse(entities))));
    }

    /** Sets the number that the agent's cost grows with. Any thread. */
    public void reportSize(int size) {
        if (size < 0) {
            throw new IllegalArgumentException("A workload cannot be negative, as " + size + " is.");
        }
        reportedSize = size;
    }

    public OptionalInt reportedSize() {
        int size = reportedSize;
        return size < 0 ? OptionalInt.empty() : OptionalInt.of(size);
    }

    /** Publishes a budget, replacing one that has not been taken yet. The DCC's thread calls it. */
    public void grant(GrantedBudget grant) {
        slot.set(grant);
    }

    /** Puts back a budget that could not be applied, unless a newer one has come. The frame thread calls it. */
    public void retry(GrantedBudget grant) {
        slot.compareAndSet(null, grant);
    }

    /** Takes the budget that was issued since the last call, if there is one. The frame thread calls it. */
    public @Nullable GrantedBudget takeGrant() {
        return slot.get() == null ? null : slot.getAndSet(null);
    }
}
