package khora.engine.recording;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import khora.api.spi.Injection;
import khora.api.spi.Notice;
import khora.api.spi.Repack;
import khora.dcc.link.FrameTarget;
import khora.engine.frame.FrameListener;
import khora.engine.frame.FrameStats;
import khora.engine.trace.TraceEntry;
import khora.formats.timeline.Timeline;
import khora.formats.timeline.TimelineCsv;
import khora.formats.timeline.TimelinePlot;
import org.jspecify.annotations.Nullable;

/**
 * Owns the trace, the capture, the CSV and the plot of a run. A file that fails does not stop the game: the failure is kept, and
 * reported when the engine closes. Frame thread.
 */
public final class Recordings implements FrameListener {
    private static final String TEMPORARY_FILE = "A temporary file";

    /** The files to write. Each is null if it was not asked for. */
    public record Outputs(
            @Nullable Path trace,
            @Nullable Path capture,
            @Nullable Path csv,
            @Nullable Path plot) {}

    private interface IoAction {
        void run() throws IOException;
    }

    private final Outputs outputs;

    private final FrameLog.Sources sources;
    private final Traces traces;
    private final RecordingSwitch traceSwitch;
    private final Captures captures;
    private final RecordingSwitch captureSwitch;
    private final List<String> failures = new CopyOnWriteArrayList<>();
    private @Nullable FrameLog timeline;

    public Recordings(Outputs outputs, Traces traces, FrameLog.Sources sources, Consumer<Notice> notices) {
        this.outputs = outputs;
        this.traces = traces;
        this.sources = sources;
        captures = new Captures(sources);
        captureSwitch = new RecordingSwitch("capture", captures, notices, this::addFailure);
        traceSwitch = new RecordingSwitch("trace", traces, notices, this::addFailure);
        if (outputs.trace() != null) {
            traces.listen();
        }
    }

    /** Returns what starts and stops traces. Any thread. */
    public RecordingSwitch trace() {
        return traceSwitch;
    }

    /** Returns what starts and stops captures. Any thread. */
    public RecordingSwitch capture() {
        return captureSwitch;
    }

    /**
     * Opens the files, once the game is set up.
     *
     * @param resuming whether this replays a trace that was begun while the game ran, so that its recording begins so too
     */
    public void open(boolean headless, boolean resuming) {
        traces.setHeadless(headless);
        Path file = outputs.trace();
        if (file != null && resuming) {
            traces.stopListening();
            var _ = traceSwitch.start(file).whenComplete((_, failure) -> {
                if (failure != null) {
                    failures.add(String.valueOf(
                            requireNonNullElse(failure.getCause(), failure).getMessage()));
                }
            });
        } else if (file != null) {
            attempt(file, () -> {
                traces.beginWithTheRun(file);
                traceSwitch.adopt(file);
            });
        }
        Path scenario = outputs.capture();
        if (scenario != null) {
            attempt(TEMPORARY_FILE, () -> {
                captures.beginWithTheRun(scenario);
                captureSwitch.adopt(scenario);
            });
        }
        if (outputs.csv() != null || outputs.plot() != null) {
            attempt(TEMPORARY_FILE, () -> timeline = new FrameLog(sources));
        }
    }

    /** Refuses to start anything from now on, since this run is a replay. */
    public void refuseStarts() {
        traceSwitch.refuseStarts("this run is a replay");
    }

    /** Ends a trace before the game is reloaded. */
    public void beforeGameReload() {
        traceSwitch.cutShort("the game is being reloaded, and a trace holds one build of it");
    }

    /** Ends a trace before the world is taken to an earlier step. */
    public void beforeRewind() {
        traceSwitch.cutShort("the game is being rewound, and a trace holds one course of it");
    }

    public void injected(Injection injection) {
        traces.writeNow(new TraceEntry.Injected(injection));
    }

    public void repacked(Repack repack) {
        traces.repacked(repack);
    }

    @Override
    public void frameStarted() {
        traceSwitch.frameStarted();
        captureSwitch.frameStarted();
    }

    @Override
    public void beforeSystems(FrameStats frame, FrameTarget target) {
        traces.beforeSystems(target);
        traceSwitch.beginWanted();
        captureSwitch.beginWanted();
    }

    @Override
    public void frameEnded(FrameStats frame) {
        traces.frameEnded(frame);
        traceSwitch.frameEnded();
        captures.frameEnded(frame);
        captureSwitch.frameEnded();
        if (timeline != null) {
            timeline.add(frame);
        }
    }

    /** Does what {@link #close} does, but leaves the trace without a final hash, since a frame may be half done. Any thread. */
    public synchronized void abandon() {
        traceSwitch.close(false);
        close();
    }

    /** Ends the trace, and writes the capture, the CSV and the plot. A second call does nothing. */
    public synchronized void close() {
        traceSwitch.close(true);
        captureSwitch.close(true);
        FrameLog frames = timeline;
        timeline = null;
        if (frames != null) {
            attempt(TEMPORARY_FILE, () -> {
                frames.finish();
                write(frames.timeline());
            });
            attempt(TEMPORARY_FILE, frames::discard);
        }
    }

    private void write(Timeline frames) {
        Path csv = outputs.csv();
        Path plot = outputs.plot();
        if (csv != null) {
            attempt(csv, () -> TimelineCsv.write(frames, csv));
        }
        if (plot != null) {
            attempt(plot, () -> TimelinePlot.write(frames, plot));
        }
    }

    private void attempt(Object file, IoAction action) {
        try {
            action.run();
        } catch (IOException | UncheckedIOException e) {
            addFailure(file, e);
        }
    }

    /** Adds the failure of an output file, if there was one. */
    public void addFailure(@Nullable Object file, @Nullable Exception failure) {
        if (failure != null) {
            failures.add(file + " was not written in full: " + failure.getMessage() + ".");
        }
    }

    /** Returns a sentence for each file that has failed. */
    public List<String> failures() {
        return List.copyOf(failures);
    }
}
