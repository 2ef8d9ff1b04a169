package khora.engine.save;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import khora.api.ecs.SaveException;
import khora.api.spi.AtomicFile;
import khora.api.spi.SaveInterceptor;
import khora.engine.trace.TraceEntry;
import khora.engine.trace.TraceEntry.Load.Trigger;
import khora.engine.trace.TraceReader;
import org.jspecify.annotations.Nullable;

/**
 * The loads that a trace carries, in order. It has a reader of its own, which rests at the next load, so it holds no
 * more than one line in memory. Frame thread.
 */
public final class RecordedLoads implements AutoCloseable {
    private final Path trace;
    private final TraceReader reader;
    private final Consumer<String> onDivergence;
    private long left;
    private TraceEntry.@Nullable Load next;

    /** Opens a trace that has so many loads. The listener is told if one of them shows that the replay has diverged. */
    public RecordedLoads(Path trace, long count, Consumer<String> onDivergence) {
        this.trace = trace;
        this.onDivergence = onDivergence;
        reader = new TraceReader(trace);
        left = count;
        advance();
    }

    private void advance() {
        next = null;
        for (TraceEntry entry; left > 0 && next == null && (entry = reader.next()) != null; ) {
            if (entry instanceof TraceEntry.Load load) {
                next = load;
                left--;
            }
        }
    }

    /** Passes over the starting save if that is next, as it is in an engine that has no game to start. */
    void skipStart() {
        if (next != null && next.trigger() == Trigger.START) {
            advance();
        }
    }

    Path trace() {
        return trace;
    }

    String nextFile() {
        return requireNonNull(next).file();
    }

    /** Says whether the next load has this trigger and is of this frame. It skips those of earlier frames. */
    boolean isDue(Trigger trigger, long frame) {
        while (next != null && reader.frame() < frame) {
            advance();
        }
        return next != null && reader.frame() == frame && next.trigger() == trigger;
    }

    /**
     * Makes the next load, or fails as it did.
     *
     * @param file the name for errors
     * @param stateHash the world's hash now. A load would hide an earlier difference from the check at the end
     * @param onRecordedFailure is told the problem of a load that failed in the recorded run
     */
    void load(Path file, long stateHash, SaveInterceptor.Operation load, Consumer<String> onRecordedFailure)
            throws SaveException {
        TraceEntry.Load recorded = requireNonNull(next);
        try {
            if (recorded.trigger() != Trigger.START && recorded.stateHash() != stateHash) {
                onDivergence.accept(
                        "the replay was in another state than " + trace + " when it loaded " + recorded.file());
            }
            if (recorded.failure() != null) {
                onRecordedFailure.accept(recorded.failure());
                throw new SaveException(file, recorded.failure(), null);
            }
            loadBytes(recorded, load);
        } finally {
            advance();
        }
    }

    private void loadBytes(TraceEntry.Load recorded, SaveInterceptor.Operation load) throws SaveException {
        try (TemporarySave save = TemporarySave.standingFor(trace)) {
            extract(save.path(), recorded.bytes());
            try {
                load.run(save.path());
            } catch (SaveException e) {
                throw new SaveException(
                        trace, "carries " + recorded.file() + ", which " + TemporarySave.problem(e, save.path()), e);
            }
        }
    }

    private void extract(Path file, long bytes) throws SaveException {
        try (OutputStream out = Files.newOutputStream(file)) {
            for (long done = 0;
                    done < bytes && reader.next() instanceof TraceEntry.SaveBytes(byte[] data);
                    done += data.length) {
                out.write(data);
            }
        } catch (IOException e) {
            throw new SaveException(trace, "needs a temporary file: " + AtomicFile.describe(e) + ".", e);
        }
    }

    @Override
    public void close() {
        reader.close();
    }
}
