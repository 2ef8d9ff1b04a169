package khora.engine.recording;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import khora.api.spi.AtomicFile;
import khora.api.spi.Notice;
import khora.api.spi.Throwables;
import org.jspecify.annotations.Nullable;

/**
 * Turns one kind of recording on and off, one file at a time. Any thread says what is wanted, and the frame thread
 * brings that about between frames. Files are finished in the background.
 *
 * <p>A request that fails is an alert as well as a failed future, so it is told even if nobody looks at the future.
 */
public final class RecordingSwitch {
    /** The frame thread's side of a recording. */
    interface Recorder {
        /** Begins to record with the frame that is about to run. It reports to the job how that went, now or later. */
        void begin(Job job);

        /**
         * Stops recording, and returns the work that completes the file, which any thread may do.
         *
         * @param whole whether the world is between two frames. If not, the call may come from any thread
         */
        Closeable end(boolean whole);
    }

    /** The recording of one file. */
    final class Job {
        final Path file;
        private final CompletableFuture<Path> started = new CompletableFuture<>();
        private final CompletableFuture<Path> finished = new CompletableFuture<>();

        /** Whether somebody has stopped it, and so holds the future that tells of a failure. */
        private volatile boolean stopped;

        private Job(Path file) {
            this.file = file;
        }

        /**
         * Waits until the earlier files are finished, since one of them may have the same name. Not on the frame
         * thread.
         */
        void awaitEarlierFiles() {
            earlier.join();
        }

        private CompletableFuture<?> earlier = CompletableFuture.completedFuture(true);

        /** Any thread. */
        void started() {
            notices.accept(Notice.of(Notice.Type.RECORDING_STARTED, noun, "it goes to " + file));
            started.complete(file);
        }

        /** Any thread. */
        void failedToStart(String reason, @Nullable Throwable cause) {
            synchronized (RecordingSwitch.this) {
                wanted = wanted == this ? null : wanted;
            }
            IOException failure =
                    new IOException("No " + noun + " was recorded to " + file + ": " + reason + ".", cause);
            alert(failure);
            started.completeExceptionally(failure);
            finished.completeExceptionally(failure);
        }
    }

    private final String noun;
    private final Recorder recorder;
    private final Consumer<Notice> notices;
    private final BiConsumer<Path, IOException> onRunFailure;
    private final Thread frameThread = Thread.currentThread();

    /** Written under this object's lock, as is the refusal. */
    private volatile @Nullable Job wanted;

    private @Nullable String refusal;
    private volatile @Nullable Job running;

    /** Completes when every recording that has ended is on disk, or has failed. */
    private volatile CompletableFuture<?> allFinished = CompletableFuture.completedFuture(true);

    private boolean inFrame;

    /**
     * Creates a switch that is off.
     *
     * @param noun what is recorded, for messages
     * @param onRunFailure is told of a file that fails with nobody waiting for it
     */
    RecordingSwitch(
            String noun, Recorder recorder, Consumer<Notice> notices, BiConsumer<Path, IOException> onRunFailure) {
        this.noun = noun;
        this.recorder = recorder;
        this.notices = notices;
        this.onRunFailure = onRunFailure;
    }

    /** Asks for a recording from the next frame on. The result completes when it is under way. Any thread. */
    public CompletableFuture<Path> start(Path file) {
        requireNonNull(file, "The file is null.");
        String problem;
        synchronized (this) {
            Job current = wanted;
            if (refusal == null && current == null) {
                Job job = new Job(file);
                wanted = job;
                return job.started.copy();
            }
            problem = current == null ? refusal : "one is being recorded to " + current.file + ". Stop that first";
        }
        return refuse("No " + noun + " can be started: " + problem + ".");
    }

    /**
     * Ends the recording after the frame that is running, if one is. The result completes when the file is whole. Any
     * thread.
     */
    public CompletableFuture<Path> stop() {
        Job job;
        boolean begun;
        synchronized (this) {
            job = wanted;
            begun = job == running;
            wanted = null;
        }
        if (job == null) {
            return refuse("No " + noun + " is being recorded.");
        }
        job.stopped = true;
        if (!begun) {
            job.failedToStart("it was stopped before its first frame", null);
        } else if (Thread.currentThread() == frameThread && !inFrame) {
            endUnwanted();
        }
        return job.finished.copy();
    }

