package khora.engine.extension;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import khora.api.agent.Agent;
import khora.api.agent.Workload;
import khora.api.ecs.World;
import khora.api.inspect.Monitor;
import khora.api.spi.Extension;
import khora.api.spi.HostedWorld;
import khora.api.spi.Notice;
import khora.api.spi.Owner;
import khora.api.spi.Throwables;
import khora.engine.agent.AgentCandidate;
import khora.engine.agent.AgentJoinException;
import khora.engine.agent.AgentRegistry;
import khora.engine.control.ControlThreads;
import khora.engine.frame.FrameListener;
import khora.engine.frame.FrameStats;
import khora.engine.frame.FrameTasks;
import khora.engine.inspect.MonitorRunner;
import khora.engine.plugin.BundleId;
import khora.engine.plugin.BundleRejectedException;
import khora.engine.plugin.Plugin;
import khora.engine.plugin.PluginStatus;
import khora.engine.plugin.PluginTarget;
import khora.engine.report.RunStatistics;
import khora.engine.settings.Configuration;
import khora.engine.settings.SettingsSchema;
import khora.engine.settings.SettingsStore;
import org.jspecify.annotations.Nullable;

/**
 * Holds the plugins and the game's own agents that are in effect, and hands their extensions to the parts that call
 * them.
 *
 * <p>Any thread may ask for a change: a swap of plugins, a new agent of the game, a quarantine or edited settings. The
 * change is queued in {@link FrameTasks} and made by the frame thread, so it falls between two frames. Every change
 * ends in {@link #publish}. The lists are immutable, so other threads read them without a lock.
 */
public final class ExtensionRegistry implements PluginTarget, FrameListener {
    private final World world;
    private final FrameTasks tasks;
    private final AgentRegistry agents;
    private final ControlThreads control;
    private final SettingsStore settings;
    private final RunStatistics statistics;
    private final Consumer<Notice> notices;
    private final SwapPreparer preparer;
    private final StandByRepacks standBys;
    private final Quarantine quarantine = new Quarantine();
    private final Set<String> actions = ConcurrentHashMap.newKeySet();
    private volatile List<AgentCandidate> gameAgents = List.of();
    private volatile List<Plugin> plugins = List.of();
    private List<BundleId> bundlesWithAgents = List.of();
    private volatile boolean started;
    private boolean checksJar;
    private long swaps;
    private volatile @Nullable MonitorRunner monitorRunner;

    /**
     * The number of entities after the last frame. New agents quote for it on other threads, which must not touch the
     * world.
     */
    private volatile int entityCount;

    public ExtensionRegistry(
            World world,
            FrameTasks tasks,
            AgentRegistry agents,
            ControlThreads control,
            SettingsStore settings,
            RunStatistics statistics,
            Consumer<Notice> notices) {
        this.world = world;
        this.tasks = tasks;
        this.agents = agents;
        this.control = control;
        this.settings = settings;
        this.statistics = statistics;
        this.notices = notices;
        preparer = new SwapPreparer(((HostedWorld) world).layoutControl(), tasks);
        standBys = new StandByRepacks(preparer, agents, tasks);
    }

    @Override
    public void swap(List<Plugin> leaving, List<Plugin> joining, List<Notice> changes)
            throws BundleRejectedException, InterruptedException {
        Runnable repackBack = repackFor(leaving, joining);
        try {
            swapBetweenFrames(() -> applySwap(leaving, joining, changes), !leaving.isEmpty());
        } finally {
            repackBack.run();
        }
    }

    /** The frame thread itself swaps only at the start, and in a replay. */
    private Runnable repackFor(List<Plugin> leaving, List<Plugin> joining) throws InterruptedException {
        if (!tasks.isFrameThread()) {
            return preparer.repackFor(leaving, joining, pluginsAfter(leaving, List.of()));
        }
        return started ? preparer.holdForReplayed(joining) : () -> {};
    }

    /** Has plugins warmed up although no frame will run, so that a check of a jar finds what a drop would. */
    public void warmUpWithoutFrames() {
        checksJar = true;
    }

    /** Before the first frame it would only delay the start, at which all code is cold. */
    @Override
    public Runnable warmUpOf(Plugin plugin) throws InterruptedException {
        return preparer.warmUpOf(started || checksJar ? enabled(plugin.agents()) : List.of());
    }

    /**
     * Has the frame thread make a swap, and turns its failure into a rejection.
     *
     * @param unloads whether to wait afterwards until no call into what has left is under way
     */
    public void swapBetweenFrames(Runnable swap, boolean unloads) throws BundleRejectedException, InterruptedException {
        try {
            tasks.runAndWait(swap);
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            boolean hasOwnMessage = cause instanceof AgentJoinException
                    || cause instanceof IllegalArgumentException
                    || cause instanceof IllegalStateException;
            throw new BundleRejectedException(
                    String.valueOf(hasOwnMessage ? cause.getMessage() : cause).replaceFirst("\\.$", ""), e);
        }
        if (unloads) {
            control.awaitCallsInProgress();
            MonitorRunner runner = monitorRunner;
            if (runner != null) {
                runner.awaitCallsToRemovedMonitors();
            }
        }
    }

