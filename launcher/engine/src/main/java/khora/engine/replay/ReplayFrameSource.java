package khora.engine.replay;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import khora.api.ecs.SaveException;
import khora.api.game.InputEvent;
import khora.api.spi.HostedWorld;
import khora.api.spi.Injection;
import khora.api.spi.Notice;
import khora.api.spi.Repack;
import khora.dcc.link.FrameTarget;
import khora.dcc.link.GrantedBudget;
import khora.engine.agent.AgentRegistry;
import khora.engine.agent.EngineServices;
import khora.engine.agent.RunningAgent;
import khora.engine.frame.FrameStats;
import khora.engine.input.Injections;
import khora.engine.input.InputState;
import khora.engine.loop.FrameSource;
import khora.engine.plugin.BundleId;
import khora.engine.plugin.PluginHost;
import khora.engine.save.RecordedLoads;
import khora.engine.save.SaveRouter;
import khora.engine.trace.TraceEntry;
import khora.engine.trace.TraceReader;
import khora.formats.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * Frames from a trace. Before each frame it does what the clock, the user, the DCC and the plugin folder did in the
 * recorded run. After the last it compares the world's hash with the recorded one. Frame thread.
 *
 * <p>A trace that was begun while the game ran has its save loaded twice. The first load stands in for populating, so that
 * agents join a full world. The second, in the first frame, undoes whatever joining and setting up have changed.
 */
public final class ReplayFrameSource implements FrameSource, AutoCloseable {
    private final Path file;
    private final TraceManifest manifest;
    private final TraceReader trace;
    private final EngineServices services;
    private final AgentRegistry agents;
    private final InputState input;
    private final @Nullable PluginHost plugins;
    private final Consumer<Repack> repacker;
    private final Injections injections;
    private final Consumer<Notice> notices;
    private final HostedWorld world;
    private final SaveRouter saves;

    /** The agents of a trace that resumes, which an embedder offers only after the engine has started. */
    private final List<TraceEntry.AgentJoined> lateAgents = new ArrayList<>();

    /** The loads that the trace carries, or null if it is of format 1, which carries none. */
    private final @Nullable RecordedLoads loads;

    /** An entry that has been read and not yet applied. */
    private @Nullable TraceEntry unread;

    /** The input of the first frame of a trace that resumes, until that frame begins. */
    private InputState.@Nullable Copy resumedInput;

    private FrameTarget target;
    private long frames;
    private boolean diverged;

    /** The recorded hash after the frame that is running, if there is one. */
    private TraceEntry.@Nullable Hash expected;

    /** The step and the frame after which the hash last agreed. */
    private String agreedAt = "the start";

    /**
     * Opens a trace, after reading all of it once to check it.
     *
     * @param initialTarget the target until the trace gives one
     * @throws BadInputException if the trace cannot be used
     */
    public ReplayFrameSource(
            Path file,
            FrameTarget initialTarget,
            EngineServices services,
            AgentRegistry agents,
            InputState input,
            SaveRouter saves,
            @Nullable PluginHost plugins,
            Consumer<Repack> repacker,
            Injections injections,
            Consumer<Notice> notices) {
        this.injections = injections;
        this.file = file;
        this.target = initialTarget;
        this.services = services;
        this.agents = agents;
        this.input = input;
        this.saves = saves;
        this.plugins = plugins;
        this.repacker = repacker;
        this.notices = notices;
        manifest = new TraceManifest(file);
        manifest.firstSettings().ifPresent(services.agentSettings()::dictate);
        injections.ignoreEvents(true);
        trace = new TraceReader(file);
        world = (HostedWorld) services.world();
        loads = isFormatOne() ? null : new RecordedLoads(file, manifest.loads(), this::diverge);
    }

    private boolean isFormatOne() {
        return trace.start().format() == 1;
    }

    /** Puts the world, the schedule and the saves under the trace's control. Call it before the game is set up. */
    public void takeControl() {
        if (trace.start().rules() == 1) {
            world.rules().useFormatOne();
            input.useFormatOne();
        }
        world.scheduleState().requestsDictated = !isFormatOne();
        agents.followTrace();
        saves.replay(loads);
    }

    /** Says whether the trace was begun while the game ran. */
    public boolean resumes() {
        return manifest.resumes();
    }

    /** Says whether the recorded run had no display. A game may act on that, so a replay gives it the same answer. */
    public boolean wasHeadless() {
        return trace.start().headless();
    }

    /**
     * Checks that the trace's bundles are present, and allows those of its first frame to start. The game then gets the
     * recorded versions of the plugins that it requires.
     */
    public void allowFirstBundles() {
        if (plugins == null) {
            manifest.resolve(List.of(), List.of());
        } else {
            manifest.resolve(plugins.bundles(), plugins.stockBundles());
            plugins.restrictTo(manifest.allowedWhileRunning(manifest.firstBundles()));
        }
    }

