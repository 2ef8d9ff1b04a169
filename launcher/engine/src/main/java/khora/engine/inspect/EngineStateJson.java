package khora.engine.inspect;

import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import khora.api.control.Advice;
import khora.api.control.AgentMode;
import khora.api.layout.ComponentUsage;
import khora.dcc.analysis.LayoutAdvisorRunner;
import khora.dcc.analysis.PlacementRecommendations;
import khora.dcc.link.ControlSnapshot;
import khora.engine.event.RecentEvents;
import khora.engine.plugin.PluginStatus;
import khora.engine.recording.Recordings;
import khora.formats.json.Json;
import tools.jackson.core.JsonGenerator;

/**
 * Writes the engine's state for monitors, as {@code docs/inspector.md} specifies it. It reads only what other threads
 * have published, so any thread may call it.
 */
public record EngineStateJson(
        FrameHistory frames,
        FrameProfiler profiler,
        RecentEvents events,
        Supplier<ControlSnapshot> controlSnapshot,
        LayoutAdvisorRunner advisors,
        Supplier<List<PluginStatus>> bundles,
        Recordings recordings) {
    static final int DECIMALS = 3;

    public String toJson(long firstFrame, long firstEvent) {
        ControlSnapshot control = controlSnapshot.get();
        FrameTimeline timeline = profiler.latestAndRequestNext();
        return Json.line(json -> {
            frames.write(json, firstFrame);
            events.write(json, firstEvent);
            Json.objects(json, "agents", control.agents(), EngineStateJson::writeAgent);
            json.writeObjectPropertyStart("host");
            Json.number(json, "measuredMs", control.host().measuredMs(), DECIMALS);
            writeForecast(control.host().forecast(), json);
            Json.number(json, "headroomMs", control.host().headroomMs(), DECIMALS);
            json.writeEndObject();
            Json.objects(json, "heuristics", control.heuristics(), EngineStateJson::writeHeuristic);
            Json.objects(json, "components", advisors.usages(), this::writeComponent);
            Json.objects(json, "bundles", bundles.get(), PluginStatus::write);
            recordings.trace().file().ifPresent(file -> json.writeStringProperty("trace", file.toString()));
            recordings.capture().file().ifPresent(file -> json.writeStringProperty("capture", file.toString()));
            if (timeline != null) {
                timeline.write(json.writeName("timeline"));
            }
        });
    }

    private static void writeAgent(ControlSnapshot.Agent agent, JsonGenerator json) {
        json.writeStringProperty("name", agent.name()).writeStringProperty("source", agent.source());
        json.writeStringProperty("strategy", agent.strategy());
        Json.number(json, "priority", agent.priority(), DECIMALS);
        Json.number(json, "measuredMs", agent.measuredMs(), DECIMALS);
        Json.number(json, "level", agent.level(), DECIMALS);
        writeForecast(agent.forecast(), json);
        switch (agent.mode()) {
            case AgentMode.Learning _ -> json.writeStringProperty("mode", "learning");
            case AgentMode.Stable _ -> json.writeStringProperty("mode", "stable");
            case AgentMode.Manual(String strategy) ->
                json.writeStringProperty("mode", "manual")
                        .writeStringProperty("min", strategy)
                        .writeStringProperty("max", strategy);
            case AgentMode.Bounded bounds ->
                json.writeStringProperty("mode", "bounded")
                        .writeStringProperty("min", bounds.min())
                        .writeStringProperty("max", bounds.max());
        }
        Json.objects(json, "strategies", agent.strategies(), (offer, _) -> {
            json.writeStringProperty("name", offer.quote().name());
            Json.number(json, "quality", offer.quote().quality(), DECIMALS);
            Json.number(json, "quotedMs", offer.quote().millis(), DECIMALS);
            Json.number(json, "expectedMs", offer.expectedMs(), DECIMALS);
            Json.number(json, "switchMs", offer.switchMs(), DECIMALS);
        });
    }

    private static void writeForecast(ControlSnapshot.Forecast forecast, JsonGenerator json) {
        json.writeStringProperty("complexity", forecast.complexity());
        Json.number(json, "forecastMs", forecast.millis(), DECIMALS);
    }

    private static void writeHeuristic(ControlSnapshot.HeuristicAdvice heuristic, JsonGenerator json) {
        Advice advice = heuristic.advice();
        json.writeStringProperty("source", heuristic.source()).writeStringProperty("reason", advice.reason());
        Json.number(json, "relaxation", advice.relaxation(), DECIMALS);
        Json.number(json, "relaxationLimit", advice.relaxationLimit(), DECIMALS);
        Json.number(json, "tightening", advice.tightening(), DECIMALS);
        Json.number(json, "multiplierCap", advice.multiplierCap(), DECIMALS);
        json.writeBooleanProperty("cheapest", advice.forcesCheapest());
        json.writeBooleanProperty("negotiate", advice.asksToNegotiate());
        json.writeBooleanProperty("alert", advice.isAlert());
        json.writeObjectPropertyStart("importances");
        advice.importances().forEach((agent, level) -> json.writeStringProperty(agent, lowerCase(level)));
        json.writeEndObject();
        json.writeObjectPropertyStart("bounds");
        advice.bounds()
                .forEach((agent, bounds) -> json.writeObjectPropertyStart(agent)
                        .writeStringProperty("min", bounds.min())
                        .writeStringProperty("max", bounds.max())
                        .writeEndObject());
        json.writeEndObject();
        json.writeObjectPropertyStart("priorityFactors");
        advice.priorityFactors().forEach((agent, factor) -> Json.number(json, agent, factor, DECIMALS));
        json.writeEndObject();
        json.writeBooleanProperty("shadow", heuristic.shadowed());
    }

    private void writeComponent(ComponentUsage usage, JsonGenerator json) {
        json.writeStringProperty("name", usage.name()).writeStringProperty("layout", lowerCase(usage.layout()));
        json.writeBooleanProperty("pinned", usage.isPinned());
        json.writeNumberProperty("rows", usage.rows()).writeNumberProperty("bytesPerRow", usage.bytesPerRow());
        json.writeNumberProperty("scannedPerFrame", usage.rowsScanned() / usage.frames());
        json.writeNumberProperty("lookupsPerFrame", usage.lookups() / usage.frames());
        json.writeStringProperty("placement", lowerCase(usage.placement()));
        json.writeNumberProperty("togglesPerFrame", usage.toggles() / usage.frames());
        PlacementRecommendations.Recommendation placement =
                advisors.placementAdvice().get(usage.name());
        if (placement != null) {
            json.writeObjectPropertyStart("placementAdvice")
                    .writeStringProperty("placement", lowerCase(placement.placement()))
                    .writeStringProperty("reason", placement.reason())
                    .writeStringProperty("source", placement.source())
                    .writeEndObject();
        }
        LayoutAdvisorRunner.WinningAdvice winner = advisors.winningAdvice().get(usage.name());
        if (winner != null) {
            json.writeStringProperty(
                    "advised", lowerCase(winner.advice().layout().orElseThrow()));
            json.writeStringProperty("reason", winner.advice().reason()).writeStringProperty("source", winner.source());
        }
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