    /** Names the runner whose calls a swap must wait for, before the bundles that left are unloaded. */
    public void setMonitorRunner(MonitorRunner runner) {
        monitorRunner = runner;
    }

    @Override
    public Workload workload() {
        return () -> entityCount;
    }

    public void setEntityCount(int count) {
        entityCount = count;
    }

    @Override
    public void frameEnded(FrameStats frame) {
        entityCount = frame.entities;
    }

    @Override
    public void frameStarted() {
        started = true;
    }

    /** Adds one of the game's own agents before the next frame, unless that version of the game has left by then. Any thread. */
    public void addGameAgent(Agent agent, Owner game) {
        tasks.post(() -> {
            if (game.isClosed()) {
                return;
            }
            List<AgentCandidate> before = gameAgents;
            try {
                AgentCandidate candidate = describeGameAgent(agent);
                gameAgents =
                        Stream.concat(before.stream(), Stream.of(candidate)).toList();
                agents.setCandidates(candidates(plugins));
            } catch (Throwable e) {
                gameAgents = before;
                if (!started || e instanceof OutOfMemoryError) {
                    throw e;
                }
                gameAgentFailed(agent, e);
            } finally {
                publish();
            }
        });
    }

    public AgentCandidate describeGameAgent(Agent agent) {
        return AgentCandidate.of(
                new Extension<>(AgentRegistry.GAME, 0, agent, settings.of(AgentRegistry.GAME)), workload());
    }

    public List<AgentCandidate> gameAgents() {
        return gameAgents;
    }

    /** Has the agents of a reloaded game and its plugins join. {@link #acceptReload} must follow, or {@link #publish} to undo it. */
    public void tryAgents(List<Plugin> next, List<AgentCandidate> ofGame) {
        agents.setCandidates(candidates(next, ofGame));
    }

    /** Puts the plugins and the agents of a reloaded game into effect. */
    public void acceptReload(List<Plugin> next, List<AgentCandidate> ofGame, List<Notice> changes) {
        gameAgents = ofGame;
        accept(next, changes);
        publish();
    }

    /** Once frames run, the game goes on without the agent, so that its player loses nothing. */
    private void gameAgentFailed(Agent agent, Throwable cause) {
        gameAgents = gameAgents.stream()
                .filter(other -> other.offer().service() != agent)
                .toList();
        agents.failures()
                .worldFailed(new IllegalStateException(
                        "The game's agent " + agent.getClass().getName() + " was left out: "
                                + Throwables.describe(cause),
                        cause));
    }

    /** Prepares for the quarantine of an agent that has failed. */
    public void expectQuarantine(Extension<Agent> agent) {
        if (!agents.followsTrace()) {
            tasks.post(() -> {
                var _ = standBys.beginFor(agent, plugins);
            });
        }
    }

    /** Takes that back for one that has recovered. */
    public void expectNoQuarantine(Extension<Agent> agent) {
        tasks.post(() -> standBys.endFor(agent));
    }

    /** Is {@link #quarantine} for a fault that the clock has found, which can wait until a stand-by is prepared for. Any thread. */
    public void quarantineSoon(Extension<?> extension, String reason) {
        if (!agents.followsTrace()) {
            tasks.post(() -> {
                var _ = standBys.beginFor(extension, plugins).whenComplete((_, _) -> quarantine(extension, reason));
            });
        }
    }

    /**
     * Stops using a plugin's extension until its jar is replaced. The game's own agents are never quarantined. Any
     * thread.
     */
    public void quarantine(Extension<?> extension, String reason) {
        if (agents.followsTrace()) {
            // The trace says when an agent left.
            return;
        }
        tasks.post(() -> {
            if (markQuarantined(extension, reason)) {
                publish();
            }
        });
    }

    private boolean markQuarantined(Extension<?> extension, String reason) {
        Optional<Notice> change = quarantine.add(extension, reason, plugins);
        logChanges(change.stream().toList());
        return change.isPresent();
    }

    /** Has edited settings put into effect between two frames, after the repacks for the lanes that they turn on. Not on the frame thread. */
    public void settingsChanged(Configuration before, List<Notice> changes) throws InterruptedException {
        Configuration now = settings.current();
        Runnable repackBack = preparer.repackFor(
                SwapPreparer.offering(plugins, lane -> now.isLaneEnabled(lane) && !before.isLaneEnabled(lane)));
        tasks.post(() -> {
            publish();
            logChanges(changes);
        });
        // This only posts, so it follows the task above.
        repackBack.run();
    }

