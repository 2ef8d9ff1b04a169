package khora.examples.competitive;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import khora.api.control.Advice;
import khora.api.control.Metric;
import khora.api.settings.Settings;
import khora.dcc.simulator.Comparison;
import khora.dcc.simulator.Outcome;
import khora.dcc.simulator.Scenario;
import khora.dcc.simulator.Simulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompetitiveTest {
    /** Only one agent fits on more than its first strategy, and without advice that is the sparks. */
    private static final Scenario SCENARIO = Scenario.parse("""
            seconds = 5
            host_ms = 7

            [[agents]]
            name = "render"
            strategies = [{ name = "low", quote_ms = 1, quality = 0.5 }, { name = "high", quote_ms = 6, quality = 1 }]

            [[agents]]
            name = "sparks"
            priority = 2
            strategies = [{ name = "low", quote_ms = 1, quality = 0.5 }, { name = "high", quote_ms = 6, quality = 1 }]
            """);

    private static Simulator onLowBattery() {
        return Simulator.of(SCENARIO)
                .heuristic("battery", _ -> Advice.because("low").relaxTarget(2), Settings.DEFAULTS);
    }

    private static Simulator competitive(Map<String, ?> settings) {
        return onLowBattery().heuristic("competitive", new Competitive(), Settings.of(settings));
    }

    @Test
    void itOverrulesTheBatteryAtThePriceOfMoreWork() {
        Comparison comparison =
                Comparison.of(onLowBattery().run(), competitive(Map.of()).run());

        assertThat(comparison.better()).contains("framesPerSecond");
        assertThat(comparison.worse()).contains("workMsPerSecond");
    }

    @ParameterizedTest
    @CsvSource({"1, 0, low, high", "4, 0, high, low", "1, 0.5, high, low"})
    void eitherThePriorityOrTheBoundGivesTheTimeToTheFavouredAgent(
            double factor, double share, String render, String sparks) {
        Outcome outcome = competitive(Map.of("priority_factor", factor, "frame_share", share))
                .run();

        assertThat(outcome.frames().getLast().strategies()).isEqualTo(Map.of("render", render, "sparks", sparks));
    }

    @ParameterizedTest
    @CsvSource({
        "celsius, 101, 33",
        "celsius, 70, 17",
        "celsiusOverLimit, 0, 33",
        "thermalThrottling, 1, 33",
        "windowHidden, 1, 33"
    })
    void itStepsAsideForHeatAndAHiddenWindow(String metric, double value, long targetMs) {
        Outcome outcome =
                competitive(Map.of()).reading(1, new Metric(metric), value).run();

        assertThat(Math.round(outcome.frames().getLast().targetMs())).isEqualTo(targetMs);
    }
}
