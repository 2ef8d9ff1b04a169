package khora.engine.save;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import khora.api.ecs.SaveException;
import khora.api.ecs.World;
import khora.api.spi.SaveInterceptor;
import khora.engine.trace.TraceEntry.Load.Trigger;
import org.jspecify.annotations.Nullable;

/**
 * Decides which bytes the world's saves and loads really use, whoever asks for them. A recorded run copies each load
 * into its trace. A replay takes its loads from there, and sends the game's saves to temporary files, so that it
 * neither needs the player's saves nor changes them. Frame thread.
 */
public final class SaveRouter implements SaveInterceptor {
    private final World world;

    /** In a replay, the temporary file for each path that the game has saved to. */
    private final Map<Path, TemporarySave> redirected = new HashMap<>();

    private @Nullable LoadRecorder recorder;
    private @Nullable RecordedLoads recorded;
    private boolean replaying;
    private long frame;

    /** Whether the world's callers are the game and its plugins. Between frames, they are the embedder. */
    private volatile boolean gameRunning = true;

    /** The trigger of the load that the engine itself is making, or null. */
    private @Nullable Trigger ownLoad;

    SaveRouter(World world) {
        this.world = world;
    }

    /** Sets who records the loads from now on, or null for nobody. */
    public void recordLoads(@Nullable LoadRecorder loads) {
        recorder = loads;
    }

    /** Begins a replay. If its trace carries no loads, they read the files that they name. */
    public void replay(@Nullable RecordedLoads loads) {
        replaying = true;
        recorded = loads;
    }

    boolean isReplaying() {
        return replaying;
    }

    boolean hasRecordedLoads() {
        return recorded != null;
    }

    /** Returns the previous value. */
    boolean setGameRunning(boolean running) {
        boolean before = gameRunning;
        gameRunning = running;
        return before;
    }

    void setFrame(long number) {
        frame = number;
    }

    /** Returns the file that a save of the game's goes to. */
    Path destination(Path file) throws SaveException {
        if (!replaying) {
            return file;
        }
        TemporarySave temporary = redirected.get(file.toAbsolutePath().normalize());
        if (temporary == null) {
            temporary = TemporarySave.standingFor(file);
            redirected.put(file.toAbsolutePath().normalize(), temporary);
        }
        return temporary.path();
    }

    @Override
    public void save(Path file, Operation save) throws SaveException {
        save.run(gameRunning ? destination(file) : file);
    }

    boolean isRecordedLoadDue(Trigger trigger) {
        return recorded != null && recorded.isDue(trigger, frame);
    }

    String nextRecordedFile() {
        return requireNonNull(recorded).nextFile();
    }

    /** Makes the load that is due in the trace. */
    void loadRecorded(Trigger trigger) throws SaveException {
        load(requireNonNull(recorded).trace(), trigger);
    }

    /** Loads the starting save of the trace, whether or not that has been loaded before. */
    public void loadStartAgain() throws SaveException {
        RecordedLoads later = requireNonNull(recorded);
        later.skipStart();
        try (RecordedLoads first = new RecordedLoads(later.trace(), 1, _ -> {})) {
            recorded = first;
            loadRecorded(Trigger.START);
        } finally {
            recorded = later;
        }
    }

    void load(Path file, Trigger trigger) throws SaveException {
        ownLoad = trigger;
        try {
            world.load(file);
        } finally {
            ownLoad = null;
        }
    }

    @Override
    public void load(Path file, Operation load) throws SaveException {
        Trigger trigger = requireNonNullElse(ownLoad, gameRunning ? Trigger.CALL : Trigger.REQUEST);
        LoadRecorder copies = recorder;
        Operation recording =
                copies == null ? load : source -> copies.load(file, source, trigger, world.stateHash(), load);
        TemporarySave temporary = redirected.get(file.toAbsolutePath().normalize());
        if (recorded != null && recorded.isDue(trigger, frame)) {
            recorded.load(file, world.stateHash(), recording, failure -> {
                if (copies != null) {
                    copies.failed(file, trigger, world.stateHash(), failure);
                }
            });
        } else if (temporary != null && Files.exists(temporary.path())) {
            temporary.run(recording);
        } else {
            recording.run(file);
        }
    }

    void close() {
        redirected.values().forEach(TemporarySave::close);
        if (recorder != null) {
            recorder.close();
        }
    }
}
