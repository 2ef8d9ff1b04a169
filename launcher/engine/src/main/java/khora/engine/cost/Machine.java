package khora.engine.cost;

import static java.util.Objects.requireNonNullElse;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Describes the machine, as far as it decides what code costs. The description names neither a host nor a user. */
public final class Machine {
    private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

    /** The line that names the processor: the first form is that of x86, and the second that of ARM. */
    private static final Pattern MODEL = Pattern.compile("(?:model name|CPU part)\\s*:\\s*(.*)");

    private Machine() {}

    /** Returns the description for a run with these options. */
    public static String describe(int workers, boolean simd, boolean checks, boolean headless) {
        return String.join(
                        ", ",
                        System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                        processor(),
                        Runtime.getRuntime().availableProcessors() + " processors",
                        gibibytes() + " GiB",
                        System.getProperty("java.vm.name") + " "
                                + Runtime.version().feature(),
                        workers + " workers",
                        simd ? "vector kernels" : "scalar kernels",
                        headless ? "headless" : "with a display")
                + (checks ? ", checked" : "");
    }

    /** Linux has a file for it, and Windows a variable. Elsewhere the other figures must tell machines apart. */
    private static String processor() {
        try (Stream<String> lines = Files.lines(CPU_INFO, StandardCharsets.ISO_8859_1)) {
            return lines.map(MODEL::matcher)
                    .filter(Matcher::matches)
                    .map(line -> line.group(1))
                    .findFirst()
                    .orElse("unknown processor");
        } catch (IOException | UncheckedIOException _) {
            return requireNonNullElse(System.getenv("PROCESSOR_IDENTIFIER"), "unknown processor");
        }
    }

    /** Rounded, because the exact figure moves with the kernel's own share. */
    private static long gibibytes() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof OperatingSystemMXBean system
                ? Math.round((double) system.getTotalMemorySize() / (1L << 30))
                : 0;
    }
}
