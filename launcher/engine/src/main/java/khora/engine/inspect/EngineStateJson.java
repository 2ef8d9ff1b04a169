package khora.engine.inspect;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import khora.api.agent.Strategy;
import khora.api.control.Advice;
import khora.api.control.AgentMode;
import khora.api.inspect.TimeControl;
import khora.api.layout.ComponentUsage;
import khora.dcc.analysis.LayoutAdvisorRunner;
import khora.dcc.analysis.PlacementRecommendations;
import khora.dcc.link.AgentModes;
import khora.dcc.link.ControlSnapshot;
import khora.engine.agent.FailureCounts;
import khora.engine.control.ControlThreads;
import khora.engine.event.RecentEvents;
import khora.engine.plugin.PluginStatus;
import khora.engine.recording.Recordings;
import khora.engine.timing.FrameCosts;
import khora.engine.timing.FrameFigures;
import khora.engine.timing.FrameHistory;
import khora.formats.json.Json;
import tools.jackson.core.JsonGenerator;

/**
 * Writes the engine's state for monitors, as {@code docs/inspector.md} specifies it. Any thread may call it, even while
 * the game hangs.
 */
public record EngineStateJson(
        FrameHistory frames,
        FrameProfiler profiler,
        Pulse pulse,
        TimeControl time,
        FailureCounts failures,
        ComponentKinds kinds,
        RecentEvents events,
        ControlThreads controlThreads,
        Supplier<List<PluginStatus>> bundles,
        Recordings recordings) {
    static final int DECIMALS = 3;

    public String toJson(long firstFrame, long firstEvent) {
        ComponentKinds.Names names = kinds.names();
        ControlSnapshot control = controlThreads.snapshot();
        FrameTimeline timeline = profiler.latestAndRequestNext();
        return Json.line(json -> {
            writeFrames(json, firstFrame);
            writeTime(json);
            Json.objects(json, "failures", failures.all(), EngineStateJson::writeFailures);
            writeSensors(json);
            events.write(json, firstEvent);
            Json.objects(json, "agents", control.agents(), (agent, _) -> {
                writeAgent(agent, json);
                if (!control.whyModesAreOverridden().isEmpty() && !runsWhatItsModeAllows(agent)) {
                    json.writeStringProperty("overridden", control.whyModesAreOverridden());
                }
            });
            json.writeObjectPropertyStart("host");
            Json.number(json, "measuredMs", control.host().measuredMs(), DECIMALS);
            writeForecast(control.host().forecast(), json);
            Json.number(json, "headroomMs", control.host().headroomMs(), DECIMALS);
            json.writeEndObject();
            Json.objects(json, "heuristics", control.heuristics(), EngineStateJson::writeHeuristic);
            Json.objects(json, "components", controlThreads.advisors().usages(), (usage, _) -> {
                writeComponent(usage, json);
                json.writeBooleanProperty("singleton", names.singletons().contains(usage.name()));
                json.writeBooleanProperty("dormant", names.dormant().contains(usage.name()));
            });
            Json.objects(json, "bundles", bundles.get(), PluginStatus::write);
            recordings.trace().file().ifPresent(file -> json.writeStringProperty("trace", file.toString()));
            recordings.capture().file().ifPresent(file -> json.writeStringProperty("capture", file.toString()));
            if (timeline != null) {
                timeline.write(json.writeName("timeline"));
            }
        });
    }

    private void writeFrames(JsonGenerator json, long first) {
        long end = frames.frames();
        List<FrameFigures> latest = frames.figures(0, end);
        json.writeNumberProperty("nextFrame", end);
        Json.objects(
                json,
                "frames",
                latest.stream().filter(frame -> frame.number() >= first).toList(),
                FrameFigures::write);
        Json.objects(json, "worstFrames", frames.worst(), FrameCosts::writeSummary);
        pulse.write(json, latest);
    }

    private void writeTime(JsonGenerator json) {
        TimeControl.Status status = time.status();
        json.writeNumberProperty("step", status.step()).writeBooleanProperty("paused", status.paused());
        json.writeNumberProperty("firstKept", status.firstKept()).writeNumberProperty("lastKept", status.lastKept());
    }

    private static void writeFailures(FailureCounts.Failures failures, JsonGenerator json) {
        json.writeStringProperty("system", failures.system()).writeStringProperty("bundle", failures.bundle());
        json.writeNumberProperty("count", failures.count()).writeStringProperty("error", failures.error());
        Json.number(json, "sinceMs", (System.nanoTime() - failures.lastNanos()) / 1e6, 0);
    }

    private void writeSensors(JsonGenerator json) {
        json.writeObjectPropertyStart("sensors");
        controlThreads.core().readings().entrySet().stream()
                .sorted(Comparator.comparing(reading -> reading.getKey().name()))
                .forEach(reading -> Json.number(json, reading.getKey().name(), reading.getValue(), DECIMALS));
        json.writeEndObject();
    }

    private static boolean runsWhatItsModeAllows(ControlSnapshot.Agent agent) {
        List<Strategy> quotes = agent.strategies().stream()
                .map(ControlSnapshot.StrategyCost::quote)
                .toList();
        return AgentModes.allowed(agent.mode(), quotes).stream()
                .anyMatch(allowed -> allowed.name().equals(agent.strategy()));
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
        LayoutAdvisorRunner advisors = controlThreads.advisors();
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
