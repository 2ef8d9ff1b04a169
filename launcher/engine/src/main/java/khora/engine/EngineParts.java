package khora.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import khora.api.agent.Agent;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.render.Camera;
import khora.api.spi.Extension;
import khora.api.spi.HostedWorld;
import khora.api.spi.Notice;
import khora.ecs.Worlds;
import khora.engine.agent.AgentFailures;
import khora.engine.agent.AgentRegistry;
import khora.engine.agent.EngineServices;
import khora.engine.audio.AudioHost;
import khora.engine.control.ControlThreads;
import khora.engine.ending.CallTimer;
import khora.engine.ending.ClosingSteps;
import khora.engine.ending.LastFrame;
import khora.engine.event.NoticeLog;
import khora.engine.extension.ExtensionRegistry;
import khora.engine.frame.FrameTasks;
import khora.engine.game.PerformanceView;
import khora.engine.history.TimeRequests;
import khora.engine.history.TimeTravel;
import khora.engine.input.Injections;
import khora.engine.input.InputCollector;
import khora.engine.inspect.FrameProfiler;
import khora.engine.inspect.Pulse;
import khora.engine.inspect.WorldReader;
import khora.engine.layout.LayoutController;
import khora.engine.loop.FrameLoop;
import khora.engine.loop.PacedDisplay;
import khora.engine.loop.TargetTracker;
import khora.engine.loop.Watchdog;
import khora.engine.plugin.PluginHost;
import khora.engine.plugin.PluginStatus;
import khora.engine.plugin.StockBundles;
import khora.engine.recording.FrameLog;
import khora.engine.recording.Recordings;
import khora.engine.recording.Traces;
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
import khora.scheduler.Scheduler;
import khora.scheduler.SchedulerBuilder;
import khora.scheduler.SystemFailure;
import khora.simd.Kernels;
import org.jspecify.annotations.Nullable;

/**
 * The composition root. It creates the parts that every run has from the builder's options, and gives each the
 * collaborators that it needs. No part is given this object or the builder.
 *
 * <p>Each part that must be closed is pushed on a stack as soon as it exists, so a start that fails halfway still
 * closes everything, in reverse order.
 */
final class EngineParts {
    final EngineBuilder options;
    final ClosingSteps closers;
    final FrameTasks tasks = new FrameTasks();
    final Pulse pulse = new Pulse();
    final SettingsStore settings;
    final boolean simd;
    final NoticeLog events;
    final EngineServices services;
    final InputCollector input;
    final AudioHost audio;
    final DisplayAdapter display;
    final PacedDisplay pacedDisplay;
    final SaveService saves;
    final ControlThreads control;
    final TargetTracker target;
    final AgentRegistry agents;
    final RunStatistics statistics;
    final ExtensionRegistry extensions;
    final PerformanceView performance;
    final FrameProfiler profiler;
    final FrameHistory history;
    final WorldReader worldReader;
    final Watchdog watchdog;
    final Recordings recordings;
    final LayoutController layouts;
    final CallTimer timer;
    final LastFrame lastFrame;
    final Injections injections;
    final TimeTravel travel;
    final TimeRequests time;
    final Snapshot emptyWorld;

    /** Null if there is no jar to load, which saves the time that Felix takes to start. */
    final @Nullable PluginHost plugins;

    /** Null until the engine has started. */
    private volatile @Nullable FrameLoop startedLoop;

    EngineParts(EngineBuilder options, ClosingSteps closers, boolean checkingJar) throws IOException {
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
        agents = new AgentRegistry(services, options.checks, timer, control.core(), events, new FailingAgents());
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
        layouts.precompile(settings.current());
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
        extensions.quarantineSoon(extension, reason);
    }

    private final class FailingAgents implements AgentFailures.Listener {
        @Override
        public void beganToFail(Extension<Agent> agent) {
            extensions.expectQuarantine(agent);
        }

        @Override
        public void recovered(Extension<Agent> agent) {
            extensions.expectNoQuarantine(agent);
        }

        @Override
        public void keepsFailing(Extension<Agent> agent, String reason) {
            extensions.quarantine(agent, reason);
        }
    }

    private void systemFailed(SystemFailure failure) {
        agents.failures().systemFailed(failure);
    }

    private void worldFailed(RuntimeException error) {
        agents.failures().worldFailed(error);
    }

    TraceEntry.Launch launch() {
        return new TraceEntry.Launch(options.seed, options.entities);
    }

    void requireOutputsWritten() {
        if (!recordings.failures().isEmpty()) {
            throw new EngineException(
                    EngineException.Kind.FAILED_OUTPUT, String.join(" ", recordings.failures()), null);
        }
    }

    void started(FrameLoop loop) {
        startedLoop = loop;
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
    List<PluginStatus> pluginStatuses() {
        return plugins == null
                ? List.of()
                : plugins.statuses().stream().map(extensions::withQuarantine).toList();
    }
}