    /**
     * Starts the bundles that the trace never mentions, beside those that have started for the game. The others start
     * when the trace says so.
     */
    public void startUnrecordedBundles() throws InterruptedException {
        if (plugins != null) {
            plugins.restrictTo(manifest.allowedWhileRunning(List.of()).or(plugins.runningBundles()::contains));
            plugins.update();
        }
    }

    private void runBundles(List<BundleId> recorded) throws InterruptedException {
        requireNonNull(plugins).restrictTo(manifest.allowedWhileRunning(recorded));
        plugins.update();
    }

    /**
     * Has the agents join that the recorded run started with, since they may add to the world.
     *
     * @throws BadInputException if this run does not then begin as the recorded one did
     */
    public void reachRecordedStart(TraceEntry.Launch launch) throws InterruptedException {
        int stepsPerSecond = services.scheduler().stepsPerSecond();
        manifest.requireLaunch(launch);
        manifest.requireNoPluginAgents(agents.candidates());
        // The trace holds the bindings, so this machine's settings must not count.
        input.setBindings(Map.of());
        TraceEntry.Start recorded = trace.start();
        if (isFormatOne()) {
            joinUntilTheHashIs(recorded.stateHash());
        } else {
            for (TraceEntry entry = next(); !(entry instanceof TraceEntry.Ready); entry = next()) {
                if (!(resumes() && entry instanceof TraceEntry.AgentJoined joined)) {
                    apply(entry);
                } else if (!lateAgents.isEmpty() || !agents.join(joined.agent(), joined.source(), joined.budget())) {
                    lateAgents.add(joined);
                }
            }
        }
        // A trace that resumes reaches its starting state in the first frame, and is checked there.
        long hash = resumes() ? recorded.stateHash() : services.world().stateHash();
        if (hash != recorded.stateHash() || stepsPerSecond != recorded.stepsPerSecond()) {
            throw new BadInputException(file + " was recorded from another starting state: "
                    + describe(recorded.stateHash(), recorded.stepsPerSecond()) + ", and this is "
                    + describe(hash, stepsPerSecond) + ". Use the same game, --seed, --entities and --load.");
        }
    }

    /** Format 1 does not say which agents of the first frame had joined when the hash was taken. */
    private void joinUntilTheHashIs(long recorded) throws InterruptedException {
        while (unread == null && services.world().stateHash() != recorded) {
            switch (next()) {
                case TraceEntry.BundlesChanged changed -> apply(changed);
                case TraceEntry.AgentJoined joined ->
                    unread = agents.join(joined.agent(), joined.source(), joined.budget()) ? null : joined;
                case TraceEntry other -> unread = other;
            }
        }
    }

    private static String describe(long hash, int stepsPerSecond) {
        return HexFormat.of().toHexDigits(hash) + " at " + stepsPerSecond + " steps a second";
    }

    private TraceEntry next() {
        TraceEntry entry = unread != null ? unread : trace.next();
        unread = null;
        if (entry == null) {
            throw new BadInputException(file + " has changed while it was replayed.");
        }
        return entry;
    }

    /**
     * Applies the trace's entries up to the next frame, and returns the recorded time in place of the requested one.
     */
    @Override
    public long beginFrame(long requestedNanos) throws InterruptedException {
        if (isExhausted()) {
            throw new IllegalStateException("The replay of " + file + " is over.");
        }
        while (!lateAgents.isEmpty()) {
            apply(lateAgents.removeFirst());
        }
        while (true) {
            TraceEntry entry = next();
            if (entry instanceof TraceEntry.Frame frame) {
                if (frames == 0) {
                    manifest.requireNoExtraGameAgents(agents);
                }
                agents.running()
                        .forEach(agent ->
                                agent.seat().dictateSkip(frame.skipped().contains(agent.name())));
                input.beginFrame();
                if (resumedInput != null) {
                    input.restore(resumedInput);
                    resumedInput = null;
                }
                return frame.nanos();
            }
            apply(entry);
        }
    }

