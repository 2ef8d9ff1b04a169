package khora.engine.agent;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.agent.Agent;
import khora.api.spi.Extension;
import khora.api.spi.Notice;
import khora.api.spi.Throwables;
import khora.dcc.ControlCore;
import khora.dcc.link.AgentLink;
import khora.dcc.link.AgentSchedule;
import khora.dcc.link.FrameSample;
import khora.dcc.link.GrantedBudget;
import khora.ecs.Worlds;
import khora.engine.ending.CallTimer;
import org.jspecify.annotations.Nullable;

/**
 * Decides which agents run, and applies their budgets. Of the candidates for each lane kind, the one with the highest
 * ranking runs and the others stand by.
 *
 * <p>A change is any number of calls to {@link #setCandidates} and {@link #remove}, ended by {@link #commit}. It is
 * made between two frames, and the DCC sees only its result. Frame thread.
 */
public final class AgentRegistry {
    /** The source of the agents that the game adds itself. */
    public static final String GAME = "game";

    private static final Comparator<AgentCandidate> BY_RANKING = Comparator.comparing(
            AgentCandidate::offer,
            Comparator.<Extension<Agent>>comparingInt(Extension::ranking)
                    .reversed()
                    .thenComparing(Extension::source));

    private final EngineServices services;
    private final ControlCore control;
    private final Consumer<Notice> notices;
    private final AgentFailures failures;
    private final AgentSupport support;
    private List<AgentCandidate> candidates = List.of();
    private List<RunningAgent> running = List.of();
    private Consumer<RunningAgent> joinListener = _ -> {};
    private Consumer<AgentCandidate> newcomerListener = _ -> {};
    private boolean followsTrace;

    /**
     * The agents that have left during the current change. If the change is undone, they rejoin with their budget and
     * with what the DCC has learnt about them.
     */
    private final Map<Extension<Agent>, RunningAgent> recentlyLeft = new HashMap<>();

    /** Creates a registry. With {@code checks}, the agents' own worlds are in the checked mode. */
    public AgentRegistry(
            EngineServices services,
            boolean checks,
            CallTimer timer,
            ControlCore control,
            Consumer<Notice> notices,
            AgentFailures.Listener failureListener) {
        this.services = services;
        this.control = control;
        this.notices = notices;
        failures = new AgentFailures(this::find, failureListener);
        support = new AgentSupport(
                () -> Worlds.builder().checks(checks).onError(failures.log()).build(),
                control.hints(),
                timer,
                failures::flowFailed,
                failures::hookFailed,
                failures::noteGameFailure);
    }

    /**
     * Makes agents join only when {@linkplain #join(String, String, GrantedBudget) asked by name}, as a replay needs.
     */
    public void followTrace() {
        followsTrace = true;
    }

    public boolean followsTrace() {
        return followsTrace;
    }

    /** Sets who is told of each agent that has joined, even if it leaves again before it has run. */
    public void onJoin(Consumer<RunningAgent> listener) {
        joinListener = listener;
    }

    /** Sets who is told of each agent just before the DCC gets to know it. */
    public void beforeJoin(Consumer<AgentCandidate> listener) {
        newcomerListener = listener;
    }

    /** Says whether an agent is still on offer, whether it runs or stands by. */
    public boolean isCandidate(RunningAgent agent) {
        return candidates.stream().anyMatch(candidate -> candidate.offer().equals(agent.offer));
    }

    public List<AgentCandidate> candidates() {
        return candidates;
    }

    /** Returns the running agents. The list is immutable and is replaced on each change, so identity shows a change. */
    public List<RunningAgent> running() {
        return running;
    }

    /**
     * Replaces the candidates, and has agents leave and join so that the best of each lane kind runs.
     *
     * @throws AgentJoinException if one fails to join. The caller must then set a list without it
     */
    public void setCandidates(List<AgentCandidate> all) {
        candidates = all.stream().sorted(BY_RANKING).toList();
        Set<String> kinds = new HashSet<>();
        List<AgentCandidate> chosen = followsTrace
                ? candidates
                : candidates.stream()
                        .filter(candidate -> kinds.add(candidate.profile().laneKind()))
                        .toList();
        running.stream()
                .filter(agent ->
                        chosen.stream().noneMatch(candidate -> candidate.offer().equals(agent.offer)))
                .forEach(this::leave);
        for (AgentCandidate candidate : chosen) {
            if (!followsTrace && running.stream().noneMatch(agent -> agent.offer.equals(candidate.offer()))) {
                join(candidate, null);
            }
        }
    }

    /**
     * Has one candidate join with a given budget, and returns false if there is no such candidate. The agent of a
     * plugin that the game requires has joined already, and only gets the budget.
     */
    public boolean join(String name, String source, GrantedBudget first) {
        Optional<RunningAgent> joined =
                find(name).filter(agent -> agent.source().equals(source));
        if (joined.isPresent()) {
            joined.get().apply(first);
            return true;
        }
        Optional<AgentCandidate> found = candidates.stream()
                .filter(candidate -> candidate.profile().name().equals(name)
                        && candidate.offer().source().equals(source))
                .findFirst();
        found.ifPresent(candidate -> join(candidate, first));
        return found.isPresent();
    }

    private void join(AgentCandidate candidate, @Nullable GrantedBudget first) {
        Extension<Agent> offer = candidate.offer();
        RunningAgent before = recentlyLeft.get(offer);
        newcomerListener.accept(candidate);
        AgentLink link = before != null
                ? before.link
                : new AgentLink(
                        offer,
                        candidate.profile(),
                        offer.service()::quote,
                        candidate.quotes(),
                        control.modeOf(candidate.profile().name()),
                        strategyBeforeReload(candidate));
        RunningAgent agent = new RunningAgent(
                offer,
                link,
                requireNonNullElse(first, before != null ? before.budget() : link.firstGrant()),
                services,
                support);
        agent.framesToRecover = before == null ? 0 : before.framesToRecover;
        running = Stream.concat(running.stream(), Stream.of(agent)).toList();
        joinListener.accept(agent);
    }

