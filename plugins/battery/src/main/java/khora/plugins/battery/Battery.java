package khora.plugins.battery;

import java.util.Locale;
import khora.api.control.Advice;
import khora.api.control.Heuristic;
import khora.api.control.Metric;
import khora.api.control.Telemetry;
import org.osgi.service.component.annotations.Component;

/** Off mains, halves the frame rate when the battery is low, and cuts it to a third when it is nearly empty. */
@Component
public final class Battery implements Heuristic {
    private static final double LOW_PERCENT = 20;
    private static final double CRITICAL_PERCENT = 7;

    /** A battery's gauge recovers a little when the load drops. */
    private static final double HYSTERESIS_PERCENT = 3;

    private static final double CRITICAL_MULTIPLIER = 0.5;

    private boolean low;
    private boolean critical;

    @Override
    public Advice advise(Telemetry telemetry) {
        boolean onBattery = telemetry.reading(Metric.ON_MAINS).orElse(1) == 0;
        double percent = telemetry.reading(Metric.BATTERY_PERCENT).orElse(Double.NaN);
        low = onBattery && percent <= LOW_PERCENT + (low ? HYSTERESIS_PERCENT : 0);
        critical = onBattery && percent <= CRITICAL_PERCENT + (critical ? HYSTERESIS_PERCENT : 0);
        if (!low) {
            return Advice.NONE;
        }
        Advice advice = Advice.because(String.format(Locale.ROOT, "the battery is at %.0f%%", percent));
        return critical
                ? advice.relaxTarget(3).capMultiplier(CRITICAL_MULTIPLIER).alert()
                : advice.relaxTarget(2);
    }
}
