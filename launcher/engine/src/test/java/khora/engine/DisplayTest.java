package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DisplayTest extends EngineFixture {
    private double hertz;
    private long pollNanos;
    private long presentNanos;

    private final Display display = new HeadlessDisplay() {
        @Override
        public void poll(InputSink sink) {
            block(pollNanos);
        }

        @Override
        public long present() {
            return block(presentNanos);
        }

        @Override
        public double refreshRate() {
            return hertz;
        }
    };

    private static long block(long nanos) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < nanos) {
            LockSupport.parkNanos(1_000_000);
        }
        return System.nanoTime() - start;
    }

    @Test
    void theTargetFollowsTheRefreshRate() {
        engine = builder().display(display).start();

        hertz = 144;
        JsonNode change = await("target.changed", 1);
        assertThat(change.get("to").asDouble()).isEqualTo(13.889);
        assertThat(change.get("reason").asString()).isEqualTo("the display refreshes at 144 Hz");

        hertz = 0;
        assertThat(await("target.changed", 2).get("to").asDouble()).isEqualTo(16.667);
    }

    @Test
    void aFrameThatIsShownLateIsMissed() {
        hertz = 60;
        presentNanos = 33_000_000;
        engine = builder().display(display).start();

        IntStream.range(0, 5).forEach(_ -> engine.step());

        assertThat(report().get("missedFrames").asInt()).isEqualTo(5);
    }

    @Test
    void theWatchdogBlamesNobodyWhileTheDisplayKeepsTheFrame() throws Exception {
        configure("engine.watchdog_seconds = 0.2");
        engine = builder().display(display).start();
        engine.step();
        pollNanos = presentNanos = 400_000_000;
        engine.step();
        engine.close();

        assertThat(events("alert"))
                .noneMatch(alert -> alert.get("reason").asString().contains("frame 1 "));
    }
}
