package khora.engine.recording;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import khora.api.ecs.SaveException;
import khora.api.spi.AtomicFile;
import khora.api.spi.HostedWorld;
import khora.api.spi.PendingSave;
import khora.api.spi.Repack;
import khora.api.spi.ScheduleState;
import khora.api.spi.Throwables;
import khora.dcc.link.FrameTarget;
import khora.engine.agent.AgentRegistry;
import khora.engine.agent.EngineServices;
import khora.engine.agent.RunningAgent;
import khora.engine.ending.TemporaryFolder;
import khora.engine.frame.FrameStats;
import khora.engine.input.InputState;
import khora.engine.plugin.BundleId;
import khora.engine.save.LoadRecorder;
import khora.engine.save.SaveRouter;
import khora.engine.trace.TraceEntry;
import khora.engine.trace.TraceWriter;
import org.jspecify.annotations.Nullable;

/**
 * Begins and ends the traces of a run. Frame thread.
 *
 * <p>A trace that begins with the run needs only the hash of its start, since a replay sets the game up in the same
 * way. One that begins later carries a save. The frame copies the world for that, and the trace's own thread writes the
 * copy.
 */
public final class Traces implements RecordingSwitch.Recorder {
    /** What the trace's messages call the save that it starts from. */
    private static final String STARTING_SAVE = "its starting state";

    private final EngineServices services;
    private final HostedWorld world;
    private final AgentRegistry agents;
    private final InputState input;
    private final SaveRouter saves;
    private final Supplier<List<BundleId>> bundlesWithAgents;
    private final TraceEntry.Launch launch;

    private final List<RunningAgent> joined = new ArrayList<>();
    private LoadRecorder loads = new LoadRecorder();
    private boolean headless;
    private @Nullable FrameTarget target;

    /** The job that waits for the frame's posted work to be done. */
    private RecordingSwitch.@Nullable Job beginning;

    private @Nullable TraceWriter writer;
    private @Nullable TraceRecorder recorder;

    public Traces(
            EngineServices services,
            AgentRegistry agents,
            InputState input,
            SaveRouter saves,
            Supplier<List<BundleId>> bundlesWithAgents,
            TraceEntry.Launch launch) {
        this.services = services;
        this.agents = agents;
        this.input = input;
        this.saves = saves;
        this.bundlesWithAgents = bundlesWithAgents;
        this.launch = launch;

        world = (HostedWorld) services.world();
        services.agentSettings().onChange(values -> writeNow(new TraceEntry.SettingsChanged(values)));
    }

    /**
     * Starts to note the agents that join and the saves that are loaded. For a trace of the whole run, call it before
     * the set-up.
     */
    void listen() {
        loads = new LoadRecorder();
        agents.onJoin(joined::add);
        saves.recordLoads(loads);
    }

    void stopListening() {
        agents.onJoin(_ -> {});
        saves.recordLoads(null);
        loads.close();
        joined.clear();
    }

    /** Sets whether the game is told that it has no display. */
    void setHeadless(boolean value) {
        headless = value;
    }

    /** Begins a trace of the whole run, once the game is set up. */
    void beginWithTheRun(Path file) throws IOException {
        TraceEntry.Start start = startingState();
        TraceWriter opened = new TraceWriter(file);
        opened.write(start);
        attach(opened).writeAgents(bundlesWithAgents.get());
        opened.write(new TraceEntry.Ready());
    }

    private TraceEntry.Start startingState() {
        int rules = world.rules().isFormatOne() ? 1 : TraceWriter.VERSION;
        return new TraceEntry.Start(
                TraceWriter.VERSION,
                rules,
                services.world().stateHash(),
                services.scheduler().stepsPerSecond(),
                headless);
    }

    private TraceRecorder attach(TraceWriter opened) {
        writer = opened;
        opened.write(new TraceEntry.SettingsChanged(services.agentSettings().values()));
        loads.open(opened);
        recorder = new TraceRecorder(opened, services, agents, joined, input);
        return recorder;
    }

