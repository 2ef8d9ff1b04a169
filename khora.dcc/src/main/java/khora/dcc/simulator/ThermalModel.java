package khora.dcc.simulator;

import java.util.Map;
import khora.api.control.Metric;
import khora.dcc.capture.CaptureFormat;
import khora.formats.toml.TomlValue;

/**
 * A processor that work heats and that heat slows down. Its temperature approaches, exponentially, a value that is
 * proportional to how busy it is.
 *
 * @param idleCelsius where the temperature settles without work
 * @param busyCelsius where it would settle if the processor never rested and never throttled
 * @param timeConstant the seconds in which it goes 63% of the way there
 * @param limitCelsius where throttling begins
 * @param slowdownPerDegree how much longer all work takes, as a share, for each degree above the limit
 */
record ThermalModel(
        double idleCelsius,
        double busyCelsius,
        double startCelsius,
        double timeConstant,
        double limitCelsius,
        double slowdownPerDegree) {

    static ThermalModel read(TomlValue table) {
        table.withKeys(
                "idle_celsius",
                "busy_celsius",
                "start_celsius",
                "time_constant_s",
                "limit_celsius",
                "slowdown_per_degree");
        double idle = celsius(table, "idle_celsius", 45);
        double busy = celsius(table, "busy_celsius", 120);
        if (busy < idle) {
            throw table.bad("has a busy_celsius below its idle_celsius");
        }
        return new ThermalModel(
                idle,
                busy,
                celsius(table, "start_celsius", idle),
                table.find("time_constant_s")
                        .map(value -> value.number(0.1, CaptureFormat.MAX_SECONDS))
                        .orElse(30.0),
                celsius(table, "limit_celsius", 90),
                table.find("slowdown_per_degree")
                        .map(value -> value.number(0, 10))
                        .orElse(0.1));
    }

    private static double celsius(TomlValue table, String key, double fallback) {
        return table.find(key).map(value -> value.number(-100, 1000)).orElse(fallback);
    }

    /** Returns the factor by which all work takes longer. */
    double slowdown(double celsius) {
        return 1 + slowdownPerDegree * Math.max(0, celsius - limitCelsius);
    }

    /** Returns the temperature after a frame. A throttled processor does less in the same time, and heats less. */
    double after(double celsius, double workMs, double frameMs) {
        double settlesAt =
                idleCelsius + (busyCelsius - idleCelsius) * Math.min(1, workMs / frameMs) / slowdown(celsius);
        return settlesAt + (celsius - settlesAt) * StrictMath.exp(-frameMs / 1e3 / timeConstant);
    }

    Map<Metric, Double> readings(double celsius) {
        return Map.of(Metric.CELSIUS, celsius, Metric.CELSIUS_OVER_LIMIT, celsius - limitCelsius);
    }
}
