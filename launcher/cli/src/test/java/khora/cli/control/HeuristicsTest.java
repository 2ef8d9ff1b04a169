package khora.cli.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import khora.api.control.Advice;
import khora.api.control.Heuristic;
import khora.api.control.Metric;
import khora.api.settings.Settings;
import khora.dcc.link.FrameSample;
import khora.dcc.link.TelemetryQueue;
import khora.dcc.metrics.MetricStore;
import khora.plugins.battery.Battery;
import khora.plugins.cpu.CpuPressure;
import khora.plugins.frametime.FrameTime;
import khora.plugins.gpu.GpuPressure;
import khora.plugins.memory.MemoryPressure;
import khora.plugins.phase.EnginePhase;
import khora.plugins.spiral.DeathSpiral;
import khora.plugins.stutter.Stutter;
import khora.plugins.trend.Trend;
import org.junit.jupiter.api.Test;

/** Each stock heuristic on its own, against the real metric store. */
class HeuristicsTest {
    private static final double TARGET_MS = 10;

    private final MetricStore store = new MetricStore();
    private final FrameSample frame = new TelemetryQueue().claim();
    private final Map<Metric, Double> readings = new HashMap<>();
    private Settings settings = Settings.DEFAULTS;
    private double seconds;

    /** Plays frames with a load by their number, asks after each, and returns the last advice. */
    private Advice play(Heuristic heuristic, int frames, IntToDoubleFunction load) {
        Advice advice = Advice.NONE;
        for (int i = 0; i < frames; i++) {
            seconds += TARGET_MS / 1e3;
            store.beginTick(seconds, TARGET_MS, TARGET_MS, readings);
            frame.workMs = load.applyAsDouble(i) * TARGET_MS;
            store.addFrame(frame);
            store.addLoad(load.applyAsDouble(i), true);
            advice = heuristic.advise(store.seenWith(settings));
        }
        return advice;
    }

    private List<Advice> sweep(Heuristic heuristic, Metric metric, double... values) {
        return DoubleStream.of(values)
                .mapToObj(value -> {
                    readings.put(metric, value);
                    return play(heuristic, 1, _ -> 0.8);
                })
                .toList();
    }

    @Test
    void noneHasAdviceWhenNothingIsKnownOrWrong() {
        Random noise = new Random(1);
        for (Heuristic heuristic : StockHeuristics.heuristics()) {
            assertThat(heuristic.advise(new MetricStore().seenWith(settings))).isSameAs(Advice.NONE);
            assertThat(play(heuristic, 700, i -> i == 650 ? 90 : noise.nextDouble(0.8, 0.95)))
                    .isSameAs(Advice.NONE);
        }
    }

    @Test
    void aLowBatteryCountsOnlyOffMains() {
        Battery battery = new Battery();
        readings.put(Metric.ON_MAINS, 0.0);

        assertThat(sweep(battery, Metric.BATTERY_PERCENT, 21, 20, 22, 7, 9, 11, 3))
                .extracting(Advice::relaxation)
                .containsExactly(1.0, 2.0, 2.0, 3.0, 3.0, 2.0, 3.0);
        assertThat(sweep(battery, Metric.ON_MAINS, 1)).containsExactly(Advice.NONE);
    }

    @Test
    void memoryPressureCapsTheMultiplierAndLastingChurnAlerts() {
        MemoryPressure memory = new MemoryPressure();
        assertThat(sweep(memory, Metric.MEMORY_PRESSURE, 0.5, 0.86, 0.95, 0.92, 0.82, 0.7))
                .extracting(advice -> Math.round(advice.multiplierCap() * 100))
                .containsExactly(100L, 90L, 60L, 60L, 90L, 100L);

        readings.put(Metric.ALLOCATED_BYTES_PER_SECOND, 500e6);
        assertThat(play(memory, 100, _ -> 0.8).isAlert()).isFalse();
        assertThat(play(memory, 300, _ -> 0.8).reason()).contains("500 MB a second");
    }

