package khora.engine.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.SplittableRandom;
import khora.engine.frame.FrameStats;
import org.junit.jupiter.api.Test;

class FrameAccumulatorTest {
    private final FrameAccumulator frames = new FrameAccumulator();
    private final FrameStats frame = new FrameStats();

    private void add(long workNanos) {
        frame.workNanos = workNanos;
        frames.add(frame, false);
    }

    @Test
    void percentilesAreWithinHalfAPercentAndTheMaximumIsExact() {
        long[] nanos =
                new SplittableRandom(1).longs(10_000, 100_000, 50_000_000).toArray();
        Arrays.stream(nanos).forEach(this::add);
        Arrays.sort(nanos);

        assertThat(frames.summary().p50Ms()).isCloseTo(nanos[4_999] / 1e6, withinPercentage(0.5));
        assertThat(frames.summary().p99Ms()).isCloseTo(nanos[9_899] / 1e6, withinPercentage(0.5));
        assertThat(frames.summary().maxMs()).isEqualTo(nanos[9_999] / 1e6);
    }

    @Test
    void aFrameBeyondTheHistogramsRangeIsStillTheMaximum() {
        add(Duration.ofHours(1).toNanos());

        assertThat(frames.summary().maxMs()).isEqualTo(3_600_000);
    }

    @Test
    void aNewStretchForgetsTheLastAndHasNoPercentileAboveItsMaximum() {
        add(90_000_000);
        frames.restart("a change");
        add(5_000_001);

        assertThat(frames.summary().firstFrame()).isEqualTo(1);
        assertThat(frames.summary().p99Ms()).isEqualTo(5.000_001);
    }

    @Test
    void addingFramesAllocatesNothing() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        add(1);
        long before = threads.getCurrentThreadAllocatedBytes();
        for (long nanos = 1; nanos < Long.MAX_VALUE / 2; nanos *= 2) {
            add(nanos);
        }
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;

        assertThat(allocated).isZero();
    }
}
