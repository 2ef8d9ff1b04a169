package khora.engine;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import khora.api.ecs.SaveException;
import khora.api.game.Game;
import khora.api.spi.HostedWorld;
import khora.api.spi.Notice;
import khora.api.spi.Throwables;
import khora.dcc.PeriodicThread;
import khora.engine.cost.CostProfile;
import khora.engine.cost.Machine;
import khora.engine.ending.ClosingSteps;
import khora.engine.extension.ReloadPoller;
import khora.engine.frame.FrameListener;
import khora.engine.game.GameHost;
import khora.engine.inspect.ComponentKinds;
import khora.engine.inspect.EngineStateJson;
import khora.engine.inspect.MonitorRunner;
import khora.engine.loop.FrameLoop;
import khora.engine.loop.FrameSource;
import khora.engine.loop.LiveFrameSource;
import khora.engine.plugin.BundleRejectedException;
import khora.engine.plugin.GameRequirements;
import khora.engine.plugin.PluginHost;
import khora.engine.recording.RecordingFiles;
import khora.engine.replay.ReplayFrameSource;
import khora.engine.report.RunReport;
import khora.formats.BadInputException;
import khora.simd.Kernels;
import org.jspecify.annotations.Nullable;

/**
 * Loads the game and the plugins into an engine's {@link EngineParts}, and starts them on the calling thread. All that
 * sets a live run apart from a replay is in {@link #startLive} and {@link #startReplay}.
 */
final class EngineStarter {
    private final EngineParts parts;
    private final EngineBuilder options;
    private final ClosingSteps closers;
    private final @Nullable PluginHost plugins;