    @Test
    void aSpiralNeedsFrameAfterFrameAndEndsOnRecovery() {
        DeathSpiral spiral = new DeathSpiral();

        assertThat(play(spiral, 11, _ -> 1.5).forcesCheapest()).isFalse();
        assertThat(play(spiral, 1, _ -> 1.5).forcesCheapest()).isTrue();
        assertThat(play(spiral, 10, _ -> 0.5).forcesCheapest()).isTrue();
        assertThat(play(spiral, 30, _ -> 0.5).forcesCheapest()).isFalse();
        assertThat(play(spiral, 4, _ -> 20).forcesCheapest()).isTrue();
    }

    @Test
    void menusAndTheBackgroundRunSlower() {
        assertThat(Stream.of("playing", "menu", "background").map(mode -> {
                    frame.mode = mode;
                    return play(new EnginePhase(), 1, _ -> 0.5).relaxation();
                }))
                .containsExactly(1.0, 2.0, 6.0);
    }

    @Test
    void aHiddenWindowRunsAtTheBackgroundRateInAnyMode() {
        frame.mode = "paused";
        assertThat(sweep(new EnginePhase(), Metric.WINDOW_HIDDEN, 0, 1))
                .extracting(Advice::relaxation)
                .containsExactly(2.0, 6.0);
    }

    @Test
    void aTypicalFrameOverItsTargetAsksForNegotiation() {
        FrameTime frameTime = new FrameTime();

        assertThat(play(frameTime, 60, _ -> 1.1).asksToNegotiate()).isTrue();
        assertThat(play(frameTime, 60, _ -> 0.99).asksToNegotiate()).isTrue();
        assertThat(play(frameTime, 60, _ -> 0.9).asksToNegotiate()).isFalse();
    }

    @Test
    void stutterKeepsAReserveForAWhile() {
        Stutter stutter = new Stutter();

        assertThat(play(stutter, 120, i -> i % 15 == 0 ? 1.05 : 0.9).tightening())
                .isEqualTo(0.9);
        assertThat(play(stutter, 400, _ -> 0.8).tightening()).isEqualTo(0.9);
        assertThat(play(stutter, 200, _ -> 0.8)).isSameAs(Advice.NONE);
    }

    @Test
    void aSteadyRiseIsATrendAndAStepIsNot() {
        assertThat(play(new Trend(), 80, i -> 0.5 + i * 0.002).tightening()).isCloseTo(1 - 0.2 * 0.3, within(1e-6));
        assertThat(play(new Trend(), 80, i -> i < 65 ? 0.5 : 0.9)).isSameAs(Advice.NONE);
    }

    @Test
    void onlyLastingThrottlingIsCpuPressure() {
        CpuPressure cpu = new CpuPressure();
        readings.put(Metric.CPU_THROTTLED, 0.3);

        assertThat(play(cpu, 100, _ -> 0.5)).isSameAs(Advice.NONE);
        assertThat(play(cpu, 150, _ -> 0.5).multiplierCap()).isEqualTo(0.75);
        readings.clear();
        assertThat(play(cpu, 600, _ -> 0.5)).isSameAs(Advice.NONE);
    }

    @Test
    void anOverloadedGpuTakesTheBudgetBelowTheWorkUntilItHasRoom() {
        GpuPressure gpu = new GpuPressure();
        frame.gpuMs = 12;
        double cap = play(gpu, 30, _ -> 0.4).multiplierCap();
        assertThat(cap).isLessThan(0.4);

        frame.gpuMs = 8;
        assertThat(play(gpu, 300, _ -> 0.3).multiplierCap()).isEqualTo(cap);
        frame.gpuMs = 2;
        assertThat(play(gpu, 2500, _ -> 0.3)).isSameAs(Advice.NONE);
    }
}