    /** Returns the file that is being recorded to, if there is one. Any thread. */
    public Optional<Path> file() {
        return Optional.ofNullable(wanted).map(job -> job.file);
    }

    private CompletableFuture<Path> refuse(String message) {
        IllegalStateException failure = new IllegalStateException(message);
        alert(failure);
        return CompletableFuture.failedFuture(failure);
    }

    private void alert(Exception failure) {
        notices.accept(Notice.of(Notice.Type.ALERT, "khora", String.valueOf(failure.getMessage())));
    }

    /** Refuses every later start, for a reason that follows a colon. */
    synchronized void refuseStarts(String reason) {
        refusal = reason;
    }

    /** Takes over a recording that its recorder has begun with the run. */
    synchronized void adopt(Path file) {
        Job job = new Job(file);
        job.started.complete(file);
        wanted = job;
        running = job;
    }

    void frameStarted() {
        inFrame = true;
        endUnwanted();
    }

    /** Begins the recording that is wanted, if none is running. Call it just before a frame's systems. */
    void beginWanted() {
        if (wanted == null || running != null) {
            return;
        }
        Job job;
        synchronized (this) {
            job = wanted;
            running = job;
        }
        if (job != null) {
            job.earlier = allFinished;
            recorder.begin(job);
        }
    }

    void frameEnded() {
        inFrame = false;
        endUnwanted();
    }

    /**
     * Ends the running recording at once, with an alert that gives the reason. Frame thread, before a frame's systems.
     */
    void cutShort(String reason) {
        Job job = running;
        if (job != null) {
            synchronized (this) {
                wanted = wanted == job ? null : wanted;
            }
            notices.accept(Notice.of(
                    Notice.Type.ALERT, "khora", "the " + noun + " " + job.file + " ends here, because " + reason));
            end(true);
        }
    }

    private void endUnwanted() {
        if (running != null && running != wanted) {
            end(true);
        }
    }

    private void end(boolean whole) {
        Job job;
        CompletableFuture<?> earlier;
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        synchronized (this) {
            job = running;
            if (job == null) {
                return;
            }
            running = null;
            earlier = allFinished;
            allFinished = done;
        }
        Closeable rest = endOrFail(whole && !job.started.isCompletedExceptionally());
        Thread.ofPlatform().name("khora-recording").daemon().start(() -> {
            IOException failure;
            try {
                earlier.join();
                failure = finish(job, rest);
            } finally {
                done.complete(true);
            }
            // Callbacks run last, so that none of them can hold up a later file.
            if (failure == null) {
                job.finished.complete(job.file);
            } else {
                job.finished.completeExceptionally(failure);
            }
        });
    }

    /** Ending a trace hashes the world, which runs the game's codecs. */
    private Closeable endOrFail(boolean whole) {
        try {
            return recorder.end(whole);
        } catch (RuntimeException e) {
            Closeable rest = recorder.end(false);
            return () -> {
                rest.close();
                throw new IOException(Throwables.describe(e), e);
            };
        }
    }

    /** Completes a file, and returns what went wrong with it, if anything. */
    private @Nullable IOException finish(Job job, Closeable rest) {
        boolean started = job.started.handle((_, failure) -> failure == null).join();
        try {
            rest.close();
        } catch (IOException | RuntimeException e) {
            IOException cause = e instanceof IOException io ? io : new IOException(e.toString(), e);
            IOException failure =
                    new IOException(job.file + " was not written in full: " + AtomicFile.describe(cause) + ".", e);
            if (started && job.stopped) {
                alert(failure);
            } else if (started) {
                onRunFailure.accept(job.file, cause);
            }
            return failure;
        }
        if (started && job.stopped) {
            notices.accept(Notice.of(Notice.Type.RECORDING_FINISHED, noun, job.file + " is complete"));
        }
        return null;
    }

    /**
     * Ends the recording with the run, and waits for the files. A second call does nothing.
     *
     * @param whole as for {@link Recorder#end}
     */
    void close(boolean whole) {
        Job waiting;
        synchronized (this) {
            refusal = "the run has ended";
            waiting = wanted == running ? null : wanted;
            wanted = null;
        }
        if (waiting != null) {
            waiting.failedToStart("the run ended before its first frame", null);
        }
        end(whole);
        allFinished.join();
    }

    /** Says whether a recording is running or has been asked for. Any thread. */
    public boolean isOn() {
        return wanted != null || running != null;
    }
}
