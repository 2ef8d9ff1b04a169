package khora.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import khora.api.ecs.SaveException;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.game.Game;
import khora.api.render.Camera;
import khora.api.spi.Extension;
import khora.api.spi.HostedWorld;
import khora.api.spi.Notice;
import khora.api.spi.Throwables;
import khora.dcc.PeriodicThread;
import khora.ecs.Worlds;
import khora.engine.agent.AgentRegistry;
import khora.engine.agent.EngineServices;
import khora.engine.audio.AudioHost;
import khora.engine.control.ControlThreads;
import khora.engine.cost.CostProfile;
import khora.engine.cost.Machine;
import khora.engine.ending.CallTimer;
import khora.engine.ending.ClosingSteps;
import khora.engine.ending.LastFrame;
import khora.engine.event.NoticeLog;
import khora.engine.extension.ExtensionRegistry;
import khora.engine.extension.ReloadPoller;
import khora.engine.frame.FrameListener;
import khora.engine.frame.FrameTasks;
import khora.engine.game.GameHost;
import khora.engine.game.PerformanceView;
import khora.engine.history.TimeRequests;
import khora.engine.history.TimeTravel;
import khora.engine.input.Injections;
import khora.engine.input.InputCollector;
import khora.engine.inspect.ComponentKinds;
import khora.engine.inspect.EngineStateJson;
import khora.engine.inspect.FrameProfiler;
import khora.engine.inspect.MonitorRunner;
import khora.engine.inspect.Pulse;
import khora.engine.inspect.WorldReader;
import khora.engine.layout.LayoutController;
import khora.engine.loop.FrameLoop;
import khora.engine.loop.FrameSource;
import khora.engine.loop.LiveFrameSource;
import khora.engine.loop.PacedDisplay;
import khora.engine.loop.TargetTracker;
import khora.engine.loop.Watchdog;
import khora.engine.plugin.BundleRejectedException;
import khora.engine.plugin.GameRequirements;
import khora.engine.plugin.PluginHost;
import khora.engine.plugin.PluginStatus;
import khora.engine.plugin.StockBundles;
import khora.engine.recording.FrameLog;
import khora.engine.recording.RecordingFiles;
import khora.engine.recording.Recordings;
import khora.engine.recording.Traces;
import khora.engine.replay.ReplayFrameSource;
import khora.engine.report.RunReport;
import khora.engine.report.RunStatistics;
import khora.engine.save.ResumeLock;
import khora.engine.save.SaveService;
import khora.engine.settings.AgentSettings;
import khora.engine.settings.Configuration;
import khora.engine.settings.EngineSetting;
import khora.engine.settings.SettingsStore;
import khora.engine.timing.FrameHistory;
import khora.engine.timing.FrameMarks;
import khora.engine.trace.TraceEntry;
import khora.formats.BadInputException;
import khora.scheduler.Scheduler;
import khora.scheduler.SchedulerBuilder;
import khora.scheduler.SystemFailure;
import khora.simd.Kernels;
import org.jspecify.annotations.Nullable;

/**
 * The composition root. It creates an engine's parts from the builder's options, gives each the collaborators that it
 * needs, and starts them on the calling thread. No part is given the assembler or the builder.
 *
 * <p>The constructor creates what every run has. All that sets a live run apart from a replay is in {@link #startLive}
 * and {@link #startReplay}.
 *
 * <p>Each part that must be closed is pushed on a stack as soon as it exists, so a start that fails halfway still
 * closes everything, in reverse order.
 */
final class EngineAssembler {
    private final EngineBuilder options;
    private final ClosingSteps closers;
    private final FrameTasks tasks = new FrameTasks();
    private final Pulse pulse = new Pulse();
    private final SettingsStore settings;
    private final boolean simd;
    private final NoticeLog events;
    private final EngineServices services;
    private final InputCollector input;
    private final AudioHost audio;
    private final DisplayAdapter display;
    private final PacedDisplay pacedDisplay;
    private final SaveService saves;
    private final ControlThreads control;
    private final TargetTracker target;
    private final AgentRegistry agents;
    private final RunStatistics statistics;
    private final ExtensionRegistry extensions;
    private final PerformanceView performance;
    private final FrameProfiler profiler;
    private final FrameHistory history;
    private final WorldReader worldReader;
    private final Watchdog watchdog;
    private final Recordings recordings;
    private final LayoutController layouts;
    private final CallTimer timer;
    private final LastFrame lastFrame;
    private final Injections injections;
    private final TimeTravel travel;
    private final TimeRequests time;
    private final Snapshot emptyWorld;

