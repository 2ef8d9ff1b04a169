package khora.dcc.simulator;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import khora.api.spi.Notice;
import khora.api.spi.OutputFile;
import khora.formats.json.DecisionJson;
import khora.formats.json.Json;
import khora.formats.timeline.Timeline;
import khora.formats.timeline.TimelineCsv;
import khora.formats.timeline.TimelinePlot;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** What happened in a simulated run. Immutable. */
public final class Outcome {
    /**
     * One frame.
     *
     * @param seconds when it started
     * @param targetMs how long it should have lasted
     * @param workMs how long its work took
     * @param multiplier the DCC's budget multiplier
     * @param strategies each agent's strategy, by the agent's name
     * @param quality the sum of priority times quality, over the agents that were not skipped and the share of their work that they did
     *
     * @param oracleQuality what the oracle would have had
     */
    public record Frame(
            double seconds,
            double targetMs,
            double workMs,
            double multiplier,
            Map<String, String> strategies,
            double quality,
            double oracleQuality) {
        /** Says whether its work exceeded its target. */
        public boolean isMissed() {
            return workMs > targetMs;
        }
    }

    /**
     * A decision or an alert.
     *
     * @param seconds when it took effect
     * @param type as in the events file, such as {@code strategy.changed}
     * @param subject the agent or the heuristic
     * @param reason why
     */
    public record Event(double seconds, String type, String subject, String reason) {}

    private final List<String> agents;
    private final List<RunLog.LoggedFrame> loggedFrames;
    private final List<RunLog.LoggedEvent> loggedEvents;
    private final List<Frame> frames;
    private final List<Event> events;
    private final double seconds;
    private final List<String> remarks;

    Outcome(
            List<String> agents,
            List<RunLog.LoggedFrame> frames,
            List<RunLog.LoggedEvent> events,
            double seconds,
            List<String> remarks) {
        this.agents = agents;
        this.loggedFrames = List.copyOf(frames);
        this.loggedEvents = List.copyOf(events);
        this.frames = frames.stream().map(logged -> logged.frame).toList();
        this.events = events.stream().map(RunLog.LoggedEvent::event).toList();
        this.seconds = seconds;
        this.remarks = remarks;
    }

    /** Returns the part of the run from one time to before another. */
    public Outcome between(double from, double to) {
        return new Outcome(
                agents,
                loggedFrames.stream()
                        .filter(logged -> logged.frame.seconds() >= from && logged.frame.seconds() < to)
                        .toList(),
                loggedEvents.stream()
                        .filter(logged -> logged.event().seconds() >= from
                                && logged.event().seconds() < to)
                        .toList(),
                to - from,
                remarks);
    }

    /** Returns every frame. */
    public List<Frame> frames() {
        return frames;
    }

    /** Returns every decision and alert. */
    public List<Event> events() {
        return events;
    }

    /** Returns the DCC's remarks on the run, such as that the work outside agents was too slow. */
    public List<String> remarks() {
        return remarks;
    }

    /** Returns the share of frames whose work exceeded their target, or that the display showed late. */
    public double missedShare() {
        return (double) loggedFrames.stream()
                        .filter(logged -> logged.late || logged.frame.isMissed())
                        .count()
                / frames.size();
    }

    /** Returns the mean of the frames' quality, as the report of a real run gives it. */
    public double meanQuality() {
        return frames.stream().mapToDouble(Frame::quality).sum() / frames.size();
    }

    /** Returns the quality over all frames as a share of the oracle's, or 1 if the oracle's is 0. */
    public double qualityVsOracle() {
        double best = frames.stream().mapToDouble(Frame::oracleQuality).sum();
        return best > 0 ? frames.stream().mapToDouble(Frame::quality).sum() / best : 1;
    }

    /** Returns how many times an agent changed its strategy. */
    public long switches() {
        return events.stream()
                .filter(event -> event.type().equals(Notice.Type.STRATEGY_CHANGED.toString()))
                .count();
    }

    /** Returns the switches per minute. */
    public double switchesPerMinute() {
        return switches() * 60 / seconds;
    }

    /** Returns the milliseconds of work per second, which is what heats a processor and drains a battery. */
    public double workMsPerSecond() {
        return frames.stream().mapToDouble(Frame::workMs).sum() / seconds;
    }

    /** Writes the figures and the events as JSON. */
    public void writeReport(Path file) throws IOException {
        OutputFile.write(file, Json.document(json -> {
            json.writeNumberProperty("frames", frames.size());
            Json.number(json, "seconds", seconds, 3);
            Json.number(json, "missedShare", missedShare(), 6);
            Json.number(json, "meanQuality", meanQuality(), 6);
            Json.number(json, "qualityVsOracle", qualityVsOracle(), 6);
            Json.number(json, "switchesPerMinute", switchesPerMinute(), 3);
            Json.strings(json, "remarks", remarks);
            json.writeArrayPropertyStart("events");
            loggedEvents.forEach(event -> writeEvent(json, event));
            json.writeEndArray();
        }));
    }

    private static void writeEvent(JsonGenerator json, RunLog.LoggedEvent logged) {
        Event event = logged.event();
        json.writeStartObject();
        Json.number(json, "t_s", event.seconds(), 3);
        json.writeStringProperty("type", event.type());
        json.writeStringProperty("subject", event.subject());
        json.writeStringProperty("reason", event.reason());
        writeValue(json, "from", logged.from());
        writeValue(json, "to", logged.to());
        if (logged.decision() != null) {
            DecisionJson.write(json, logged.decision());
        }
        json.writeEndObject();
    }

    private static void writeValue(JsonGenerator json, String name, @Nullable Object value) {
        if (value instanceof Double number) {
            Json.number(json, name, number, 6);
        } else if (value != null) {
            json.writeStringProperty(name, value.toString());
        }
    }

    /** Writes a row per frame. */
    public void writeCsv(Path file) throws IOException {
        TimelineCsv.write(timeline(), file);
    }

    /** Draws the run as SVG. */
    public void writePlot(Path file) throws IOException {
        TimelinePlot.write(timeline(), file);
    }

    double seconds() {
        return seconds;
    }

    Timeline timeline() {
        return new Timeline(agents, () -> loggedFrames.stream().map(logged -> logged.row(agents)));
    }
}