    private EngineStarter(EngineParts parts) {
        this.parts = parts;
        options = parts.options;
        closers = parts.closers;
        plugins = parts.plugins;
    }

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
            EngineStarter starter = new EngineStarter(new EngineParts(options, closers, false));
            return options.replay == null ? starter.startLive() : starter.startReplay(options.replay);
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
            return new EngineStarter(new EngineParts(options, closers, true)).checkJar(jar);
        } catch (IOException | InterruptedException | BadInputException e) {
            throw EngineException.translate(e);
        } finally {
            closers.close();
        }
    }

    private Engine startLive() throws InterruptedException {
        CostProfile costs = options.costProfile == null ? null : readCostProfile(options.costProfile);
        FrameSource source = loadLive();
        ReloadPoller poller = new ReloadPoller(
                parts.settings, plugins, parts.extensions, parts.control, options.logLevel, parts.events);
        parts.settings.validate(poller.schema());
        beginOutputs(options.display == null, false);

        parts.control.start(((HostedWorld) parts.services.world()).usage());
        closers.push(
                new PeriodicThread("khora-watchdog", options.timings.watchdogPeriod(), parts.watchdog::check)::close);
        closers.push(new PeriodicThread("khora-plugins", options.timings.reloadPeriod(), poller::poll)::close);
        if (plugins != null) {
            EngineStateJson state = new EngineStateJson(
                    parts.history,
                    parts.profiler,
                    parts.pulse,
                    parts.time,
                    parts.agents.failures().counts(),
                    new ComponentKinds(parts.worldReader),
                    parts.events.recent(),
                    parts.control,
                    parts::pluginStatuses,
                    parts.recordings);
            MonitorRunner monitors = new MonitorRunner(
                    parts.extensions::monitors,
                    new MonitorRunner.Parts(
                            state,
                            parts.worldReader,
                            parts.settings,
                            parts.recordings,
                            new RecordingFiles(options.recordingFolder),
                            parts.time),
                    parts.events,
                    parts.extensions::quarantine);
            parts.extensions.setMonitorRunner(monitors);
            closers.push(monitors::close);
        }
        if (costs != null) {
            closers.push(costs::save);
            closers.pushEmergency(costs::save);
        }
        return createEngine(source);
    }

    private CostProfile readCostProfile(Path file) {
        String machine = Machine.describe(
                parts.services.scheduler().workers(), parts.simd, options.checks, options.display == null);
        CostProfile costs = new CostProfile(file, parts.control.core(), machine, options.game, plugins, parts.events);
        parts.agents.beforeJoin(costs::beforeJoin);
        return costs;
    }

    /** A replay starts no background thread, because the trace holds everything that they decided. */
    private Engine startReplay(Path trace) throws InterruptedException {
        ReplayFrameSource source = loadReplay(trace);
        source.reachRecordedStart(parts.launch());
        beginOutputs(source.wasHeadless(), source.resumes());
        parts.recordings.refuseStarts();
        return createEngine(source);
    }

    private FrameSource loadLive() throws InterruptedException {
        parts.layouts.learn(parts.settings.current(), parts.control::memoryPressure);
        startGame(loadGame(), options.display == null);
        if (plugins != null) {
            plugins.update();
        }
        return new LiveFrameSource(
                parts.input,
                parts.control.core(),
                parts.agents,
                parts.services.scheduler(),
                parts.injections,
                parts.travel);
    }

    private ReplayFrameSource loadReplay(Path trace) throws InterruptedException {
        ReplayFrameSource source = new ReplayFrameSource(
                trace,
                parts.target.current(),
                parts.services,
                parts.agents,
                parts.input.state(),
                parts.saves.router(),
                plugins,
                parts.layouts::replay,
                parts.injections,
                parts.events);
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
                                options.seed,
                                options.entities,
                                options.arguments,
                                headless,
                                parts.simd,
                                options.dataFolder),
                        parts.services,
                        parts.emptyWorld,
                        parts.extensions,
                        parts.agents,
                        parts.control.core().hints(),
                        parts.input,
                        parts.display,
                        parts.performance,
                        parts.saves,
                        parts.tasks,
                        parts.timer,
                        parts.lastFrame,
                        this::setStepsPerSecond,
                        parts.injections,
                        parts.travel.keepsFrames()),
                game,
                plugins == null ? new GameRequirements() : plugins.gameRequirements());
        closers.push(host::tearDown);
        parts.travel.setSingletonsOfGame(host::initialSingletons);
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
        parts.recordings.beforeGameReload();
        parts.time.reload(reload);
    }

    private void setStepsPerSecond(int rate) {
        parts.services.scheduler().setStepsPerSecond(rate);
        parts.control.core().setStepsPerSecond(rate);
        parts.target.configureScheduler();
    }

    private void beginOutputs(boolean headless, boolean resuming) {
        closers.push(parts.recordings::close);
        closers.pushEmergency(parts.recordings::abandon);
        closers.pushEmergency(parts.saves::abandon);
        parts.recordings.open(headless, resuming);
        closers.push(() -> writeOutput(parts.audio::close));
        writeOutput(parts.audio::open);
        parts.requireOutputsWritten();
        parts.events.accept(Notice.of(
                Notice.Type.ENGINE_STARTED,
                "khora",
                "workers: " + parts.services.scheduler().workers()));
    }

    private static void writeOutput(Runnable writing) {
        try {
            writing.run();
        } catch (UncheckedIOException e) {
            throw new EngineException(EngineException.Kind.FAILED_OUTPUT, String.valueOf(e.getMessage()), e);
        }
    }

    private Engine createEngine(FrameSource source) {
        List<FrameListener> listeners = List.of(
                parts.lastFrame,
                parts.extensions,
                parts.saves,
                parts.audio,
                parts.recordings,
                parts.performance,
                parts.history,
                parts.pulse,
                parts.worldReader,
                parts.profiler,
                parts.statistics,
                parts.events);
        FrameLoop loop = new FrameLoop(
                source,
                parts.pacedDisplay,
                parts.input,
                parts.tasks,
                parts.saves,
                parts.target,
                parts.agents,
                parts.layouts,
                parts.services,
                parts.control.core(),
                parts.watchdog,
                parts.recordings.trace()::isOn,
                parts.time,
                listeners);
        parts.time.publish();
        RunReport report = new RunReport(
                parts.services,
                parts.statistics,
                parts.history,
                parts.control.core(),
                parts.agents,
                parts.layouts,
                () -> parts.simd ? Kernels.fastestVectorBits() : 0,
                parts::pluginStatuses,
                parts.lastFrame::isStopped);
        // The files come first, since any later step may hang in the game or a plugin.
        closers.push(parts.recordings::close);
        closers.push(parts.saves::beginClosing);
        parts.saves.started(loop::hasGameFailed);
        parts.started(loop);
        return new Engine(
                loop,
                parts.services,
                new InputAdapter(parts.input),
                parts.time,
                parts.control.core().hints(),
                parts.saves,
                parts.recordings,
                parts.layouts,
                report,
                closers);
    }

    private JarCheck checkJar(Path jar) throws InterruptedException {
        PluginHost host = requireNonNull(plugins);
        parts.extensions.warmUpWithoutFrames();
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
        return parts.extensions.plugins().stream()
                .filter(plugin -> host.isFrom(plugin, jar))
                .findFirst()
                .map(JarCheck::of)
                .orElseThrow()
                .withFindings(host.unloadAndInspect(jar));
    }
}