    /** Null if there is no jar to load, which saves the time that Felix takes to start. */
    private final @Nullable PluginHost plugins;

    /** Null until the engine has started. */
    private volatile @Nullable FrameLoop startedLoop;

    /** Implements {@link EngineBuilder#start}. */
    static Engine start(EngineBuilder options) {
        if (options.watch && (options.gameJar == null || options.record != null || options.replay != null)) {
            throw new EngineException(
                    EngineException.Kind.BAD_INPUT,
                    options.gameJar == null
                            ? "Only a game in a jar can be watched."
                            : "A game cannot be watched while a trace is recorded or replayed, because a trace holds one build of it.",
                    null);
        }
        ClosingSteps closers = new ClosingSteps();
        try {
            EngineAssembler assembler = new EngineAssembler(options, closers, false);
            return options.replay == null ? assembler.startLive() : assembler.startReplay(options.replay);
        } catch (IOException | InterruptedException | RuntimeException e) {
            RuntimeException failure = EngineException.translate(e);
            closers.closeAfter(failure);
            throw failure;
        } catch (Throwable e) {
            closers.closeAfter(e);
            throw e;
        }
    }

    /** Implements {@link EngineBuilder#check}. */
    static JarCheck check(EngineBuilder options, Path jar) {
        ClosingSteps closers = new ClosingSteps();
        try {
            EngineAssembler assembler = new EngineAssembler(options, closers, true);
            return assembler.checkJar(jar);
        } catch (IOException | InterruptedException | BadInputException e) {
            throw EngineException.translate(e);
        } finally {
            closers.close();
        }
    }

    private EngineAssembler(EngineBuilder options, ClosingSteps closers, boolean checkingJar) throws IOException {
        this.options = options;
        this.closers = closers;
        StockBundles stock = new StockBundles(options.stockBundles);
        settings = new SettingsStore(options.config, options.assignments);
        Configuration initial = settings.current();
        options.logLevel.accept(initial.get(EngineSetting.LOG_LEVEL));
        simd = requireNonNullElse(options.simd, initial.get(EngineSetting.SIMD));
        if (Boolean.TRUE.equals(options.simd)) {
            // Vectors were asked for by name, so they should run from the first frame. Compiling them overlaps with
            // loading.
            Thread.ofPlatform().name("khora-warm-up").daemon().start(Kernels::fastest);
        }
        // The lock comes before any file is opened, since the run that holds it may be writing the same ones.
        if (options.resume != null && options.replay == null) {
            closers.push(ResumeLock.acquire(options.resume)::close);
        }
        events = openEventLog(options.events);
        closers.push(this::closeEventLog);
        closers.pushEmergency(this::closeEventLog);
        EmergencyStop stop = requireNonNullElseGet(options.emergencyStop, () -> new EmergencyStop(false, () -> {}));
        timer = new CallTimer(options.timings.lastCallTimeout(), events, stop.onStuck);

        Display device = requireNonNullElseGet(options.display, HeadlessDisplay::new);
        World world = Worlds.builder()
                .seed(options.seed)
                .checks(options.checks)
                .onError(this::worldFailed)
                .build();
        closers.push(world::close);
        Scheduler scheduler = buildScheduler(world, initial);
        closers.push(scheduler::close);
        emptyWorld = world.snapshot();
        input = new InputCollector(device.surface(), world.views(Camera.class), settings::current);
        ((HostedWorld) world).scheduleState().stepListener = input.state();
        audio = new AudioHost(
                options.audioDevice,
                options.audioOut,
                scheduler::stepsPerSecond,
                requireNonNull(((HostedWorld) world).scheduleState().control)::isCallerRerunning);
        services = new EngineServices(
                world,
                scheduler,
                device.surface(),
                input.state(),
                audio,
                new AgentSettings(settings::current),
                simd,
                new AtomicInteger());
        display = new DisplayAdapter(device, input, tasks);
        pacedDisplay = new PacedDisplay(display);
        saves = new SaveService(world, new SaveService.Options(options.save, options.resume, options.autosave), events);
        closers.push(saves::close);
        lastFrame = new LastFrame(world, stop.keepsLastFrame);
        stop.parts = new EmergencyStop.Parts(closers, lastFrame, saves);

        control = new ControlThreads(
                initial,
                options.fps,
                options.stepsPerSecond,
                options.sensorRoot,
                options.timings.sensorPeriod(),
                events,
                this::quarantine);
        target = new TargetTracker(control.core().target(), scheduler, events);
        agents = new AgentRegistry(services, options.checks, timer, control.core(), events, this::quarantine);
        statistics = new RunStatistics(scheduler.workerThreads());
        extensions = new ExtensionRegistry(world, tasks, agents, control, settings, statistics, events);
        performance = new PerformanceView(agents);
        profiler = new FrameProfiler(scheduler);
        watchdog = new Watchdog(
                options.timings.watchdogPeriod(),
                extensions::plugins,
                scheduler.workerThreads(),
                pacedDisplay::isWaiting,
                settings,
                events);
        recordings = new Recordings(
                new Recordings.Outputs(options.record, options.capture, options.csv, options.plot),
                new Traces(services, agents, input.state(), saves.router(), extensions::bundlesWithAgents, launch()),
                new FrameLog.Sources(agents, control, scheduler),
                events);
        layouts = new LayoutController(
                world, options.layout, options.repackEvery, options.layoutProfile, events, recordings::repacked);
        history = new FrameHistory(
                services.scheduleControl(), new FrameMarks(layouts::repacks, extensions::swaps), agents::sourceOf);
        worldReader = new WorldReader(((HostedWorld) world).browser());
        closers.push(worldReader::close);

        injections = new Injections(world, events);
        travel = new TimeTravel(
                travelOptions(initial), services, input.state(), agents, injections, recordings::beforeRewind, events);
        injections.recordWith(
                recordings::injected,
                () -> travel.keepsFrames() || recordings.trace().isOn());
        time = new TimeRequests(travel, injections, tasks, options.replay != null, events);
        closers.push(time::close);
        boolean needsFelix = checkingJar
                || options.gameJar != null
                || options.stockBundles != null
                || !options.plugins.isEmpty()
                || !options.requiredPlugins.isEmpty();
        plugins = needsFelix
                ? new PluginHost(
                        extensions,
                        settings,
                        options.sharedPackages,
                        options.timings.bundleTimeout(),
                        checkingJar ? _ -> {} : events)
                : null;
        if (plugins != null) {
            closers.push(plugins::close);
            closers.pushEmergency(plugins::deleteCache);
            plugins.open(stock, options.plugins);
        }
        closers.push(() -> agents.setCandidates(List.of()));
        closers.push(control::close);
    }

