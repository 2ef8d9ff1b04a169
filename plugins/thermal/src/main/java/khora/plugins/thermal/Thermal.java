package khora.plugins.thermal;

import java.util.Locale;
import khora.api.control.Advice;
import khora.api.control.Heuristic;
import khora.api.control.Metric;
import khora.api.control.Telemetry;
import org.osgi.service.component.annotations.Component;

/** Halves the frame rate where processors begin to throttle, and cuts it to a third near their limit. */
@Component
public final class Thermal implements Heuristic {
    private static final double THROTTLING_CELSIUS = 85;
    private static final double CRITICAL_CELSIUS = 95;

    /** A lower rate cools the processor at once, so without this the rate would bounce. */
    private static final double HYSTERESIS_CELSIUS = 5;

    private static final double CRITICAL_MULTIPLIER = 0.5;

    private boolean throttling;
    private boolean critical;

    @Override
    public Advice advise(Telemetry telemetry) {
        double celsius = telemetry.reading(Metric.CELSIUS).orElse(Double.NaN);
        throttling = celsius >= THROTTLING_CELSIUS - (throttling ? HYSTERESIS_CELSIUS : 0);
        critical = celsius >= CRITICAL_CELSIUS - (critical ? HYSTERESIS_CELSIUS : 0);
        if (!throttling) {
            return Advice.NONE;
        }
        Advice advice = Advice.because(String.format(Locale.ROOT, "the processor is at %.0f degrees Celsius", celsius));
        return critical
                ? advice.relaxTarget(3).capMultiplier(CRITICAL_MULTIPLIER).alert()
                : advice.relaxTarget(2);
    }
}
