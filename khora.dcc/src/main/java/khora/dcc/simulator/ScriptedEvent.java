package khora.dcc.simulator;

import java.util.List;
import java.util.Map;
import khora.api.control.Metric;
import khora.dcc.capture.CaptureFormat;
import khora.formats.toml.TomlValue;

/** Something that happens at one moment of a scenario: a hitch, or new readings. */
record ScriptedEvent(double seconds, double hitchMs, Map<Metric, Double> readings) {
    /** The thermal words describe a processor that throttles from this temperature on. */
    private static final double LIMIT_CELSIUS = 85;

    static ScriptedEvent read(TomlValue table) {
        double at = table.withKeys("at", "hitch_ms", "thermal", "battery", "memory_pressure")
                .require("at")
                .number(0, CaptureFormat.MAX_SECONDS);
        List<TomlValue> effects = table.entries().stream()
                .filter(entry -> !entry.key().equals("at"))
                .toList();
        if (effects.size() != 1) {
            throw table.bad("must have exactly one of hitch_ms, thermal, battery and memory_pressure");
        }
        TomlValue effect = effects.getFirst();
        return switch (effect.key()) {
            case "hitch_ms" -> new ScriptedEvent(at, effect.number(0, CaptureFormat.MAX_MILLIS), Map.of());
            case "thermal" -> new ScriptedEvent(at, 0, thermal(celsius(effect)));
            case "battery" -> new ScriptedEvent(at, 0, battery(effect));
            default -> new ScriptedEvent(at, 0, Map.of(Metric.MEMORY_PRESSURE, effect.number(0, 1)));
        };
    }

    private static Map<Metric, Double> thermal(double celsius) {
        return Map.of(
                Metric.CELSIUS,
                celsius,
                Metric.CELSIUS_OVER_LIMIT,
                celsius - LIMIT_CELSIUS,
                Metric.THERMAL_THROTTLING,
                celsius > LIMIT_CELSIUS ? 1.0 : 0.0);
    }

    private static double celsius(TomlValue level) {
        return switch (level.choice("cool", "warm", "throttling", "critical")) {
            case "cool" -> 50;
            case "warm" -> 72;
            case "throttling" -> 88;
            default -> 100;
        };
    }

    private static Map<Metric, Double> battery(TomlValue level) {
        String word = level.choice("mains", "high", "low", "critical");
        double percent = switch (word) {
            case "low" -> 15;
            case "critical" -> 4;
            default -> 80;
        };
        return Map.of(Metric.BATTERY_PERCENT, percent, Metric.ON_MAINS, word.equals("mains") ? 1.0 : 0.0);
    }
}
