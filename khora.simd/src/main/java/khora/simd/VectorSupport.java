package khora.simd;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Finds out whether the Vector API is there and will be compiled; interpreted, it is far slower than scalar code. */
final class VectorSupport {
    private static final int NARROWEST_USEFUL_BITS = 128;
    private static final int OPTIMISING_TIER = 4;

    /** The width of the vectors to use, or 0 for none. Decided and logged once for all families of kernels. */
    static final int BITS = usableBits();

    /** A class of its own, so that asking for another family does not warm this one. */
    static final class FastestKernels {
        static final Kernels INSTANCE = BITS == 0 ? ScalarKernels.INSTANCE : WarmUp.warmed(new VectorKernels());

        private FastestKernels() {}
    }

    private VectorSupport() {}

    private static int usableBits() {
        boolean hasModule =
                ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
        Optional<String> obstacle =
                obstacle(hasModule, System.getProperty("java.vm.name", ""), System.getProperty("java.vm.info", ""));
        if (obstacle.isEmpty()) {
            int bits = new VectorKernels().vectorBits();
            if (bits >= NARROWEST_USEFUL_BITS) {
                return bits;
            }
        }
        LoggerFactory.getLogger(Kernels.class)
                .info("Using scalar kernels: {}.", obstacle.orElse("this processor has no vectors of 128 bits"));
        return 0;
    }

    static Optional<String> obstacle(boolean hasModule, String vmName, String vmInfo) {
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

    /** SSE has vectors of 128 bits, but with SSE alone the compiled kernels never stop allocating. */
    private static boolean isX86WithoutAvx() {
        HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        try {
            return vm.getVMOption("UseAVX").getValue().equals("0");
        } catch (IllegalArgumentException onlyX86HasTheOption) {
            return false;
        }
    }

    /** The JVM's description gives away a stop at tier 1, but not one at tier 2 or 3. */
    private static boolean stopsBelowTopTier() {
        HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        return Boolean.parseBoolean(vm.getVMOption("TieredCompilation").getValue())
                && Integer.parseInt(vm.getVMOption("TieredStopAtLevel").getValue()) < OPTIMISING_TIER;
    }
}
