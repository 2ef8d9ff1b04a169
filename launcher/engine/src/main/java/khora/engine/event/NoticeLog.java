package khora.engine.event;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import khora.api.spi.Notice;
import khora.api.spi.RepeatCounter;
import khora.engine.frame.FrameListener;
import khora.engine.frame.FrameStats;
import khora.formats.json.DecisionJson;
import khora.formats.json.Json;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import tools.jackson.core.JsonGenerator;

/**
 * Writes notices to the log and the events file, on the thread {@code khora-events}. Any thread may submit a notice and
 * never waits: when the queue is full, the notice is dropped and counted. If the file fails, the game goes on without
 * it.
 */
public final class NoticeLog implements Consumer<Notice>, FrameListener, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger("khora");
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);
    private static final int DECIMALS = 3;
    private static final int QUEUE_CAPACITY = 4096;
    private static final Entry END = new Entry(0, 0, Notice.of(Notice.Type.ENGINE_STOPPED, "", ""));

    private record Entry(long epochMillis, long frame, Notice notice) {}

    private final BlockingQueue<Entry> queue = new ArrayBlockingQueue<>(QUEUE_CAPACITY);
    private final RecentEvents recent = new RecentEvents();
    private final RepeatCounter alerts = new RepeatCounter();
    private final AtomicLong dropped = new AtomicLong();

    private final @Nullable OutputStream file;
    private final Thread writer;
    private volatile @Nullable IOException failure;
    private volatile long frame;

    public NoticeLog(@Nullable Path eventsFile) throws IOException {
        file = eventsFile == null ? null : Files.newOutputStream(eventsFile);
        writer = Thread.ofPlatform().name("khora-events").daemon().start(this::writeAll);
    }

    /** Stamps the notices from here on with the number of the next frame. */
    @Override
    public void frameEnded(FrameStats ended) {
        frame = ended.number + 1;
    }

    @Override
    public void accept(Notice notice) {
        JfrEvents.commitChange(frame, notice);
        if (!queue.offer(new Entry(System.currentTimeMillis(), frame, notice))) {
            dropped.incrementAndGet();
        }
    }

    private void writeAll() {
        try (OutputStream _ = file) {
            for (Entry entry; (entry = queue.take()) != END; ) {
                writeUnlessRepeated(entry);
                long lost = dropped.getAndSet(0);
                if (lost > 0) {
                    Notice notice =
                            Notice.of(Notice.Type.ALERT, "khora", lost + " events came too fast and were dropped");
                    write(new Entry(entry.epochMillis(), entry.frame(), notice));
                }
            }
        } catch (IOException e) {
            failure = failure == null ? e : failure;
        } catch (InterruptedException _) {
            // Nobody interrupts this thread; if someone does, it ends.
        }
    }

    /** A repeating alert is written the first time, and then with its count at the 10th time, the 100th and so on. */
    private void writeUnlessRepeated(Entry entry) {
        Notice notice = entry.notice();
        long count = notice.type() == Notice.Type.ALERT
                ? alerts.count(notice.subject() + " " + RepeatCounter.kindOf(notice.reason()))
                : 1;
        if (count == 1) {
            write(entry);
        } else if (count > 1) {
            write(new Entry(
                    entry.epochMillis(),
                    entry.frame(),
                    Notice.of(
                            Notice.Type.ALERT,
                            notice.subject(),
                            notice.reason() + " (that makes " + count + " times)")));
        }
    }

    private void write(Entry entry) {
        String line = line(entry);
        recent.add(line.strip());
        if (file != null && failure == null) {
            try {
                file.write(line.getBytes(StandardCharsets.UTF_8));
            } catch (IOException e) {
                failure = e;
                LOG.error("The events file cannot be written, and gets no more events: {}", e.getMessage());
            }
        }
        log(entry.notice());
    }

    private static String line(Entry entry) {
        Notice notice = entry.notice();
        return Json.line(out -> {
            out.writeStringProperty(
                    "time", Instant.ofEpochMilli(entry.epochMillis()).toString());
            out.writeNumberProperty("frame", entry.frame());
            out.writeStringProperty("type", notice.type().toString());
            out.writeStringProperty("subject", notice.subject());
            out.writeStringProperty("reason", notice.reason());
            writeIfGiven(out, "from", notice.from());
            writeIfGiven(out, "to", notice.to());
            writeIfGiven(out, "source", notice.source());
            writeIfGiven(out, "file", notice.file());
            if (notice.decision() != null) {
                DecisionJson.write(out, notice.decision());
            }
        });
    }

    private static void writeIfGiven(JsonGenerator out, String name, @Nullable Object value) {
        if (value instanceof Number number) {
            Json.number(out, name, number.doubleValue(), DECIMALS);
        } else if (value != null) {
            out.writeStringProperty(name, value.toString());
        }
    }

    private static void log(Notice notice) {
        Level level = switch (notice.type().severity()) {
            case ROUTINE -> Level.DEBUG;
            case NOTABLE -> Level.INFO;
            case PROBLEM -> Level.WARN;
        };
        String file = notice.file() == null || notice.file().equals(notice.subject()) ? "" : " (" + notice.file() + ")";
        // The reason of shadowed advice already says what it would change.
        String change = notice.to() == null || notice.type() == Notice.Type.ADVICE_SHADOWED
                ? ""
                : " from " + format(notice, notice.from()) + " to " + format(notice, notice.to());
        LOG.atLevel(level).log("{} {}{}{}: {}", notice.type(), notice.subject(), file, change, notice.reason());
    }

    private static String format(Notice notice, @Nullable Object value) {
        return notice.type() == Notice.Type.TARGET_CHANGED && value instanceof Double millis
                ? Math.round(millis * 10) / 10.0 + " ms"
                : String.valueOf(value);
    }

    public RecentEvents recent() {
        return recent;
    }

    /** Returns what went wrong with the events file, if anything. */
    public @Nullable IOException failure() {
        return failure;
    }

    /** Writes the queued notices. If the file or the log blocks, it gives up after a time limit. */
    @Override
    public void close() {
        try {
            boolean ended =
                    queue.offer(END, CLOSE_TIMEOUT.toNanos(), TimeUnit.NANOSECONDS) && writer.join(CLOSE_TIMEOUT);
            if (!ended && file != null && failure == null) {
                failure = new IOException("it does not take what is written to it");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
