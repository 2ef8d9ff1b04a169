package khora.cli.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import khora.dcc.simulator.Outcome;
import khora.dcc.simulator.Scenario;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Captures of 50 seconds of the real swarm on two cores. In the busy one, three other processes come and go. */
@Tag("slow")
class CapturedSwarmTest {
    /** The figures are from the report of the run that was captured. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            swarm-60k, 0.0010, 1.726
            swarm-250k, 0.0030, 1.737
            swarm-60k-busy, 0.0033, 0.898
            """)
    void aSimulatedCaptureAgreesWithItsRealRun(String name, double missedShare, double quality) {
        Outcome outcome = StockHeuristics.simulator(
                        Scenario.read(Path.of("src/test/resources/captures", name + ".toml")))
                .run();

        assertThat(outcome.missedShare()).isCloseTo(missedShare, within(0.005)).isLessThan(0.01);
        assertThat(outcome.meanQuality()).isCloseTo(quality, withinPercentage(10));
    }
}
