package khora.engine.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import khora.dcc.link.ControlSettings;
import khora.dcc.link.RefreshRate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Frames against a model of a driver, on a clock of the test's own. */
class PacedDisplayTest {
    private static final long MS = 1_000_000;

    private long now;
    private long pacerStart;
    private final Driver driver = new Driver();
    private final PacedDisplay display = new PacedDisplay(driver, () -> now, this::pace);
    private final List<Frame> frames = new ArrayList<>();

    private record Frame(long elapsed, long work, long shownAt, boolean late) {}

    private final class Driver implements FrameDisplay {
        double statedHertz = 60;
        double trueHertz = 60;
        boolean blocks = true;
        long gpuNanos;
        long pollNanos;

        void runAt(double hertz) {
            statedHertz = trueHertz = hertz;
        }

        @Override
        public void poll() {
            now += pollNanos;
        }

        @Override
        public long present() {
            long start = now;
            double refresh = 1e9 / trueHertz;
            now = blocks ? Math.round((Math.floor((now + gpuNanos) / refresh) + 1) * refresh) : now;
            return now - start;
        }

        @Override
        public double refreshRate() {
            return statedHertz;
        }

        @Override
        public boolean isHidden() {
            return false;
        }
    }

    private long pace(long period) {
        long elapsed = Math.max(period, now - pacerStart);
        pacerStart += elapsed;
        now = Math.max(now, pacerStart);
        return elapsed;
    }

    /** The target of a game that asks for 60 frames a second. */
    private long target() {
        return ControlSettings.of(new RefreshRate(driver.statedHertz).framesPerSecond(60))
                .frameNanos();
    }

    private void play(int count, IntToDoubleFunction workMs) {
        frames.clear();
        for (int i = 0; i < count; i++) {
            long elapsed = display.awaitNextFrame(target());
            long start = now;
            long waited = display.poll();
            now += Math.round(workMs.applyAsDouble(i) * MS);
            waited += display.present(target());
            frames.add(new Frame(elapsed, now - start - waited, now, display.wasLate()));
        }
    }

    private void settleAndPlay(int count, IntToDoubleFunction workMs) {
        play(10, _ -> 1);
        play(count, workMs);
    }

    private double fps() {
        return (frames.size() - 1)
                * 1e9
                / (frames.getLast().shownAt() - frames.getFirst().shownAt());
    }

    @ParameterizedTest
    @CsvSource({"50,50", "60,60", "75,75", "90,90", "120,60", "144,72", "165,82.5", "240,60", "360,60"})
    void anyWorkThatFitsIsShownEvenly(double hertz, double expectedFps) {
        driver.runAt(hertz);
        Random random = new Random(1);
        settleAndPlay(1000, _ -> random.nextDouble(0.05, 0.97) * 1e3 / expectedFps);

        for (int i = 1; i < frames.size(); i++) {
            assertThat((double) (frames.get(i).shownAt() - frames.get(i - 1).shownAt()))
                    .isCloseTo(1e9 / expectedFps, within(2.0));
        }
        assertThat(frames).noneMatch(Frame::late).allMatch(frame -> frame.elapsed() == target());
    }

    @ParameterizedTest
    @ValueSource(doubles = {75, 90, 144, 165})
    void fourteenMillisecondsOfWorkAreLateOnAFastDisplay(double hertz) {
        driver.runAt(hertz);
        settleAndPlay(100, _ -> 14);

        assertThat(frames).allMatch(Frame::late).allMatch(frame -> frame.work() == 14 * MS);
    }

    @Test
    void aFrameThatTheGpuDelaysIsLateThoughItsWorkFits() {
        driver.gpuNanos = 10 * MS;
        settleAndPlay(100, _ -> 8);

        assertThat(frames).allMatch(Frame::late).allMatch(frame -> frame.work() == 8 * MS);
    }

    @Test
    void oneSlowFrameIsTheOnlyLateOne() {
        driver.runAt(144);
        settleAndPlay(100, i -> i == 50 ? 40 : 13);

        assertThat(frames).filteredOn(Frame::late).containsExactly(frames.get(50));
    }

    @ParameterizedTest
    @CsvSource({"60,59.94", "59,59.94", "60,60.3", "119,119.88", "144,143.86", "165,165.4"})
    void aRoundedRateCausesNoLateFrameAndNoDriftOfTheGamesTime(double stated, double real) {
        driver.statedHertz = stated;
        driver.trueHertz = real;
        settleAndPlay(5000, _ -> 0.95 * target() / MS);

        assertThat(frames).noneMatch(Frame::late);
        assertThat(frames.stream().skip(1).mapToLong(Frame::elapsed).sum())
                .isCloseTo(frames.getLast().shownAt() - frames.getFirst().shownAt(), within(2 * target()));
    }

    @ParameterizedTest
    @CsvSource({"60,60", "144,72"})
    void aDriverThatIgnoresVsyncIsStillHeldToTheTarget(double hertz, double expectedFps) {
        driver.runAt(hertz);
        driver.blocks = false;
        settleAndPlay(1000, i -> i % 2 == 0 ? 1 : 13);

        assertThat(fps()).isCloseTo(expectedFps, within(1.0));
        assertThat(frames).noneMatch(Frame::late);
    }

    @Test
    void aMoveToAnotherMonitorIsFollowed() {
        settleAndPlay(100, _ -> 10);
        driver.runAt(165);
        play(10, _ -> 11.5);
        play(100, _ -> 11.5);

        assertThat(fps()).isCloseTo(82.5, within(0.01));
        assertThat(frames).noneMatch(Frame::late);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 60})
    void aDragIsNeitherWorkNorLatenessNorTimeToCatchUp(double statedHertz) {
        driver.statedHertz = statedHertz;
        driver.blocks = statedHertz > 0;
        settleAndPlay(10, _ -> 5);
        driver.pollNanos = 3012 * MS;
        play(1, _ -> 5);
        assertThat(frames).noneMatch(Frame::late).allMatch(frame -> frame.work() == 5 * MS);

        driver.pollNanos = 0;
        play(5, _ -> 5);
        assertThat(frames).allMatch(frame -> frame.elapsed() <= 2 * target());
    }

    @ParameterizedTest
    @ValueSource(doubles = {-60, 1, 1e9, Double.NaN, Double.POSITIVE_INFINITY})
    void aNonsenseRateIsUnknown(double hertz) {
        driver.statedHertz = hertz;
        display.poll();

        assertThat(display.refreshRate()).isEqualTo(RefreshRate.NONE);
    }
}
