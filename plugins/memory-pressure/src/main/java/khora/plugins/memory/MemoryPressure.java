package khora.plugins.memory;

import java.util.Locale;
import khora.api.control.Advice;
import khora.api.control.Heuristic;
import khora.api.control.Metric;
import khora.api.control.Telemetry;
import org.osgi.service.component.annotations.Component;

/** Leaves the collector time when memory is short, and caps the budget hard when it has nearly run out. */
@Component
public final class MemoryPressure implements Heuristic {
    private static final double HIGH = 0.85;
    private static final double CRITICAL = 0.95;
    private static final double HYSTERESIS = 0.05;
    private static final double HIGH_MULTIPLIER = 0.9;
    private static final double CRITICAL_MULTIPLIER = 0.7;

    private boolean high;
    private boolean critical;

    @Override
    public Advice advise(Telemetry telemetry) {
        double pressure = telemetry.reading(Metric.MEMORY_PRESSURE).orElse(Double.NaN);
        high = pressure >= HIGH - (high ? HYSTERESIS : 0);
        critical = pressure >= CRITICAL - (critical ? HYSTERESIS : 0);
        if (!high) {
            return Advice.NONE;
        }
        Advice advice = Advice.because(String.format(Locale.ROOT, "%.0f%% of the memory is in use", pressure * 100));
        return critical ? advice.capMultiplier(CRITICAL_MULTIPLIER).alert() : advice.capMultiplier(HIGH_MULTIPLIER);
    }
}
