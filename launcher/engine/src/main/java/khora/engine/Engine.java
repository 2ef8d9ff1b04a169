package khora.engine;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import khora.api.control.Control;
import khora.api.ecs.SaveException;
import khora.api.ecs.World;
import khora.api.game.GameContext;
import khora.api.inspect.TimeControl;
import khora.api.render.Surface;
import khora.api.schedule.Schedule;
import khora.engine.agent.EngineServices;
import khora.engine.ending.ClosingSteps;
import khora.engine.layout.LayoutController;
import khora.engine.loop.FrameLoop;
import khora.engine.loop.FrameSource;
import khora.engine.recording.Recordings;
import khora.engine.report.RunReport;
import khora.engine.save.SaveService;
import khora.formats.BadInputException;

/**
 * A running game: its world, its schedule, the DCC and the plugins. The thread that started it drives it, frame by frame.
 *
 * {@snippet :
 * try (Engine engine = Engine.builder().game(new MyGame()).start()) {
 *     while (!engine.isOver()) {
 *         engine.frame(engine.awaitNextFrame());
 *     }
 * }
 * }
 */
public final class Engine implements AutoCloseable {
    private final FrameLoop loop;
    private final EngineServices services;
    private final InputSink input;
    private final TimeControl time;
    private final Control control;
    private final SaveService saves;
    private final Recordings recordings;
    private final LayoutController layouts;
    private final RunReport report;

    private final ClosingSteps closers;

    Engine(
            FrameLoop loop,
            EngineServices services,
            InputSink input,
            TimeControl time,
            Control control,
            SaveService saves,
            Recordings recordings,
            LayoutController layouts,
            RunReport report,
            ClosingSteps closers) {
        this.loop = loop;
        this.services = services;
        this.input = input;
        this.time = time;
        this.control = control;
        this.saves = saves;
        this.recordings = recordings;
        this.layouts = layouts;
        this.report = report;
        this.closers = closers;
    }

    /** Returns a builder with the default settings. */
    public static EngineBuilder builder() {
        return new EngineBuilder();
    }

    /** Sleeps until the next frame is due at the current target, and returns the time to pass to {@link #frame}. */
    public long awaitNextFrame() {
        return loop.awaitNextFrame();
    }

    /** Runs a frame with as many fixed steps as the time since the last one has made due. A replay uses its own time. */
    public void frame(long elapsedNanos) {
        if (elapsedNanos < 0) {
            throw new IllegalArgumentException("A frame cannot last " + elapsedNanos + " ns. Use a monotonic clock.");
        }
        run(elapsedNanos);
    }

    /** Runs a frame of exactly one fixed step or, in a replay, the next recorded frame. */
    public void step() {
        run(FrameSource.ONE_STEP);
    }

    private void run(long nanos) {
        try {
            loop.runFrame(nanos);
        } catch (InterruptedException | BadInputException e) {
            throw EngineException.translate(e);
        }
    }

    /** Returns the game's world. */
    public World world() {
        return services.world();
    }

    /** Returns the world's schedule. */
    public Schedule schedule() {
        return services.scheduler();
    }

    /** Returns the object through which the game gives the DCC hints and sets agents' modes. */
    public Control control() {
        return control;
    }

    /** Returns the way to press keys as a player would. The next frame sees them. */
    public InputSink input() {
        return input;
    }

    /** Returns the way to pause, step and rewind. While the game is paused, {@link #frame} and {@link #step} only draw it. */
    public TimeControl time() {
        return time;
    }

    /** Returns what the renderer draws on. */
    public Surface surface() {
        return services.surface();
    }

    /** Returns the number of frames run. */
    public long frames() {
        return loop.frames();
    }

    /** Says whether the game or its user has quit, or a replay has run its last frame. */
    public boolean isOver() {
        return loop.isOver();
    }

    /** Does what {@link GameContext#save} does: the file is written in the background. Any thread. */
    public CompletableFuture<Path> save(Path file) {
        return saves.save(file);
    }

    /** Saves the world now, after any saves that are under way, and even if this thread has been interrupted. */
    public void saveNow(Path file) throws SaveException {
        saves.saveNow(file);
    }

    /**
     * Begins a trace with the next frame. It carries the state that it starts from, so {@link EngineBuilder#replay} needs
     * nothing of the frames before. The game and its agents see the start as a restore of the present moment. Any thread.
     *
     * <p>The result completes once that state is on disk, which takes a frame, so the frame thread must not wait for it. It
     * fails with an {@link IllegalStateException} during a trace or a replay, and with an {@link IOException} if the trace
     * cannot be written. Either way there is an alert, and the game goes on.
     */
    public CompletableFuture<Path> startTrace(Path file) {
        return recordings.trace().start(file);
    }

    /**
     * Ends the trace after the latest frame, even one from {@link EngineBuilder#record}. The result completes once the file is
     * whole, or fails as a start does. Closing the engine ends a trace too. Any thread.
     */
    public CompletableFuture<Path> stopTrace() {
        return recordings.trace().stop();
    }

    /**
     * Begins to {@linkplain EngineBuilder#capture capture} the load. The result completes when frames are being taken,
     * and fails as that of {@link #startTrace} does. Any thread.
     */
    public CompletableFuture<Path> startCapture(Path file) {
        return recordings.capture().start(file);
    }

    /** Ends the capture. The result completes once its files are written. Closing the engine ends it too. Any thread. */
    public CompletableFuture<Path> stopCapture() {
        return recordings.capture().stop();
    }

    /** Says whether the game's own code has failed, as in a system, a flow, a hook or its {@code tearDown}, or a replay ended in another state than its trace. */
    public boolean hasGameFailed() {
        return loop.hasGameFailed();
    }

    /** Writes the layouts that the world has settled on to a file, for {@link EngineBuilder#layoutProfile}. */
    public void saveLayoutProfile(Path file) throws IOException {
        layouts.saveProfile(file);
    }

    /** Returns the report of the run so far, as JSON. */
    public String report() {
        return report.toJson();
    }

    /**
     * Finishes the files that it was asked to write, tears the game down, and stops the plugins and all threads. A step
     * that fails keeps none of the others from running.
     *
     * @throws EngineException after all that, if one of them could not be written
     */
    @Override
    public void close() {
        closers.close();
    }
}
