package khora.simd;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/**
 * Decides whether the Vector API is present and will be compiled by C2. Without C2 it is far slower than scalar code.
 */
final class VectorSupport {
    private static final int NARROWEST_USEFUL_BITS = 128;
    private static final int OPTIMISING_TIER = 4;

    /** The vector width to use, or 0 for scalar code. It is decided, and any fallback logged, once for all families. */
    static final int BITS = usableBits();

    /** A lazy holder, so that requesting another family does not warm up this one. */
    static final class FastestKernels {
        static final Kernels INSTANCE =
                ReadyKernels.publish(BITS == 0 ? ScalarKernels.INSTANCE : WarmUp.warmed(new VectorKernels()));

        private FastestKernels() {}
    }

    private VectorSupport() {}

    private static int usableBits() {
        boolean hasModule =
                ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
        Optional<String> fallbackReason = fallbackReason(
                hasModule, System.getProperty("java.vm.name", ""), System.getProperty("java.vm.info", ""));
        if (fallbackReason.isEmpty()) {
            int bits = new VectorKernels().vectorBits();
            if (bits >= NARROWEST_USEFUL_BITS) {
                return bits;
            }
        }
        LoggerFactory.getLogger(Kernels.class)
                .info("Using scalar kernels: {}.", fallbackReason.orElse("this processor has no vectors of 128 bits"));
        return 0;
    }

    static Optional<String> fallbackReason(boolean hasModule, String vmName, String vmInfo) {
        if (!hasModule) {
            return Optional.of("the JVM was started without --add-modules jdk.incubator.vector");
        }
        if (!vmName.contains("Server VM")
                || vmInfo.contains("interpreted")
                || vmInfo.contains("emulated-client")
                || stopsBelowTopTier()) {
            return Optional.of("the Vector API needs HotSpot's optimising compiler, which this JVM does not run");
        }
        if (isX86WithoutAvx()) {
            return Optional.of("the Vector API needs AVX on x86, which this JVM does not use");
        }
        return Optional.empty();
    }

    /** SSE has 128-bit vectors, but without AVX the compiled kernels keep allocating their vectors on the heap. */
    private static boolean isX86WithoutAvx() {
        HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        try {
            return vm.getVMOption("UseAVX").getValue().equals("0");
        } catch (IllegalArgumentException onlyX86HasTheOption) {
            return false;
        }
    }

    /** {@code java.vm.info} reveals {@code TieredStopAtLevel=1} but not 2 or 3, so this reads the option itself. */
    private static boolean stopsBelowTopTier() {
        HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        return Boolean.parseBoolean(vm.getVMOption("TieredCompilation").getValue())
                && Integer.parseInt(vm.getVMOption("TieredStopAtLevel").getValue()) < OPTIMISING_TIER;
    }
}
