package khora.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PacerTest {
    private static final long PERIOD = 1000;

    /** Starts just short of the overflow that System.nanoTime may have. */
    private static final long START = Long.MAX_VALUE - 2500;

    private long now = START;
    private LongUnaryOperator sleep = nanos -> nanos;
    private final List<Long> sleeps = new ArrayList<>();
    private final Pacer pacer = new Pacer(() -> now, nanos -> {
        sleeps.add(nanos);
        now += sleep.applyAsLong(nanos);
    });

    private long afterWorking(long nanos) {
        now += nanos;
        return pacer.awaitNextFrame(PERIOD);
    }

    @Test
    void itSleepsOnceForWhatTheFrameLeftOver() {
        assertThat(List.of(afterWorking(0), afterWorking(300), afterWorking(900), afterWorking(1000), afterWorking(0)))
                .containsOnly(PERIOD);
        assertThat(sleeps).containsExactly(700L, 100L, 1000L);
    }

    @Test
    void oversleepingDoesNotAddUp() {
        sleep = nanos -> nanos + 80;
        afterWorking(0);
        IntStream.range(0, 100).forEach(_ -> afterWorking(200));
        assertThat(now - START).isEqualTo(100 * PERIOD + 80);
    }

    @Test
    void afterWakingEarlyItSleepsTheRest() {
        sleep = nanos -> Math.min(nanos, 400);
        afterWorking(0);
        afterWorking(0);
        assertThat(sleeps).containsExactly(1000L, 600L, 200L);
    }

    @Test
    void aLateFrameReportsItsLengthAndIsNotFollowedByABurst() {
        afterWorking(0);
        assertThat(List.of(afterWorking(5500), afterWorking(100))).containsExactly(5500L, PERIOD);
        assertThat(sleeps).containsExactly(900L);
    }

    @Test
    void anInterruptEndsTheSleepAndLeavesNoDebt() {
        afterWorking(0);
        Thread.currentThread().interrupt();
        List<Long> cutShort = List.of(afterWorking(100), afterWorking(200));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(cutShort).containsExactly(100L, 200L);
        afterWorking(100);
        assertThat(sleeps).containsExactly(900L);
    }

    /** Windows wakes a sleeper at a tick of its timer, which the JVM speeds up unless the sleep is a multiple of 10 ms. */
    @Test
    void itHoldsSixtyFramesASecondOnAModelOfWindowsTimer() {
        now = 0;
        sleep = nanos -> {
            long millis = Pacer.windowsSleepMillis(nanos);
            long tick = millis % 10 == 0 ? 15_625_000 : 1_000_000;
            return Math.ceilDiv(now + millis * 1_000_000, tick) * tick - now;
        };
        long period = 16_666_667;
        for (int frame = 0; frame < 600; frame++) {
            assertThat(pacer.awaitNextFrame(period)).isEqualTo(period);
            assertThat(now - frame * period).isBetween(0L, 2_000_000L);
            now += frame % 140 * 100_000L;
        }
    }

    @Test
    void aNegativePeriodIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> pacer.awaitNextFrame(-1));
    }
}
