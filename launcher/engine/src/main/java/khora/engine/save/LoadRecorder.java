package khora.engine.save;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import khora.api.ecs.SaveException;
import khora.api.spi.SaveInterceptor;
import khora.engine.trace.TraceEntry;
import khora.engine.trace.TraceEntry.Load.Trigger;
import khora.engine.trace.TraceWriter;
import org.jspecify.annotations.Nullable;

/**
 * Puts each load of a recorded run into its trace. The world loads from a temporary copy, which the trace's thread then
 * reads at its own pace, so the trace gets the very bytes that were loaded whatever becomes of the file. Frame thread.
 */
public final class LoadRecorder {
    private record Recorded(TraceEntry.Load entry, InputStream bytes) {}

    /** The loads of the start, which come before the trace is opened. */
    private final List<Recorded> waiting = new ArrayList<>();

    private @Nullable TraceWriter trace;

    /** Why a save that was loaded could not be copied. The game goes on, and the trace fails. */
    private @Nullable IOException lost;

    /** Writes the loads so far to a trace, and from now on each as it happens. */
    public void open(TraceWriter writer) {
        trace = writer;
        writeWaiting();
    }

    /**
     * Loads from a source, and records that under the file's name.
     *
     * @param stateHash the hash of the world before the load
     */
    void load(Path file, Path source, Trigger trigger, long stateHash, SaveInterceptor.Operation load)
            throws SaveException {
        try {
            copyAndLoad(file, source, trigger, stateHash, load);
        } catch (SaveException e) {
            failed(file, trigger, stateHash, TemporarySave.problem(e, source));
            throw e;
        }
    }

    private void copyAndLoad(Path file, Path source, Trigger trigger, long stateHash, SaveInterceptor.Operation load)
            throws SaveException {
        boolean copied = false;
        try (TemporarySave copy = TemporarySave.standingFor(source)) {
            long size = copy(source, copy.path());
            copied = true;
            copy.run(load);
            InputStream bytes = Files.newInputStream(copy.path(), StandardOpenOption.DELETE_ON_CLOSE);
            waiting.add(new Recorded(new TraceEntry.Load(file.toString(), trigger, stateHash, size, null), bytes));
        } catch (IOException e) {
            if (copied && e instanceof SaveException refusal) {
                throw refusal;
            }
            if (!copied) {
                // If the fault is the file's, the world refuses it in its usual words.
                load.run(source);
            }
            lost = new IOException("no copy could be made of " + file + ", which the run loaded: " + e.getMessage(), e);
        }
        writeWaiting();
    }

    private static long copy(Path from, Path to) throws IOException {
        if (!Files.isRegularFile(from)) {
            throw new IOException("it is not a regular file");
        }
        try (OutputStream out = Files.newOutputStream(to)) {
            return Files.copy(from, out);
        }
    }

    /** Records a load that failed, unless the run was to start from it: then there is no run, or another save is tried. */
    void failed(Path file, Trigger trigger, long stateHash, String problem) {
        if (trigger != Trigger.START) {
            waiting.add(new Recorded(
                    new TraceEntry.Load(file.toString(), trigger, stateHash, 0, problem),
                    InputStream.nullInputStream()));
            writeWaiting();
        }
    }

    private void writeWaiting() {
        if (trace == null) {
            return;
        }
        if (lost != null) {
            trace.fail(lost);
        }
        for (Recorded load : waiting) {
            trace.write(load.entry());
            trace.writeSave(load.bytes());
        }
        waiting.clear();
    }

    /** Drops the copies of a start that failed before it opened the trace. */
    public void close() {
        for (Recorded load : waiting) {
            try {
                load.bytes().close();
            } catch (IOException _) {
                // Nothing was written, so nothing is lost.
            }
        }
        waiting.clear();
    }
}
