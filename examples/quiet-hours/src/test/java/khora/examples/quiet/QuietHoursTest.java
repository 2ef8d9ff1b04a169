package khora.examples.quiet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import khora.api.settings.Settings;
import khora.dcc.simulator.Outcome;
import khora.dcc.simulator.Scenario;
import khora.dcc.simulator.Simulator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuietHoursTest {
    @ParameterizedTest
    @CsvSource({"23, 22, 7, 33", "3, 22, 7, 33", "12, 22, 7, 17", "13, 12, 14, 33", "23, 12, 14, 17"})
    void theRateIsCappedBetweenTheHours(double hour, double from, double until, long targetMs) {
        Outcome outcome = Simulator.of(Scenario.parse("seconds = 1"))
                .heuristic("quiet", new QuietHours(), Settings.of(Map.of("from", from, "until", until)))
                .reading(0, HourSensor.HOUR, hour)
                .run();

        assertThat(Math.round(outcome.frames().getLast().targetMs())).isEqualTo(targetMs);
    }
}