    private static NoticeLog openEventLog(@Nullable Path file) {
        try {
            return new NoticeLog(file);
        } catch (IOException e) {
            throw new EngineException(EngineException.Kind.FAILED_OUTPUT, file + " cannot be written: " + e, e);
        }
    }

    /** A sync test needs two different numbers of workers, so it gets a second even where the run uses one. */
    private Scheduler buildScheduler(World world, Configuration initial) {
        return Scheduler.builder(world)
                .stepsPerSecond(options.stepsPerSecond)
                .onFailure(this::systemFailed)
                .workers(Math.max(workers(initial), options.syncFrames > 0 ? 2 : 1))
                .build();
    }

    private int workers(Configuration initial) {
        int configured = initial.get(EngineSetting.WORKERS);
        return options.workers.orElse(
                configured > 0
                        ? configured
                        : Math.min(Runtime.getRuntime().availableProcessors(), SchedulerBuilder.MAX_WORKERS));
    }

    private TimeTravel.Options travelOptions(Configuration initial) {
        double playbackSeconds = options.watch ? initial.get(EngineSetting.HISTORY_PLAYBACK) : 0;
        boolean kept = initial.isGiven(EngineSetting.HISTORY)
                ? initial.get(EngineSetting.HISTORY)
                : options.history || playbackSeconds > 0;
        return new TimeTravel.Options(
                kept && options.replay == null
                        ? Math.max(initial.get(EngineSetting.HISTORY_SECONDS), playbackSeconds)
                        : 0,
                Math.min(
                        Math.round(initial.get(EngineSetting.HISTORY_MEMORY) * (1 << 20)),
                        Runtime.getRuntime().maxMemory() / 4),
                playbackSeconds,
                options.syncFrames,
                workers(initial));
    }

    // Faults are reported to the two registries by parts that the registries depend on, and which are therefore
    // created first. These methods forward to the registries once they exist.

    private void quarantine(Extension<?> extension, String reason) {
        extensions.quarantine(extension, reason);
    }

    private void systemFailed(SystemFailure failure) {
        agents.systemFailed(failure);
    }

    private void worldFailed(RuntimeException error) {
        agents.worldFailed(error);
    }

