package khora.engine.recording;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import khora.api.spi.AtomicFile;
import khora.dcc.capture.CaptureFormat;
import khora.dcc.capture.CaptureWriter;
import khora.engine.frame.FrameStats;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Captures a run's load as a scenario, one capture at a time. Frame thread, except that files are opened and written on
 * others.
 */
final class Captures implements RecordingSwitch.Recorder {
    private static final Logger LOG = LoggerFactory.getLogger(Captures.class);

    /** A capture that has begun. Frames pass it by until its log is open. */
    private static final class Running {
        final Path file;
        final CompletableFuture<FrameLog> log = new CompletableFuture<>();
        long frames;

        Running(Path file) {
            this.file = file;
        }
    }

    private final FrameLog.Sources sources;
    private volatile @Nullable Running running;

    Captures(FrameLog.Sources sources) {
        this.sources = sources;
    }

    /** Begins before the first frame, which can wait for the log. */
    void beginWithTheRun(Path file) throws IOException {
        Running capture = new Running(file);
        capture.log.complete(new FrameLog(sources));
        running = capture;
    }

    @Override
    public void begin(RecordingSwitch.Job job) {
        Running capture = new Running(job.file);
        running = capture;
        Thread.ofPlatform().name("khora-capture").daemon().start(() -> {
            try {
                job.awaitEarlierFiles();
                RecordingFiles.prepare(job.file);
                requireWritable(job.file);
                requireWritable(CaptureFormat.dataFileOf(job.file));
                capture.log.complete(new FrameLog(sources));
                job.started();
            } catch (IOException | RuntimeException e) {
                capture.log.completeExceptionally(e);
                job.failedToStart(e instanceof IOException io ? AtomicFile.describe(io) : e.toString(), e);
            }
        });
    }

    /** The files are written at the end, which is too late to learn that they cannot be. */
    private static void requireWritable(Path file) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        boolean writable = Files.exists(file)
                ? Files.isRegularFile(file) && Files.isWritable(file)
                : folder != null && Files.isDirectory(folder) && Files.isWritable(folder);
        if (!writable) {
            throw new IOException(file + " is not a file that can be written");
        }
    }

    void frameEnded(FrameStats frame) {
        Running capture = running;
        if (capture == null || capture.log.state() != Future.State.SUCCESS) {
            return;
        }
        // Frames that no scenario could hold would only fill the temporary folder.
        if (capture.frames++ < CaptureFormat.MAX_FRAMES) {
            capture.log.resultNow().add(frame);
        } else {
            capture.log.resultNow().stop();
        }
    }

    @Override
    public Closeable end(boolean whole) {
        Running capture = requireNonNull(running);
        running = null;
        return () -> write(capture);
    }

    private static void write(Running capture) throws IOException {
        FrameLog log;
        try {
            log = capture.log.join();
        } catch (CompletionException _) {
            // The failure to start has been reported.
            return;
        }
        try {
            log.finish();
            int written = CaptureWriter.write(log.run(), capture.file);
            if (written < capture.frames) {
                LOG.warn(
                        "{} has the first {} of {} frames, which is all that a scenario can hold",
                        capture.file,
                        written,
                        capture.frames);
            }
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        } finally {
            log.discard();
        }
    }
}
