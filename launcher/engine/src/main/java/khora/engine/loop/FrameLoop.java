package khora.engine.loop;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import khora.api.ecs.World;
import khora.dcc.ControlCore;
import khora.engine.agent.AgentRegistry;
import khora.engine.agent.EngineServices;
import khora.engine.frame.FrameListener;
import khora.engine.frame.FrameStats;
import khora.engine.frame.FrameTasks;
import khora.engine.history.TimeRequests;
import khora.engine.input.InputCollector;
import khora.engine.layout.LayoutController;
import khora.engine.save.SaveService;
import khora.engine.settings.AgentSettings;
import khora.scheduler.FrameSummary;
import khora.scheduler.Scheduler;

/**
 * Runs one frame at a time on the frame thread. A frame has three parts:
 *
 * <ol>
 * <li>{@link #serveRequests} and {@link #prepare} apply what other threads have asked for, and what the {@link FrameSource} supplies. Only here,
 * and in the spare time just before, do plugins, budgets and layouts change, so they stay fixed while systems run.
 * <li>{@link #execute} has the scheduler run the systems, and presents the result.
 * <li>{@link #finish} passes the frame's measurements to the source and the listeners.
 * </ol>
 *
 * <p>While the game is paused, only the requests are served and the picture is drawn. That counts as no frame.
 *
 * <p>A steady frame allocates nothing, which is why lists are walked by index.
 */
public final class FrameLoop {
    /** With less time to spare, long work waits for the frame. */
    private static final long MIN_SPARE_NANOS = 4_000_000;

    /** A swap waits so many frames for one that has time to spare, and is then made in a frame. */
    private static final int MAX_FRAMES_WAITED = 10;

    private static final long PAUSED_NANOS = 1_000_000;

    private final FrameSource source;
    private final PacedDisplay display;
    private final InputCollector input;
    private final FrameTasks tasks;
    private final SaveService saves;
    private final TargetTracker target;
    private final AgentRegistry agents;
    private final LayoutController layouts;
    private final World world;
    private final Scheduler scheduler;
    private final ControlCore control;
    private final Watchdog watchdog;
    private final BooleanSupplier isTracing;
    private final TimeRequests time;
    private final AgentSettings agentSettings;
    private final List<FrameListener> listeners;
    private final FrameStats stats = new FrameStats();
    private long frames;
    private int framesWaited;

    // These are about the frame that is next.
    private boolean started;
    private boolean usedSpareTime;
    private boolean swapsInSpareTime;
    private long overdrawnNanos;

    public FrameLoop(
            FrameSource source,
            PacedDisplay display,
            InputCollector input,
            FrameTasks tasks,
            SaveService saves,
            TargetTracker target,
            AgentRegistry agents,
            LayoutController layouts,
            EngineServices services,
            ControlCore control,
            Watchdog watchdog,
            BooleanSupplier isTracing,
            TimeRequests time,
            List<FrameListener> listeners) {
        this.time = time;
        this.agentSettings = services.agentSettings();
        this.isTracing = isTracing;
        this.source = source;
        this.display = display;
        this.input = input;
        this.tasks = tasks;
        this.saves = saves;
        this.target = target;
        this.agents = agents;
        this.layouts = layouts;
        this.world = services.world();
        this.scheduler = services.scheduler();
        this.control = control;
        this.watchdog = watchdog;
        this.listeners = listeners;
    }

    /** Runs a frame that advances by this many nanoseconds, or by {@link FrameSource#ONE_STEP}. */
    public void runFrame(long requestedNanos) throws InterruptedException {
        watchdog.frameStarted(frames);
        try {
            serveRequests();
            if (time.beforeFrame()) {
                prepare(time.isStepping() ? FrameSource.ONE_STEP : requestedNanos);
                finish(execute());
            } else {
                presentPausedGame();
            }
        } finally {
            watchdog.frameEnded();
        }
    }

    private void serveRequests() {
        stats.number = frames;
        stats.startNanos = System.nanoTime() - overdrawnNanos;
        overdrawnNanos = 0;
        startFrame();
        started = false;
        saves.runRequests();
        if (swapsInSpareTime) {
            tasks.runPosted();
        } else {
            tasks.runAll();
        }
        framesWaited = tasks.hasAwaited() ? framesWaited : 0;
        usedSpareTime = swapsInSpareTime = false;
        stats.startNanos += display.poll();
    }