    private Engine startLive() throws InterruptedException {
        CostProfile costs = options.costProfile == null ? null : readCostProfile(options.costProfile);
        FrameSource source = loadLive();
        ReloadPoller poller = new ReloadPoller(settings, plugins, extensions, control, options.logLevel, events);
        settings.validate(poller.schema());
        beginOutputs(options.display == null, false);

        control.start(((HostedWorld) services.world()).usage());
        closers.push(new PeriodicThread("khora-watchdog", options.timings.watchdogPeriod(), watchdog::check)::close);
        closers.push(new PeriodicThread("khora-plugins", options.timings.reloadPeriod(), poller::poll)::close);
        if (plugins != null) {
            EngineStateJson state = new EngineStateJson(
                    history,
                    profiler,
                    pulse,
                    time,
                    agents.failures(),
                    new ComponentKinds(worldReader),
                    events.recent(),
                    control,
                    this::pluginStatuses,
                    recordings);
            MonitorRunner monitors = new MonitorRunner(
                    extensions::monitors,
                    new MonitorRunner.Parts(
                            state,
                            worldReader,
                            settings,
                            recordings,
                            new RecordingFiles(options.recordingFolder),
                            time),
                    events,
                    extensions::quarantine);
            extensions.setMonitorRunner(monitors);
            closers.push(monitors::close);
        }
        if (costs != null) {
            closers.push(costs::save);
            closers.pushEmergency(costs::save);
        }
        return createEngine(source);
    }

    private CostProfile readCostProfile(Path file) {
        String machine =
                Machine.describe(services.scheduler().workers(), simd, options.checks, options.display == null);
        CostProfile costs = new CostProfile(file, control.core(), machine, options.game, plugins, events);
        agents.beforeJoin(costs::beforeJoin);
        return costs;
    }

    /** A replay starts no background thread, because the trace holds everything that they decided. */
    private Engine startReplay(Path trace) throws InterruptedException {
        ReplayFrameSource source = loadReplay(trace);
        source.reachRecordedStart(launch());
        beginOutputs(source.wasHeadless(), source.resumes());
        recordings.refuseStarts();
        return createEngine(source);
    }

    private FrameSource loadLive() throws InterruptedException {
        layouts.learn(settings.current(), control::memoryPressure);
        startGame(loadGame(), options.display == null);
        if (plugins != null) {
            plugins.update();
        }
        return new LiveFrameSource(input, control.core(), agents, services.scheduler(), injections, travel);
    }

    private ReplayFrameSource loadReplay(Path trace) throws InterruptedException {
        ReplayFrameSource source = new ReplayFrameSource(
                trace,
                target.current(),
                services,
                agents,
                input.state(),
                saves.router(),
                plugins,
                layouts::replay,
                injections,
                events);
        closers.push(source::close);
        source.allowFirstBundles();
        // The agents of required plugins join before the trace takes control, as they did in the recorded run.
        Game game = loadGame();
        source.takeControl();
        startGame(game, source.wasHeadless());
        source.startUnrecordedBundles();
        return source;
    }

