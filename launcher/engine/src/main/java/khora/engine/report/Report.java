package khora.engine.report;

import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import khora.api.ecs.World;
import khora.engine.plugin.PluginStatus;
import khora.scheduler.Scheduler;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** The report of a run, as described in {@code docs/command-line.md}. */
public record Report(
        World world,
        Scheduler scheduler,
        Statistics statistics,
        int vectorBits,
        long droppedSamples,
        Map<String, String> strategies,
        long repacks,
        List<PluginStatus> plugins) {

    private static final class Indented extends ObjectWriteContext.Base {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            return new DefaultPrettyPrinter();
        }
    }

    public String toJson() {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(new Indented(), text)) {
            json.writeStartObject();
            writeRun(json);
            writeState(json);
            json.writeArrayPropertyStart("segments");
            statistics.segments().forEach(segment -> writeSegment(json, segment));
            json.writeEndArray();
            json.writeEndObject();
        }
        return text + "\n";
    }

    private void writeRun(JsonGenerator json) {
        Tally.Summary whole = statistics.whole();
        json.writeNumberProperty("frames", whole.frames());
        json.writeNumberProperty("entities", world.entityCount());
        json.writeNumberProperty("workers", scheduler.workers());
        json.writeNumberProperty("vectorBits", vectorBits);
        json.writeStringProperty("stateHash", HexFormat.of().toHexDigits(world.stateHash()));
        writeWork(json, whole);
        json.writeNumberProperty("missedFrames", whole.missed());
        json.writeNumberProperty("failedFrames", statistics.failedFrames());
        writeFigure(json, "allocatedBytesPerFrame", statistics.allocatedBytesPerFrame());
        json.writeNumberProperty("droppedSamples", droppedSamples);
        json.writeArrayPropertyStart("chunksByWorker");
        for (int worker = 0; worker < scheduler.workers(); worker++) {
            json.writeNumber(scheduler.chunksRun(worker));
        }
        json.writeEndArray();
    }

    private void writeState(JsonGenerator json) {
        json.writeObjectPropertyStart("strategies");
        strategies.forEach(json::writeStringProperty);
        json.writeEndObject();
        json.writeObjectPropertyStart("layouts");
        world.layouts()
                .forEach((name, layout) ->
                        json.writeStringProperty(name, layout.name().toLowerCase(Locale.ROOT)));
        json.writeEndObject();
        json.writeNumberProperty("repacks", repacks);
        json.writeArrayPropertyStart("plugins");
        for (PluginStatus plugin : plugins) {
            json.writeStartObject();
            json.writeStringProperty("name", plugin.name());
            json.writeStringProperty("version", plugin.version());
            json.writeStringProperty("state", plugin.state());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeSegment(JsonGenerator json, Tally.Summary segment) {
        json.writeStartObject();
        json.writeStringProperty("cause", segment.cause());
        json.writeNumberProperty("firstFrame", segment.firstFrame());
        json.writeNumberProperty("frames", segment.frames());
        writeFigure(json, "fps", segment.fps());
        writeWork(json, segment);
        writeFigure(json, "meanQuality", segment.meanQuality());
        json.writeNumberProperty("switches", segment.switches());
        json.writeNumberProperty("missedFrames", segment.missed());
        json.writeNumberProperty("missedFramesAtFps", segment.missedAtBaseRate());
        json.writeEndObject();
    }

    private static void writeWork(JsonGenerator json, Tally.Summary summary) {
        json.writeObjectPropertyStart("workMs");
        writeFigure(json, "p50", summary.p50Ms());
        writeFigure(json, "p99", summary.p99Ms());
        writeFigure(json, "max", summary.maxMs());
        json.writeEndObject();
    }

    /** Writes three decimals at most, and null for a figure that too few frames leave undefined. */
    static void writeFigure(JsonGenerator json, String name, double value) {
        json.writeName(name);
        if (Double.isFinite(value)) {
            json.writeNumber(BigDecimal.valueOf(value)
                    .setScale(3, RoundingMode.HALF_EVEN)
                    .stripTrailingZeros()
                    .toPlainString());
        } else {
            json.writeNull();
        }
    }
}