    /** A reloaded game's agent begins where its last version was, so the picture does not jump. Its costs are measured anew. */
    private @Nullable String strategyBeforeReload(AgentCandidate candidate) {
        return recentlyLeft.values().stream()
                .filter(agent -> agent.isOfGame()
                        && candidate.offer().source().equals(GAME)
                        && agent.name().equals(candidate.profile().name()))
                .map(agent -> agent.budget().strategy())
                .findFirst()
                .orElse(null);
    }

    public void leave(RunningAgent agent) {
        running = running.stream().filter(other -> other != agent).toList();
        recentlyLeft.put(agent.offer, agent);
        agent.leave();
    }

    /** Has some candidates join ahead of the rest of a change, without promoting a standby yet. */
    public void joinBesideRunning(List<AgentCandidate> early) {
        setCandidates(Stream.concat(
                        candidates.stream()
                                .filter(candidate ->
                                        running.stream().anyMatch(agent -> agent.offer.equals(candidate.offer()))),
                        early.stream())
                .toList());
    }

    /** Has these agents leave if they are running, without promoting a standby yet. */
    public void remove(List<AgentCandidate> unwanted) {
        running.stream()
                .filter(agent -> unwanted.stream()
                        .anyMatch(candidate -> candidate.offer().equals(agent.offer)))
                .forEach(this::leave);
    }

    /** Ends a change, and tells the DCC which agents run and which of them can run in parallel. */
    public void commit() {
        recentlyLeft.clear();
        running.forEach(agent -> agent.accepted = true);
        List<RunningAgent> inOrder = running.stream()
                .sorted(Comparator.comparingInt(agent -> agent.seat.place()))
                .toList();
        List<BitSet> overlaps = new ArrayList<>();
        for (RunningAgent agent : inOrder) {
            BitSet parallelWith = new BitSet();
            IntStream.range(0, overlaps.size())
                    .filter(earlier -> agent.seat.mayOverlap(inOrder.get(earlier).seat))
                    .forEach(parallelWith::set);
            overlaps.add(parallelWith);
        }
        control.setAgents(new AgentSchedule(
                inOrder.stream().map(agent -> agent.link).toList(),
                overlaps,
                services.scheduler().workers()));
    }

    public Optional<RunningAgent> find(String name) {
        return running.stream().filter(agent -> agent.name().equals(name)).findFirst();
    }

    /** Returns the bundle of a running agent, or the agent's own name if it has left. It allocates nothing. */
    public String sourceOf(String agent) {
        for (int i = 0; i < running.size(); i++) {
            if (running.get(i).name().equals(agent)) {
                return running.get(i).source();
            }
        }
        return agent;
    }

    /** Applies the budgets that have arrived, and returns the number of agents that changed their strategy. */
    public int applyBudgets() {
        int switches = 0;
        for (int i = 0; i < running.size(); i++) {
            GrantedBudget budget = running.get(i).link.takeGrant();
            switches += budget != null && apply(running.get(i), budget) ? 1 : 0;
        }
        return switches;
    }

    /** Has an agent switch for frames that are run again, or back afterwards. Nobody is told unless it fails. */
    public void applyQuietly(RunningAgent agent, GrantedBudget budget) {
        try {
            agent.apply(budget);
        } catch (RuntimeException | LinkageError e) {
            notices.accept(Notice.of(
                    Notice.Type.ALERT,
                    agent.name(),
                    "it failed to switch to " + budget.strategy() + " to run a step again: " + Throwables.describe(e)));
        }
    }

    private boolean apply(RunningAgent agent, GrantedBudget budget) {
        GrantedBudget before = agent.budget();
        try {
            agent.apply(budget);
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (Throwable e) {
            if (agent.failureScore == 0) {
                notices.accept(Notice.of(
                        Notice.Type.ALERT,
                        agent.name(),
                        "it failed to switch to " + budget.strategy() + ": " + Throwables.describe(e)));
            }
            failures.count(agent, e);
            agent.link.retry(budget);
            return false;
        }
        Notice change = budget.noticeOfChange(agent.name(), before);
        if (change != null) {
            notices.accept(change);
        }
        return !budget.strategy().equals(before.strategy());
    }

    public AgentFailures failures() {
        return failures;
    }

    /** Adds each agent's times in the last frame to a sample for the DCC. */
    public void addMeasurements(FrameSample sample) {
        sample.gpuMs = Double.NaN;
        for (int i = 0; i < running.size(); i++) {
            running.get(i).addMeasurements(sample);
        }
    }

    /**
     * Ends a frame, and returns the sum of priority times quality over the agents that were not skipped in it. An agent's
     * quality counts only for the share of its amortised work that it did.
     */
    public double endFrame() {
        double sum = 0;
        for (int i = 0; i < running.size(); i++) {
            RunningAgent agent = running.get(i);
            agent.hasSeenAFrame = true;
            failures.endFrame(agent);
            sum += agent.seat.wasSkipped()
                    ? 0
                    : agent.link.profile().priority() * agent.budget().quote().quality() * agent.seat.shareDone();
        }
        return sum;
    }

    /** Returns each agent's strategy, by name. */
    public Map<String, String> strategies() {
        Map<String, String> strategies = new TreeMap<>();
        running.forEach(agent -> strategies.put(agent.name(), agent.budget().strategy()));
        return strategies;
    }
}