    /** If the swap fails, the list of plugins is unchanged, and publishing it makes the old agents join again. */
    private void applySwap(List<Plugin> leaving, List<Plugin> joining, List<Notice> changes) {
        List<Plugin> next = pluginsAfter(leaving, joining);
        try {
            PluginTypeSwap.run(world, agents, leaving, joining, () -> {
                if (!joining.isEmpty()) {
                    agents.setCandidates(candidates(next));
                }
            });
            accept(next, changes);
        } finally {
            publish();
        }
    }

    /** Returns the plugins that would be in effect after a swap. */
    public List<Plugin> pluginsAfter(List<Plugin> leaving, List<Plugin> joining) {
        return Stream.concat(plugins.stream().filter(plugin -> !leaving.contains(plugin)), joining.stream())
                .sorted(Comparator.comparing(Plugin::name))
                .toList();
    }

    private void accept(List<Plugin> next, List<Notice> changes) {
        plugins = next;
        swaps++;
        quarantine.retain(next);
        logChanges(changes);
    }

    /**
     * Hands the extensions that are in effect to the agent registry and the DCC. A standby agent may be promoted here
     * and fail to join. Its bundle was accepted long before and cannot be rejected, so the agent is quarantined and the
     * next is tried.
     */
    public void publish() {
        for (boolean joined = false; !joined; ) {
            try {
                agents.setCandidates(candidates(plugins));
                joined = true;
            } catch (AgentJoinException e) {
                if (started && e.agent().source().equals(AgentRegistry.GAME)) {
                    gameAgentFailed(e.agent().service(), e);
                } else if (!markQuarantined(e.agent(), String.valueOf(e.getMessage()))) {
                    throw e;
                }
            }
        }
        agents.commit();
        standBys.update(plugins);
        control.core().setHeuristics(offered(Plugin::heuristics));
        control.advisors().set(offered(Plugin::advisors));
        control.sensors().setSensors(offered(Plugin::sensors));
        bundlesWithAgents = plugins.stream()
                .filter(plugin -> !plugin.agents().isEmpty())
                .map(Plugin::id)
                .toList();
    }

    /** Logs the changes, and begins a new segment of the report with them as its cause. */
    private void logChanges(List<Notice> changes) {
        changes.forEach(notices);
        if (!changes.isEmpty()) {
            statistics.beginSegment(changes.stream()
                    .map(notice ->
                            notice.type() + " " + notice.subject() + (notice.to() == null ? "" : " to " + notice.to()))
                    .collect(joining(", ")));
        }
    }

    private List<AgentCandidate> candidates(List<Plugin> from) {
        return candidates(from, gameAgents);
    }

    private List<AgentCandidate> candidates(List<Plugin> from, List<AgentCandidate> ofGame) {
        return enabled(Stream.concat(ofGame.stream(), from.stream().flatMap(plugin -> plugin.agents().stream()))
                .toList());
    }

    /** Leaves out the agents that are in quarantine, and those that the settings turn off. */
    public List<AgentCandidate> enabled(List<AgentCandidate> all) {
        Configuration current = settings.current();
        return all.stream()
                .filter(candidate -> !quarantine.holds(candidate.offer()))
                .filter(candidate -> current.isLaneEnabled(candidate.profile().laneKind()))
                .toList();
    }

    private <T> List<Extension<T>> offered(Function<Plugin, List<Extension<T>>> kind) {
        return plugins.stream()
                .flatMap(plugin -> kind.apply(plugin).stream())
                .filter(offer -> !quarantine.holds(offer))
                .toList();
    }

    /** Returns the running bundles that offer agents, which are the ones that a trace records. Frame thread. */
    public List<BundleId> bundlesWithAgents() {
        return bundlesWithAgents;
    }

    /** Returns how often plugins or the game have been replaced. Frame thread. */
    public long swaps() {
        return swaps;
    }

    /** Returns the status as "quarantined" if one of the bundle's extensions is. Any thread. */
    public PluginStatus withQuarantine(PluginStatus status) {
        return quarantine.appliedTo(status);
    }

    /** Any thread. */
    public List<Extension<Monitor>> monitors() {
        return offered(Plugin::monitors);
    }

    /** Any thread. */
    public List<Plugin> plugins() {
        return plugins;
    }

    /** Returns what the settings may name, given all bundles that have a file. Any thread. */
    public SettingsSchema schema(List<BundleId> bundles) {
        return SettingsSchemas.of(bundles, plugins, gameAgents, Set.copyOf(actions));
    }

    /** Records that the game has an action, which the settings may then name. Any thread. */
    public void noteAction(String name) {
        actions.add(name);
    }
}
