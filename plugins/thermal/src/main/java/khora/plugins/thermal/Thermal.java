package khora.plugins.thermal;

import java.util.List;
import java.util.Locale;
import khora.api.control.Advice;
import khora.api.control.Heuristic;
import khora.api.control.Metric;
import khora.api.control.Telemetry;
import khora.api.settings.Setting;
import khora.api.settings.Settings;
import org.osgi.service.component.annotations.Component;

/**
 * Halves the frame rate while the processor stays at its thermal limit or is about to reach it, and cuts it to a third if it is well past it.
 * The limit is the machine's own, unless the user has set one.
 */
@Component
public final class Thermal implements Heuristic {
    private static final double DEFAULT_LIMIT_CELSIUS = 100;

    /** A processor that is this far past its limit is not being cooled by its own throttling. */
    private static final double CRITICAL_EXCESS_CELSIUS = 10;

    private static final UserLimit THROTTLING = new UserLimit("throttling_celsius", DEFAULT_LIMIT_CELSIUS);
    private static final UserLimit CRITICAL =
            new UserLimit("critical_celsius", DEFAULT_LIMIT_CELSIUS + CRITICAL_EXCESS_CELSIUS);

    /** A lower rate cools the processor at once, so without hysteresis the rate would oscillate. */
    private static final Setting<Double> HYSTERESIS = Setting.number("hysteresis_celsius", 5, 0, 50);

    /** A processor may settle just below its limit, where hysteresis alone would keep the rate low for good. */
    private static final Setting<Double> HOLD = Setting.number("hold_seconds", 10, 0, 3600);

    /** How far ahead the machine's limit is foreseen. 0 turns the forecast off. */
    private static final Setting<Double> FORECAST = Setting.number("forecast_seconds", 2, 0, 60);

    private static final Setting<Double> CRITICAL_MULTIPLIER = Setting.number("critical_multiplier", 0.5, 0, 1);

    /**
     * A temperature that the user may set in place of the machine's limit. To tell whether it is set, even to its
     * default, it is read a second time with another default.
     */
    private record UserLimit(Setting<Double> setting, Setting<Double> withOtherDefault) {
        UserLimit(String key, double fallback) {
            this(Setting.number(key, fallback, 20, 125), Setting.number(key, fallback + 1, 20, 125));
        }

        boolean isSet(Settings settings) {
            return settings.get(setting).equals(settings.get(withOtherDefault));
        }
    }

    private final SustainedLimit throttling = new SustainedLimit();
    private final SustainedLimit critical = new SustainedLimit();
    private final HeatForecast forecast = new HeatForecast();
    private double selfThrottledAtSeconds = Double.NEGATIVE_INFINITY;

    @Override
    public List<Setting<?>> settings() {
        return List.of(THROTTLING.setting(), CRITICAL.setting(), HYSTERESIS, HOLD, FORECAST, CRITICAL_MULTIPLIER);
    }

    @Override
    public Advice advise(Telemetry telemetry) {
        Settings settings = telemetry.settings();
        double seconds = telemetry.seconds();
        double celsius = telemetry.reading(Metric.CELSIUS).orElse(Double.NaN);
        double overLimit = telemetry.reading(Metric.CELSIUS_OVER_LIMIT).orElse(celsius - DEFAULT_LIMIT_CELSIUS);
        boolean usesMachineLimit = !THROTTLING.isSet(settings);
        double excess = usesMachineLimit ? overLimit : celsius - settings.get(THROTTLING.setting());
        double criticalExcess = CRITICAL.isSet(settings)
                ? celsius - settings.get(CRITICAL.setting())
                : overLimit - CRITICAL_EXCESS_CELSIUS;
        boolean foreseen = forecast.reachesLimit(seconds, overLimit, settings.get(FORECAST)) && usesMachineLimit;
        // A processor that keeps throttling confirms that a temperature is no spike.
        boolean selfThrottles = telemetry.reading(Metric.THERMAL_THROTTLING).orElse(0) > 0;
        if (foreseen || (selfThrottles && excess >= 0)) {
            throttling.trip();
        }
        if (selfThrottles && criticalExcess >= 0) {
            critical.trip();
        }
        boolean hot = throttling.update(seconds, excess, settings.get(HYSTERESIS), settings.get(HOLD));
        if (critical.update(seconds, criticalExcess, settings.get(HYSTERESIS), settings.get(HOLD))) {
            return because(celsius)
                    .relaxTarget(3)
                    .capMultiplier(settings.get(CRITICAL_MULTIPLIER))
                    .alert();
        }
        if (selfThrottles && !hot) {
            selfThrottledAtSeconds = seconds;
        }
        if (foreseen && overLimit < 0) {
            return Advice.because(String.format(
                            Locale.ROOT, "the processor is %.1f degrees from its limit, and heating up", -overLimit))
                    .relaxTarget(2);
        }
        if (hot) {
            return because(celsius).relaxTarget(2);
        }
        if (usesMachineLimit && seconds - selfThrottledAtSeconds <= settings.get(HOLD)) {
            return Advice.because("the processor keeps slowing itself down for heat")
                    .relaxTarget(2);
        }
        return Advice.NONE;
    }

    private static Advice because(double celsius) {
        return Advice.because(
                Double.isNaN(celsius)
                        ? "the processor has reached its thermal limit"
                        : String.format(Locale.ROOT, "the processor is at %.0f degrees Celsius", celsius));
    }
}