    private void apply(TraceEntry entry) throws InterruptedException {
        switch (entry) {
            case TraceEntry.BundlesChanged(List<BundleId> bundles) -> runBundles(bundles);
            case TraceEntry.AgentJoined(String agent, String source, GrantedBudget budget) -> {
                if (!agents.join(agent, source, budget)) {
                    throw manifest.agentMismatch(source + " offers no agent " + agent + " here");
                }
            }
            case TraceEntry.AgentLeft(String agent) -> agents.find(agent).ifPresent(agents::leave);
            case TraceEntry.BudgetChanged(String agent, GrantedBudget budget) ->
                agents.find(agent).ifPresent(running -> running.offerBudget(budget));
            case TraceEntry.TargetChanged(FrameTarget recorded) -> target = recorded;
            case TraceEntry.LayoutChanged(Repack repack) -> repacker.accept(repack);
            case TraceEntry.ModeChanged(String mode) -> services.scheduler().setMode(mode);
            case TraceEntry.ModeRequested requested -> world.scheduleState().requestedForThisFrame = requested.mode();
            case TraceEntry.ScreenResized(InputState.Size size) -> input.setSize(size);
            case TraceEntry.InputReceived(InputEvent event) -> input.receive(event);
            case TraceEntry.StrengthsChanged changed -> input.setStrengths(changed.strengths());
            case TraceEntry.BindingsChanged changed -> input.setBindings(changed.bindings());
            case TraceEntry.MouseMoved(float x, float y, float worldX, float worldY) ->
                input.setMouse(x, y, worldX, worldY);
            case TraceEntry.KeysChanged(List<String> held, float wheel, String typed) ->
                input.receiveSummary(held, wheel, typed);
            case TraceEntry.SettingsChanged changed -> services.agentSettings().dictate(changed.values());
            case TraceEntry.Injected(Injection injection) -> inject(injection);
            case TraceEntry.Hash hash -> expected = hash;
            case TraceEntry.Resume resume -> resume(resume);
            case TraceEntry.Load _, TraceEntry.SaveBytes _ -> {
                // RecordedLoads reads these on its own, because loads also happen during set-up and within a frame.
            }
            case TraceEntry.Ready _, TraceEntry.Frame _ ->
                throw new BadInputException(file + " is damaged: it must be ready once, before its first frame.");
            case TraceEntry.Start _, TraceEntry.End _ ->
                throw new BadInputException(file + " is damaged: it goes on after its end.");
        }
    }

    private void inject(Injection injection) {
        try {
            injections.apply(injection);
        } catch (IllegalArgumentException e) {
            diverge("what " + file + " brings in from outside before frame " + frames + " does not fit: "
                    + String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
        }
    }

    private void resume(TraceEntry.Resume resume) {
        world.scheduleState().frameNumber = resume.number() - 1;
        world.scheduleState().accumulated = resume.accumulated();
        resumedInput = resume.input();
        agents.running().forEach(RunningAgent::acceptAbsentSingletons);
        // The recorded run took its state after the frame's posted work, so what the set-up has posted must come first.
        if (!services.scheduler().post(_ -> loadStartingState())) {
            loadStartingState();
        }
    }

    private void loadStartingState() {
        try {
            saves.loadStartAgain();
            if (services.world().stateHash() != trace.start().stateHash()) {
                diverge("the replay began in another state than " + file + " did");
            }
        } catch (SaveException e) {
            diverge(String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
        }
    }

    @Override
    public FrameTarget target() {
        return target;
    }

    @Override
    public void endFrame(FrameStats frame) {
        compareHash();
        frames++;
        if (isExhausted() && !endsAsRecorded()) {
            diverge("the replay ended in another state than " + file + " did");
        }
    }

    private void compareHash() {
        TraceEntry.Hash hash = expected;
        expected = null;
        if (hash != null && !diverged) {
            String now = "step " + services.world().step() + " (frame " + frames + ")";
            if (hash.stateHash() != services.world().stateHash()) {
                diverge("the replay parted from " + file + " between " + agreedAt + " and " + now);
            }
            agreedAt = now;
        }
    }

    /** A load that was asked for in the last frame comes before the end, and holds the hash that the frame left. Edits from a last pause come before it too. */
    private boolean endsAsRecorded() {
        TraceEntry entry = trace.next();
        for (; entry instanceof TraceEntry.Injected(Injection injection); entry = trace.next()) {
            inject(injection);
        }
        return switch (entry) {
            case TraceEntry.End end -> end.stateHash() == services.world().stateHash();
            case TraceEntry.Load load -> load.stateHash() == services.world().stateHash();

            case null, default -> true;
        };
    }

    private void diverge(String difference) {
        diverged = true;
        notices.accept(
                Notice.of(
                        Notice.Type.ALERT,
                        "khora",
                        difference
                                + ". The game differs, or follows something that no trace holds, such as a clock or posted work"));
    }

    @Override
    public boolean isExhausted() {
        return frames == manifest.frames();
    }

    @Override
    public boolean hasDiverged() {
        return diverged;
    }

    @Override
    public void close() {
        trace.close();
        if (loads != null) {
            loads.close();
        }
    }
}
