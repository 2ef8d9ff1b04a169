package khora.plugins.linux;

import java.util.Optional;
import java.util.stream.Stream;
import khora.api.control.Metric;
import khora.api.control.Readings;

/**
 * Watches the counts of thermal throttling events that Intel processors keep. A count says nothing by itself, since it
 * runs from the boot. Nor does one rise, which a healthy laptop has after any burst of work. Only a count that keeps
 * rising is reported as throttling.
 */
final class ThrottleCounts {
    private static final int RISES_NEEDED = 3;

    /** A longer pause between two rises ends the series. */
    private static final double LONGEST_PAUSE_SECONDS = 2.25;

    private double lastTotal = Double.NaN;
    private double lastRiseSeconds;
    private int rises;

    void report(KernelFolder root, Readings readings) {
        total(root).ifPresent(total -> {
            if (readings.seconds() - lastRiseSeconds > LONGEST_PAUSE_SECONDS) {
                rises = 0;
            }
            if (total > lastTotal) {
                rises = Math.min(RISES_NEEDED, rises + 1);
                lastRiseSeconds = readings.seconds();
            }
            lastTotal = total;
            readings.put(Metric.THERMAL_THROTTLING, rises == RISES_NEEDED ? 1 : 0);
        });
    }

    private static Optional<Double> total(KernelFolder root) {
        return root.folder("sys/devices/system/cpu").entries().stream()
                .map(cpu -> cpu.folder("thermal_throttle"))
                .flatMap(counts -> Stream.of("core_throttle_count", "package_throttle_count")
                        .flatMap(name -> counts.number(name).stream()))
                .reduce(Double::sum);
    }
}
