package khora.engine;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import khora.api.ecs.World;
import khora.api.game.Game;
import khora.api.render.Surface;
import khora.api.schedule.Schedule;
import khora.api.spi.Notice;
import khora.ecs.Worlds;
import khora.engine.EngineException.Kind;
import khora.engine.agent.Roster;
import khora.engine.agent.Workshop;
import khora.engine.plugin.PluginHost;
import khora.engine.plugin.Rejection;
import khora.engine.report.Journal;
import khora.engine.report.Report;
import khora.engine.report.Statistics;
import khora.scheduler.Pacer;
import khora.scheduler.Scheduler;
import khora.scheduler.SchedulerBuilder;
import khora.scheduler.SystemFailure;
import khora.simd.Kernels;
import org.jspecify.annotations.Nullable;

/**
 * A running game: its world, its schedule, the DCC and the plugins. The thread that started it drives it, frame by frame.
 *
 * {@snippet :
 * try (Engine engine = Engine.builder().game(new MyGame()).start()) {
 *     while (playing) {
 *         engine.frame(engine.awaitNextFrame());
 *     }
 * }
 * }
 */
public final class Engine implements AutoCloseable {
    /** A frame may catch up on this many of its own length, and on this many steps at least. */
    private static final int CATCH_UP = 5;

    /** What to undo on closing, last first. */
    private final Deque<Runnable> closers = new ArrayDeque<>();

    private final Pacer pacer = new Pacer();
    private final boolean simd;
    private final Journal journal;
    private final Workshop workshop;
    private final Control control;
    private final Roster roster;
    private final Statistics statistics;
    private final Extensions extensions;
    private final LayoutRotation layouts;
    private final FrameDriver driver;
    private final @Nullable PluginHost plugins;
    private boolean gameFailed;

    Engine(EngineBuilder settings) {
        simd = settings.simd;
        if (simd) {
            // Compiles the kernels while Felix starts.
            Thread.ofPlatform().name("khora-warm-up").daemon().start(Kernels::fastest);
        }
        try {
            journal = openJournal(settings);
            closers.push(journal::close);
            workshop = buildWorkshop(settings);
            control = new Control(settings, journal);
            roster = new Roster(workshop, journal);
            statistics = new Statistics(
                    control.core.target().nanos(), workshop.scheduler().workerThreads());
            extensions = new Extensions(roster, control, statistics, journal);
            layouts = new LayoutRotation(workshop.world(), settings.layout, settings.repackEvery, journal);
            driver = new FrameDriver(workshop, roster, control.core, statistics, journal);
            boolean needsFelix = settings.gameJar != null || settings.stockBundles != null || settings.plugins != null;
            plugins = needsFelix ? new PluginHost(extensions, journal) : null;
            start(settings);
        } catch (IOException e) {
            release();
            throw new EngineException(Kind.FAILED_OUTPUT, "Felix needs a temporary folder and got none: " + e, e);
        } catch (InterruptedException e) {
            release();
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while starting", e);
        } catch (RuntimeException | Error e) {
            release();
            throw e;
        }
    }

    /** Begins an engine. */
    public static EngineBuilder builder() {
        return new EngineBuilder();
    }

    private static Journal openJournal(EngineBuilder settings) {
        try {
            return new Journal(settings.events);
        } catch (IOException e) {
            throw new EngineException(Kind.FAILED_OUTPUT, settings.events + " cannot be written: " + e, e);
        }
    }

    private Workshop buildWorkshop(EngineBuilder settings) {
        World world = Worlds.create();
        closers.push(world::close);
        Consumer<SystemFailure> log = SystemFailure.logger();
        SchedulerBuilder builder = Scheduler.builder(world)
                .stepsPerSecond(settings.stepsPerSecond)
                .maxStepsPerFrame(CATCH_UP * (int) Math.ceil(settings.stepsPerSecond / settings.fps))
                .onFailure(log.andThen(this::noteFailure));
        settings.workers.ifPresent(builder::workers);
        Scheduler scheduler = builder.build();
        closers.push(scheduler::close);
        return new Workshop(world, scheduler, settings.surface != null ? settings.surface : new MemorySurface());
    }

    private void noteFailure(SystemFailure failure) {
        gameFailed |= failure.agent()
                .map(agent -> roster.isFrom(agent, Extensions.GAME))
                .orElse(true);
    }

    private void start(EngineBuilder settings) throws InterruptedException {
        if (plugins != null) {
            closers.push(plugins::close);
        }
        closers.push(() -> roster.seat(List.of()));
        closers.push(control::close);
        Game game = settings.game;
        if (plugins != null && settings.gameJar != null) {
            try {
                game = plugins.loadGame(settings.gameJar);
            } catch (Rejection e) {
                throw new EngineException(
                        Kind.BAD_INPUT, settings.gameJar + " cannot run as a game: " + e.reason() + ".", e);
            }
        }
        if (game != null) {
            new GameSetup(settings, workshop.world(), workshop.scheduler(), extensions).run(game);
        }
        if (plugins != null) {
            plugins.loadPlugins(settings.stockBundles, settings.plugins);
        }
        journal.accept(Notice.of(
                "engine.started", "khora", "workers: " + workshop.scheduler().workers()));
        control.start();
        if (plugins != null) {
            plugins.watch();
            closers.push(plugins::stopWatching);
        }
    }

    /** Sleeps until the next frame is due at the current target, and returns the time to pass to {@link #frame}. */
    public long awaitNextFrame() {
        return pacer.awaitNextFrame(driver.targetNanos());
    }

    /** Runs a frame with as many fixed steps as the time since the last one has made due. */
    public void frame(long elapsedNanos) {
        beginFrame();
        driver.end(workshop.scheduler().frame(elapsedNanos));
    }

    /** Runs a frame of exactly one fixed step. */
    public void step() {
        beginFrame();
        driver.end(workshop.scheduler().step());
    }

    private void beginFrame() {
        driver.begin();
        extensions.update();
        layouts.beforeFrame(driver.frames());
        driver.applyDecisions();
    }

    /** Returns the game's world. */
    public World world() {
        return workshop.world();
    }

    /** Returns the world's schedule. */
    public Schedule schedule() {
        return workshop.scheduler();
    }

    /** Returns what the renderer draws on. */
    public Surface surface() {
        return workshop.surface();
    }

    /** Returns the number of frames run. */
    public long frames() {
        return driver.frames();
    }

    /** Says whether one of the game's own systems has failed. A plugin's do not count. */
    public boolean hasGameFailed() {
        return gameFailed;
    }

    /** Returns the report of the run so far, as JSON. */
    public String report() {
        return new Report(
                        workshop.world(),
                        workshop.scheduler(),
                        statistics,
                        simd ? Kernels.fastest().vectorBits() : 0,
                        control.core.telemetry().dropped(),
                        roster.strategies(),
                        layouts.repacks(),
                        plugins == null ? List.of() : plugins.statuses())
                .toJson();
    }

    /**
     * Stops the plugins and all threads.
     *
     * @throws EngineException after that, if the events file could not be written
     */
    @Override
    public void close() {
        if (closers.isEmpty()) {
            return;
        }
        Runnable closeJournal = closers.removeLast();
        release();
        journal.accept(Notice.of("engine.stopped", "khora", "after " + frames() + " frames"));
        closeJournal.run();
        IOException failure = journal.failure();
        if (failure != null) {
            throw new EngineException(
                    Kind.FAILED_OUTPUT, "The events file is incomplete: " + failure.getMessage(), failure);
        }
    }

    private void release() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }
}