    /** A loop that is not paced would spin, so this also takes a little time. */
    private void presentPausedGame() {
        listeners.forEach(FrameListener::paused);
        layouts.whilePaused();
        var _ = display.present(target.current().nanos());
        LockSupport.parkNanos(PAUSED_NANOS);
    }

    private void prepare(long requestedNanos) throws InterruptedException {
        control.setDisplay(display.refreshRate(), display.isHidden());
        stats.elapsedNanos = source.beginFrame(requestedNanos);
        target.update(source.target());
        stats.switches = agents.applyBudgets();
        layouts.beforeFrame(frames, target.current().nanos() - stats.workNanos);
        for (int i = 0; i < listeners.size(); i++) {
            listeners.get(i).beforeSystems(stats, target.current());
        }
    }

    private FrameSummary execute() {
        boolean wasLoading = control.hints().isLoading();
        stats.beforeSystemsNanos = System.nanoTime() - stats.startNanos;
        scheduler.addTimeBeforeFrame(stats.beforeSystemsNanos);
        FrameSummary summary =
                stats.elapsedNanos == FrameSource.ONE_STEP ? scheduler.step() : scheduler.frame(stats.elapsedNanos);
        long presentNanos = System.nanoTime();
        long waitedNanos = display.present(target.current().nanos());
        stats.presentNanos = System.nanoTime() - presentNanos - waitedNanos;
        scheduler.addTimeAfterFrame(stats.presentNanos);
        stats.late = display.wasLate();
        stats.workNanos = System.nanoTime() - stats.startNanos - waitedNanos;
        stats.loading = wasLoading || control.hints().isLoading();
        return summary;
    }

    private void finish(FrameSummary summary) {
        stats.steps = summary.steps();
        stats.stepNanos = summary.stepNanos();
        stats.failed = summary.failures() > 0;
        stats.entities = world.entityCount();
        stats.targetNanos = target.current().nanos();
        stats.baseTargetNanos = control.settings().frameNanos();
        stats.multiplier = control.multiplier();
        stats.quality = agents.endFrame();
        source.endFrame(stats);
        for (int i = 0; i < listeners.size(); i++) {
            listeners.get(i).frameEnded(stats);
        }

        frames++;
        time.frameEnded(stats);
    }

    /** Returns the number of frames that have run. */
    public long frames() {
        return frames;
    }

    /** Sleeps until the next frame is due, and returns the time to advance it by. */
    public long awaitNextFrame() {
        long spare = display.spareNanos(target.current().nanos());
        if (frames > 0 && !usedSpareTime && spare >= MIN_SPARE_NANOS) {
            useSpareTime(spare);
        } else if (!usedSpareTime && !display.isPacedByDisplay(target.current().nanos()) && !isTracing.getAsBoolean()) {
            swapsInSpareTime = framesWaited++ < MAX_FRAMES_WAITED;
        }
        return display.awaitNextFrame(target.current().nanos());
    }

    /** Swaps plugins and repacks in time that would be slept away. What that takes too long is the next frame's work. */
    private void useSpareTime(long spare) {
        long start = System.nanoTime();
        usedSpareTime = true;
        watchdog.frameStarted(frames);
        try {
            // A replay makes a frame's loads before its swaps, and one may still be asked for, so a traced swap waits.
            swapsInSpareTime = !isTracing.getAsBoolean();
            if (swapsInSpareTime && tasks.hasAwaited()) {
                startFrame();
                saves.runRequests();
                tasks.runAll();
            }
            // Half is kept back, since a page is copied whole and its arrays can set off the collector.
            layouts.useSpareTime((spare - (System.nanoTime() - start)) / 2);
        } finally {
            watchdog.frameEnded();
        }
        overdrawnNanos = Math.max(0, System.nanoTime() - start - spare);
    }

    private void startFrame() {
        if (!started) {
            started = true;
            for (int i = 0; i < listeners.size(); i++) {
                listeners.get(i).frameStarted();
            }
            agentSettings.latch();
        }
    }

    /** Says whether the game or its user has quit, or the source has no more frames. */
    public boolean isOver() {
        return input.isQuitRequested() || source.isExhausted() || time.hasFailedSyncTest();
    }

    /** Says whether the game's own code has failed, or the world has diverged from the source. */
    public boolean hasGameFailed() {
        return agents.failures().hasGameFailed() || source.hasDiverged() || time.hasFailedSyncTest();
    }
}
