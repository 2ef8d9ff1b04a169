package khora.engine.inspect;

import java.util.List;
import khora.engine.frame.FrameListener;
import khora.engine.frame.FrameStats;
import khora.engine.timing.FrameFigures;
import khora.formats.json.Json;
import tools.jackson.core.JsonGenerator;

/** Tells a game that hangs from one that is paused: a paused game ends no frame, but its loop keeps starting them. */
public final class Pulse implements FrameListener {
    private static final long SECOND_NANOS = 1_000_000_000;

    private volatile long lastFrameNanos = System.nanoTime();
    private volatile long lastSignNanos = lastFrameNanos;

    @Override
    public void frameStarted() {
        lastSignNanos = System.nanoTime();
    }

    @Override
    public void frameEnded(FrameStats frame) {
        long now = System.nanoTime();
        lastFrameNanos = now;
        lastSignNanos = now;
    }

    /** Writes the signs of life, and the rate of those of the frames that began within the last second. Any thread. */
    void write(JsonGenerator json, List<FrameFigures> latest) {
        long now = System.nanoTime();
        Json.number(json, "sinceFrameMs", Math.max(0, now - lastFrameNanos) / 1e6, 0);
        Json.number(json, "stalledMs", Math.max(0, now - lastSignNanos) / 1e6, 0);
        long[] starts = latest.stream()
                .mapToLong(FrameFigures::startNanos)
                .filter(start -> now - start < SECOND_NANOS)
                .toArray();
        double fps = starts.length < 2
                ? starts.length
                : (starts.length - 1) * 1e9 / (double) (starts[starts.length - 1] - starts[0]);
        Json.number(json, "fps", fps, 1);
    }
}
