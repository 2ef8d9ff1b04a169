package khora.engine.report;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import khora.dcc.ControlCore;
import khora.engine.agent.AgentRegistry;
import khora.engine.agent.EngineServices;
import khora.engine.layout.LayoutController;
import khora.engine.plugin.PluginStatus;
import khora.engine.timing.FrameCosts;
import khora.engine.timing.FrameHistory;
import khora.formats.json.Json;
import tools.jackson.core.JsonGenerator;

/** Writes the report of a run so far, as {@code docs/command-line.md} describes it. Frame thread. */
public final class RunReport {
    private static final int DECIMALS = 3;

    private final EngineServices services;
    private final RunStatistics statistics;
    private final FrameHistory frames;
    private final ControlCore control;
    private final AgentRegistry agents;
    private final LayoutController layouts;
    private final IntSupplier vectorBits;
    private final Supplier<List<PluginStatus>> plugins;

    /** Whether the run was cut short by an emergency stop. The world may then hold half a step, which has no hash. */
    private final BooleanSupplier cutShort;

    public RunReport(
            EngineServices services,
            RunStatistics statistics,
            FrameHistory frames,
            ControlCore control,
            AgentRegistry agents,
            LayoutController layouts,
            IntSupplier vectorBits,
            Supplier<List<PluginStatus>> plugins,
            BooleanSupplier cutShort) {
        this.services = services;
        this.statistics = statistics;
        this.frames = frames;
        this.control = control;
        this.agents = agents;
        this.layouts = layouts;
        this.vectorBits = vectorBits;
        this.plugins = plugins;
        this.cutShort = cutShort;
    }

    public String toJson() {
        return Json.document(json -> {
            writeRun(json);
            writeState(json);
            Json.objects(json, "segments", statistics.segments(), RunReport::writeSegment);
            Json.objects(json, "worstFrames", frames.worst(), FrameCosts::writeSummary);
            Json.strings(json, "remarks", control.remarks());
        });
    }

    private void writeRun(JsonGenerator json) {
        FrameAccumulator.Summary whole = statistics.whole();
        json.writeNumberProperty("frames", whole.frames());
        json.writeNumberProperty("entities", services.world().entityCount());
        json.writeNumberProperty("visibleSprites", services.visibleSprites().get());
        json.writeNumberProperty("workers", services.scheduler().workers());
        json.writeNumberProperty("vectorBits", vectorBits.getAsInt());
        if (cutShort.getAsBoolean()) {
            json.writeNullProperty("stateHash");
        } else {
            json.writeStringProperty(
                    "stateHash", HexFormat.of().toHexDigits(services.world().stateHash()));
        }
        writeWork(json, whole);
        json.writeNumberProperty("missedFrames", whole.missed());
        json.writeNumberProperty("failedFrames", statistics.failedFrames());
        Json.number(json, "allocatedBytesPerFrame", statistics.allocatedBytesPerFrame(), DECIMALS);
        json.writeNumberProperty("droppedSamples", control.telemetry().dropped());
        json.writeArrayPropertyStart("chunksByWorker");
        for (int worker = 0; worker < services.scheduler().workers(); worker++) {
            json.writeNumber(services.scheduler().chunksRun(worker));
        }
        json.writeEndArray();
    }

    private void writeState(JsonGenerator json) {
        json.writeObjectPropertyStart("strategies");
        agents.strategies().forEach(json::writeStringProperty);
        json.writeEndObject();
        json.writeObjectPropertyStart("layouts");
        services.world()
                .layouts()
                .forEach((name, layout) ->
                        json.writeStringProperty(name, layout.name().toLowerCase(Locale.ROOT)));
        json.writeEndObject();
        json.writeNumberProperty("repacks", layouts.repacks());
        Json.objects(json, "plugins", plugins.get(), PluginStatus::write);
    }

    private static void writeSegment(FrameAccumulator.Summary segment, JsonGenerator json) {
        json.writeStringProperty("cause", segment.cause());
        json.writeNumberProperty("firstFrame", segment.firstFrame());
        json.writeNumberProperty("frames", segment.frames());
        Json.number(json, "fps", segment.fps(), DECIMALS);
        writeWork(json, segment);
        Json.number(json, "meanQuality", segment.meanQuality(), DECIMALS);
        json.writeNumberProperty("switches", segment.switches());
        json.writeNumberProperty("missedFrames", segment.missed());
        json.writeNumberProperty("missedFramesAtFps", segment.missedAtBaseRate());
    }

    private static void writeWork(JsonGenerator json, FrameAccumulator.Summary summary) {
        json.writeObjectPropertyStart("workMs");
        Json.number(json, "p50", summary.p50Ms(), DECIMALS);
        Json.number(json, "p99", summary.p99Ms(), DECIMALS);
        Json.number(json, "max", summary.maxMs(), DECIMALS);
        json.writeEndObject();
    }
}
