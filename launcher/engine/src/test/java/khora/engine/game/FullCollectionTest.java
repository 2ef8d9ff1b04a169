package khora.engine.game;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

class FullCollectionTest {
    @Test
    void itCollectsWithoutShrinkingTheHeapAndLeavesTheOptionAsItWas() {
        HotSpotDiagnosticMXBean options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        String ratio = options.getVMOption("MaxHeapFreeRatio").getValue();
        WeakReference<byte[]> garbage = new WeakReference<>(new byte[64 << 20]);
        long heap = Runtime.getRuntime().totalMemory();

        FullCollection.runKeepingHeap();

        assertThat(garbage.get()).isNull();
        assertThat(Runtime.getRuntime().totalMemory()).isGreaterThanOrEqualTo(heap);
        assertThat(options.getVMOption("MaxHeapFreeRatio").getValue()).isEqualTo(ratio);
    }
}
