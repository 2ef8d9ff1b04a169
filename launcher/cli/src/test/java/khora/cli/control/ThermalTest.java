package khora.cli.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import khora.api.control.Advice;
import khora.api.control.Metric;
import khora.api.settings.Settings;
import khora.dcc.metrics.MetricStore;
import khora.plugins.thermal.Thermal;
import org.junit.jupiter.api.Test;

class ThermalTest {
    private static final double TICK_SECONDS = 0.05;

    private final Thermal thermal = new Thermal();
    private final MetricStore store = new MetricStore();
    private Settings settings = Settings.DEFAULTS;
    private int ticks;

    /** Holds readings for a while, and returns the relaxation that was advised at each tick. */
    private List<Double> hold(double seconds, Map<Metric, Double> readings) {
        List<Double> advised = new ArrayList<>();
        for (long i = Math.round(seconds / TICK_SECONDS); i > 0; i--) {
            store.beginTick(++ticks * TICK_SECONDS, 10, 10, readings);
            Advice advice = thermal.advise(store.seenWith(settings));
            advised.add(advice.relaxation());
        }
        return advised;
    }

    private List<Double> hold(double seconds, double celsius, double limit) {
        return hold(seconds, Map.of(Metric.CELSIUS, celsius, Metric.CELSIUS_OVER_LIMIT, celsius - limit));
    }

    @Test
    void theMachinesLimitHalvesTheRateAndTenDegreesMoreThirdIt() {
        assertThat(hold(30, 104, 105)).containsOnly(1.0);
        assertThat(hold(1.5, 105, 105)).endsWith(2.0);
        assertThat(hold(1.5, 115, 105)).endsWith(3.0);
        assertThat(hold(0.05, 99, 105)).containsOnly(1.0);
    }

    @Test
    void withoutALimitItIsAHundredDegrees() {
        assertThat(hold(30, Map.of(Metric.CELSIUS, 99.0))).containsOnly(1.0);
        assertThat(hold(1.5, Map.of(Metric.CELSIUS, 100.0))).endsWith(2.0);
    }

    @Test
    void aUsersThresholdsReplaceTheMachinesEvenIfTheyEqualTheDefaults() {
        settings = Settings.of(Map.of("throttling_celsius", 100, "critical_celsius", 110));
        assertThat(hold(30, 99, 80)).containsOnly(1.0);
        assertThat(hold(1.5, 100, 120)).endsWith(2.0);
        assertThat(hold(1.5, 110, 120)).endsWith(3.0);
    }

    /** A spike of 0.6 seconds can be caught by two polls, and then shows for a second. */
    @Test
    void spikesChangeNothing() {
        settings = Settings.of(Map.of("throttling_celsius", 85));
        for (int spike = 0; spike < 10; spike++) {
            assertThat(hold(3, 82, 100)).containsOnly(1.0);
            assertThat(hold(1, spike % 2 == 0 ? 86 : 120, 100)).containsOnly(1.0);
        }
    }

    @Test
    void hysteresisHoldsTheLowRateOnlyForAWhile() {
        hold(2, 85, 85);
        assertThat(hold(9, 82, 85)).containsOnly(2.0);
        assertThat(hold(2, 82, 85)).endsWith(1.0);
    }

    @Test
    void aMissedPollChangesNothingAndALostSensorEndsTheAdvice() {
        hold(2, 100, 100);
        assertThat(hold(0.5, Map.of())).containsOnly(2.0);
        assertThat(hold(2, Map.of())).endsWith(1.0);
    }

    @Test
    void aProcessorThatThrottlesItselfHalvesTheRateWhateverItsTemperature() {
        assertThat(hold(1, Map.of(Metric.CELSIUS, 80.0, Metric.THERMAL_THROTTLING, 1.0)))
                .containsOnly(2.0);
        assertThat(hold(11, Map.of(Metric.CELSIUS, 80.0, Metric.THERMAL_THROTTLING, 0.0)))
                .startsWith(2.0)
                .endsWith(1.0);
    }

    /** Raises the temperature by a degree a second, and returns the last relaxation. */
    private double climb(double from, double to) {
        double relaxation = 0;
        for (double celsius = from; celsius <= to; celsius += 0.5) {
            relaxation = hold(0.5, celsius, 100).getLast();
        }
        return relaxation;
    }

    @Test
    void aSteadyRiseHalvesTheRateJustBeforeTheLimit() {
        assertThat(climb(80, 97)).isEqualTo(1);
        assertThat(climb(97.5, 99)).isEqualTo(2);
    }

    @Test
    void aNoisyPlateauNearTheLimitForecastsNothing() {
        Random noise = new Random(1);
        for (int poll = 0; poll < 1200; poll++) {
            assertThat(hold(0.5, 94 + noise.nextInt(5), 100)).containsOnly(1.0);
        }
    }
}
