package khora.engine.report;

import java.util.ArrayDeque;
import java.util.Deque;
import tools.jackson.core.JsonGenerator;

/** The latest lines of the events file, whether or not there is one. The frame thread never comes here. */
public final class RecentEvents {
    private static final int KEPT = 200;

    private final Deque<String> lines = new ArrayDeque<>();
    private long count;

    synchronized void add(String line) {
        if (lines.size() == KEPT) {
            lines.removeFirst();
        }
        lines.addLast(line);
        count++;
    }

    /** Writes those from a number on, and the number of the next. */
    public synchronized void write(JsonGenerator json, long first) {
        json.writeNumberProperty("nextEvent", count).writeArrayPropertyStart("events");
        long oldest = count - lines.size();
        lines.stream().skip(Math.max(first, oldest) - oldest).forEach(json::writeRawValue);
        json.writeEndArray();
    }
}