    /** No save holds the work that earlier frames have posted, so the state is taken once that work has run. */
    @Override
    public void begin(RecordingSwitch.Job job) {
        ScheduleState schedule = world.scheduleState();
        TraceEntry.Resume resume =
                new TraceEntry.Resume(launch, schedule.frameNumber + 1, schedule.accumulated, input.copy());
        beginning = job;
        if (!services.scheduler().post(_ -> takeState(resume))) {
            takeState(resume);
        }
    }

    private void takeState(TraceEntry.Resume resume) {
        RecordingSwitch.Job job = beginning;
        beginning = null;
        if (job == null) {
            return;
        }
        Path folder = TemporaryFolder.unusedPath();
        PendingSave save;
        TraceEntry.Start start;
        try {
            save = world.draftSave(saveIn(folder));
            if (save.readsTheWorld()) {
                job.failedToStart("the heap has no room for a copy of the world. Raise -Xmx", null);
                return;
            }
            // A replay's agents build their mirrors from the save, so these must do the same to get the same results.
            world.restoreInPlace();
            start = startingState();
        } catch (SaveException | RuntimeException | OutOfMemoryError e) {
            job.failedToStart(describe(e, folder), e);
            return;
        }
        listen();
        TraceWriter opened = new TraceWriter(() -> open(job, start, save, folder));
        TraceRecorder begun = attach(opened);
        begun.writeRunningAgents(bundlesWithAgents.get());
        opened.write(new TraceEntry.Ready());
        begun.beginFrame(bundlesWithAgents.get(), requireNonNull(target));
        begun.resumeFrom(resume);
    }

    private static Path saveIn(Path folder) {
        return folder.resolve("save");
    }

    /** Writes the beginning of a trace, and tells the job how that went. The trace's thread. */
    private static OutputStream open(RecordingSwitch.Job job, TraceEntry.Start start, PendingSave save, Path folder)
            throws IOException {
        OutputStream out = null;
        try (TemporaryFolder _ = new TemporaryFolder(folder)) {
            save.write();
            job.awaitEarlierFiles();
            RecordingFiles.prepare(job.file);
            out = Files.newOutputStream(job.file);
            TraceWriter.writeHead(out, start, STARTING_SAVE, saveIn(folder));
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            job.failedToStart(describe(e, folder), e);
            try (OutputStream _ = out) {
                throw new IOException(e);
            }
        }
        job.started();
        return out;
    }

    private static String describe(Throwable failure, Path folder) {
        return switch (failure) {
            case SaveException e ->
                String.valueOf(e.getMessage())
                        .replace(saveIn(folder).toString(), STARTING_SAVE)
                        .replaceFirst("\\.$", "");
            case IOException e -> AtomicFile.describe(e);
            default -> Throwables.describe(failure);
        };
    }

    void writeNow(TraceEntry entry) {
        if (recorder != null) {
            recorder.writeNow(bundlesWithAgents.get(), entry);
        }
    }

    void repacked(Repack repack) {
        if (recorder != null) {
            recorder.repacked(repack);
        }
    }

    void beforeSystems(FrameTarget current) {
        target = current;
        if (recorder != null) {
            recorder.beginFrame(bundlesWithAgents.get(), current);
        }
    }

    void frameEnded(FrameStats frame) {
        if (recorder != null) {
            recorder.endFrame(frame.elapsedNanos, frame.steps);
        }
    }

    @Override
    public Closeable end(boolean whole) {
        if (beginning != null) {
            beginning.failedToStart("its first frame did not run", null);
            beginning = null;
        }
        if (whole && recorder != null) {
            recorder.writeEnd();
        }
        Closeable rest = writer == null ? () -> {} : writer;
        writer = null;
        recorder = null;
        stopListening();
        return rest;
    }
}
