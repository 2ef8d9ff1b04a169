package khora.plugins.linux;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import khora.api.control.Metric;
import khora.api.control.Readings;

/**
 * Finds the processor's temperatures among thermal zones and hardware monitors, each with the limit at which that part
 * throttles.
 *
 * <p>Only the processor's own sensors count. Drives and radios run hot by design, and an ACPI zone may report a fixed
 * value or any spot on the board.
 */
final class CpuTemperature {
    private static final Predicate<String> PROCESSOR = Pattern.compile(
                    "coretemp|k8temp|k10temp|zenpower|x86_pkg_temp|tcpu|.*cpu.*|soc.*")
            .asMatchPredicate();

    /** With these drivers, {@code temp*_max} is a goal for the fans or a constant, and nothing throttles there. */
    private static final Set<String> MAX_IS_NO_LIMIT = Set.of("coretemp", "k8temp", "k10temp", "zenpower");

    /** These zones repeat a temperature that the coretemp driver measures, usually without its limit. */
    private static final Set<String> INTEL_ZONES = Set.of("x86_pkg_temp", "tcpu", "tcpu_pci");

    private static final Pattern INPUT = Pattern.compile("temp\\d+_input");
    private static final Pattern TRIP_TYPE = Pattern.compile("trip_point_\\d+_type");

    private static final double DEFAULT_LIMIT_CELSIUS = 100;

    /** A broken sensor reads 0, a large negative number or its register's maximum. */
    private static final double HOTTEST_PLAUSIBLE_CELSIUS = 125;

    /** No processor throttles below this, so a lower limit is a placeholder. */
    private static final double LOWEST_PLAUSIBLE_LIMIT_CELSIUS = 60;

    /** The kernel powers off at a critical trip point, so the limit lies this many degrees before it. */
    private static final double SHUTDOWN_MARGIN_CELSIUS = 3;

    /** One sensor's temperature, with the limit that is stated for it. */
    private record Spot(String label, double celsius, Optional<Double> limit) {
        Spot withDefaultLimit(double fallback) {
            return new Spot(label, celsius, Optional.of(limit.orElse(fallback)));
        }

        double overLimit() {
            return celsius - limit.orElse(DEFAULT_LIMIT_CELSIUS);
        }
    }

    private CpuTemperature() {}

    static void report(KernelFolder root, Readings readings) {
        List<Spot> spots = new ArrayList<>();
        double intelLimit = DEFAULT_LIMIT_CELSIUS;
        for (KernelFolder entry : root.folder("sys/class/hwmon").entries()) {
            // Old drivers keep their attributes one folder down.
            KernelFolder monitor = entry.text("name").isEmpty() ? entry.folder("device") : entry;
            String driver = monitor.text("name").toLowerCase(Locale.ROOT);
            if (PROCESSOR.test(driver)) {
                List<Spot> found = ofMonitor(monitor, driver);
                // A sensor without a limit gets the benefit of a higher one that its own chip states.
                double highest =
                        found.stream().flatMap(spot -> spot.limit().stream()).reduce(DEFAULT_LIMIT_CELSIUS, Math::max);
                found.forEach(spot -> spots.add(spot.withDefaultLimit(highest)));
                intelLimit = driver.equals("coretemp") ? Math.max(intelLimit, highest) : intelLimit;
            }
        }
        for (KernelFolder zone : root.folder("sys/class/thermal").entries()) {
            String type = zone.text("type").toLowerCase(Locale.ROOT);
            if (PROCESSOR.test(type)) {
                double fallback = INTEL_ZONES.contains(type) ? intelLimit : DEFAULT_LIMIT_CELSIUS;
                celsius(zone, "temp")
                        .map(celsius -> new Spot(type, celsius, limitOfZone(zone)).withDefaultLimit(fallback))
                        .ifPresent(spots::add);
            }
        }
        spots.stream().mapToDouble(Spot::celsius).max().ifPresent(value -> readings.put(Metric.CELSIUS, value));
        spots.stream()
                .mapToDouble(Spot::overLimit)
                .max()
                .ifPresent(value -> readings.put(Metric.CELSIUS_OVER_LIMIT, value));
    }

    /**
     * AMD's Tctl is raised by up to 27 degrees to drive the fans, so it is left out where Tdie gives the real figure.
     */
    private static List<Spot> ofMonitor(KernelFolder monitor, String driver) {
        List<Spot> spots = attributes(monitor, INPUT)
                .map(input -> input.replace("_input", ""))
                .filter(sensor -> !monitor.text(sensor + "_fault").equals("1"))
                .flatMap(sensor -> celsius(monitor, sensor + "_input").stream()
                        .map(celsius -> new Spot(
                                monitor.text(sensor + "_label"), celsius, limitOfSensor(monitor, sensor, driver))))
                .toList();
        boolean hasTdie = spots.stream().anyMatch(spot -> spot.label().equalsIgnoreCase("Tdie"));
        return spots.stream()
                .filter(spot -> !(hasTdie && spot.label().equalsIgnoreCase("Tctl")))
                .toList();
    }

    /** A {@code temp*_max} that is no limit still shows that the real limit is no lower. */
    private static Optional<Double> limitOfSensor(KernelFolder monitor, String sensor, String driver) {
        return limit(monitor, sensor + "_crit")
                .or(() -> limit(monitor, sensor + "_max")
                        .filter(max -> max > DEFAULT_LIMIT_CELSIUS || !MAX_IS_NO_LIMIT.contains(driver)));
    }

    /**
     * Returns the lowest trip point at which the processor is slowed or stopped. An active one only starts a fan, and
     * the kernel ignores the passive ones of a disabled zone.
     */
    private static Optional<Double> limitOfZone(KernelFolder zone) {
        boolean enabled = !zone.text("mode").equals("disabled");
        return attributes(zone, TRIP_TYPE)
                .flatMap(type -> {
                    Stream<Double> trip = limit(zone, type.replace("_type", "_temp")).stream();
                    return switch (zone.text(type)) {
                        case "passive" -> trip.filter(_ -> enabled);
                        case "hot" -> trip;
                        case "critical" -> trip.map(celsius -> celsius - SHUTDOWN_MARGIN_CELSIUS);
                        default -> Stream.<Double>empty();
                    };
                })
                .min(Double::compare);
    }

    private static Stream<String> attributes(KernelFolder folder, Pattern name) {
        return folder.entries().stream().map(KernelFolder::name).filter(name.asMatchPredicate());
    }

    private static Optional<Double> limit(KernelFolder folder, String attribute) {
        return celsius(folder, attribute).filter(celsius -> celsius >= LOWEST_PLAUSIBLE_LIMIT_CELSIUS);
    }

    private static Optional<Double> celsius(KernelFolder folder, String attribute) {
        return folder.number(attribute)
                .map(millidegrees -> millidegrees / 1000)
                .filter(celsius -> celsius > 0 && celsius <= HOTTEST_PLAUSIBLE_CELSIUS);
    }
}