    private void startGame(@Nullable Game game, boolean headless) {
        if (game == null) {
            return;
        }
        GameHost host = new GameHost(
                new GameHost.Parts(
                        new GameHost.Options(
                                options.seed, options.entities, options.arguments, headless, simd, options.dataFolder),
                        services,
                        emptyWorld,
                        extensions,
                        agents,
                        control.core().hints(),
                        input,
                        display,
                        performance,
                        saves,
                        tasks,
                        timer,
                        lastFrame,
                        this::setStepsPerSecond,
                        injections,
                        travel.keepsFrames()),
                game,
                plugins == null ? new GameRequirements() : plugins.gameRequirements());
        closers.push(host::tearDown);
        travel.setSingletonsOfGame(host::initialSingletons);
        if (plugins != null && options.record == null && options.replay == null) {
            plugins.allowGameReloads(swap -> host.reload(swap, this::reloadGame), options.watch);
        }
        try {
            host.start();
        } catch (SaveException | Game.BadArgument e) {
            throw new EngineException(EngineException.Kind.BAD_INPUT, String.valueOf(e.getMessage()), e);
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (Throwable e) {
            Throwable cause = Throwables.printable(e);
            throw new EngineException(
                    EngineException.Kind.FAILED_GAME, game.getClass().getName() + " failed to start: " + cause, cause);
        }
    }

    /** Starts the plugins that the game requires, and returns the game. */
    private @Nullable Game loadGame() throws InterruptedException {
        Path jar = options.gameJar;
        try {
            if (plugins != null && jar != null) {
                return plugins.loadGame(jar, options.requiredPlugins);
            }
            if (plugins != null) {
                plugins.startRequired(options.requiredPlugins);
            }
            return options.game;
        } catch (BundleRejectedException e) {
            String what = jar == null ? "The game cannot start: " : jar + " cannot run as a game: ";
            throw new EngineException(EngineException.Kind.BAD_INPUT, what + e.reason() + ".", e);
        }
    }

    private void reloadGame(Runnable reload) {
        recordings.beforeGameReload();
        time.reload(reload);
    }

    private void setStepsPerSecond(int rate) {
        services.scheduler().setStepsPerSecond(rate);
        control.core().setStepsPerSecond(rate);
        target.configureScheduler();
    }

    private TraceEntry.Launch launch() {
        return new TraceEntry.Launch(options.seed, options.entities);
    }

    private void beginOutputs(boolean headless, boolean resuming) {
        closers.push(recordings::close);
        closers.pushEmergency(recordings::abandon);
        closers.pushEmergency(saves::abandon);
        recordings.open(headless, resuming);
        closers.push(() -> writeOutput(audio::close));
        writeOutput(audio::open);
        requireOutputsWritten();
        events.accept(Notice.of(
                Notice.Type.ENGINE_STARTED,
                "khora",
                "workers: " + services.scheduler().workers()));
    }

    private static void writeOutput(Runnable writing) {
        try {
            writing.run();
        } catch (UncheckedIOException e) {
            throw new EngineException(EngineException.Kind.FAILED_OUTPUT, String.valueOf(e.getMessage()), e);
        }
    }

    private void requireOutputsWritten() {
        if (!recordings.failures().isEmpty()) {
            throw new EngineException(
                    EngineException.Kind.FAILED_OUTPUT, String.join(" ", recordings.failures()), null);
        }
    }

    private Engine createEngine(FrameSource source) {
        List<FrameListener> listeners = List.of(
                lastFrame,
                extensions,
                saves,
                audio,
                recordings,
                performance,
                history,
                pulse,
                worldReader,
                profiler,
                statistics,
                events);
        FrameLoop loop = new FrameLoop(
                source,
                pacedDisplay,
                input,
                tasks,
                saves,
                target,
                agents,
                layouts,
                services,
                control.core(),
                watchdog,
                recordings.trace()::isOn,
                time,
                listeners);
        time.publish();
        RunReport report = new RunReport(
                services,
                statistics,
                history,
                control.core(),
                agents,
                layouts,
                () -> simd ? Kernels.fastestVectorBits() : 0,
                this::pluginStatuses,
                lastFrame::isStopped);
        // The files come first, since any later step may hang in the game or a plugin.
        closers.push(recordings::close);
        closers.push(saves::beginClosing);
        saves.started(loop::hasGameFailed);
        startedLoop = loop;
        return new Engine(
                loop,
                services,
                new InputAdapter(input),
                time,
                control.core().hints(),
                saves,
                recordings,
                layouts,
                report,
                closers);
    }

    /** The last step of closing, which also reports the files that have failed. Any thread. */
    private synchronized void closeEventLog() {
        FrameLoop loop = startedLoop;
        startedLoop = null;
        if (loop != null) {
            events.accept(Notice.of(Notice.Type.ENGINE_STOPPED, "khora", "after " + loop.frames() + " frames"));
        }
        events.close();
        if (loop != null) {
            recordings.addFailure(options.events, events.failure());
            requireOutputsWritten();
        }
    }

    /** Any thread. */
    private List<PluginStatus> pluginStatuses() {
        return plugins == null
                ? List.of()
                : plugins.statuses().stream().map(extensions::withQuarantine).toList();
    }

    private JarCheck checkJar(Path jar) throws InterruptedException {
        PluginHost host = requireNonNull(plugins);
        Optional<String> refusal = host.addForCheck(jar);
        if (options.replay == null) {
            loadLive();
        } else {
            loadReplay(options.replay);
        }
        refusal = refusal.or(() -> host.refusalOf(jar));
        if (refusal.isPresent()) {
            return JarCheck.refused(jar, refusal.get());
        }
        // No variable may hold the plugin, or its class loader could not be collected.
        return extensions.plugins().stream()
                .filter(plugin -> host.isFrom(plugin, jar))
                .findFirst()
                .map(JarCheck::of)
                .orElseThrow()
                .withFindings(host.unloadAndInspect(jar));
    }
}
