package khora.cli.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import khora.api.settings.Settings;
import khora.dcc.simulator.Outcome;
import khora.dcc.simulator.Scenario;
import khora.dcc.simulator.Simulator;
import khora.plugins.thermal.Thermal;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The DCC with the stock heuristics, held to its targets. */
class ScenariosTest {
    private static final Path SCENARIOS = Path.of("../../examples/scenarios");

    /** Raise it with -Dkhora.scenarios to judge a change to the controller on more. */
    private static final int RANDOM_PER_KIND = Integer.getInteger("khora.scenarios", 6);

    private static Scenario read(String name) {
        return Scenario.read(SCENARIOS.resolve(name + ".toml"));
    }

    private static Outcome run(String name) {
        return StockHeuristics.simulator(read(name)).run();
    }

    private static void assertOnTarget(Outcome outcome, String name) {
        assertThat(outcome.missedShare()).as("missed in %s", name).isLessThanOrEqualTo(0.01);
        assertThat(outcome.qualityVsOracle()).as("quality in %s", name).isGreaterThanOrEqualTo(0.98);
        assertThat(outcome.switchesPerMinute()).as("switches in %s", name).isLessThanOrEqualTo(30);
    }

    @ParameterizedTest
    @CsvSource({"ramp, 31", "slowdown, 61", "firefight, 22", "hitches, 1", "straddle, 1"})
    void holdsTheRateAtTheOraclesQualityAndThenSitsStill(String name, double settledAt) {
        Outcome outcome = run(name);

        assertOnTarget(outcome, name);
        assertThat(outcome.between(settledAt, 1000).switches()).isZero();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "FLURRIES")
    @Tag("slow")
    void doesAsWellOnScenariosThatItHasNotSeen(RandomScenario kind) {
        for (int seed = 100; seed < 100 + RANDOM_PER_KIND; seed++) {
            assertOnTarget(
                    StockHeuristics.simulator(Scenario.parse(kind.toml(seed))).run(), kind + " " + seed);
        }
    }

    /** The oracle follows each burst within a frame, so it is no measure of the quality here. */
    @Test
    @Tag("slow")
    void shortBurstsEveryFewSecondsMissUnderOneFrameInAHundred() {
        for (int seed = 100; seed < 100 + RANDOM_PER_KIND; seed++) {
            Outcome outcome = StockHeuristics.simulator(Scenario.parse(RandomScenario.FLURRIES.toml(seed)))
                    .run();

            assertThat(outcome.missedShare()).as("missed with seed %d", seed).isLessThan(0.01);
            assertThat(outcome.switchesPerMinute())
                    .as("switches with seed %d", seed)
                    .isLessThanOrEqualTo(40);
        }
    }

    @Test
    @Tag("slow")
    void forecastingTheThermalLimitKeepsTheProcessorFromThrottling() {
        Scenario heat = read("heat");
        Outcome forecast = Simulator.of(heat).heuristic(new Thermal()).run();
        Outcome reactive = Simulator.of(heat)
                .heuristic("thermal", new Thermal(), Settings.of(Map.of("forecast_seconds", 0)))
                .run();

        assertThat(forecast.missedShare()).isZero();
        assertThat(forecast.switches()).isLessThan(reactive.switches() / 5);
        assertThat(forecast.meanQuality()).isGreaterThan(reactive.meanQuality());
    }

    @Test
    void onlyThePidHoldsTheRateWhenTheGpuMakesFramesLate() {
        Outcome withPid = run("gpu-bound");
        Outcome without =
                StockHeuristics.simulator(read("gpu-bound")).multiplierFloor(1).run();

        assertThat(withPid.missedShare()).isLessThan(0.01);
        assertThat(without.missedShare()).isGreaterThan(0.1);
        assertThat(withPid.frames().getLast().strategies()).containsEntry("render", "high");
    }

    @ParameterizedTest
    @CsvSource({"10, 0.45", "35, 0.45", "60, 0.15"})
    void pressureCutsTheWorkAndPasses(double start, double cut) {
        Outcome outcome = run("pressure");
        Outcome before = outcome.between(2, 10);

        assertThat(outcome.between(start + 2, start + 10).workMsPerSecond())
                .isLessThanOrEqualTo((1 - cut) * before.workMsPerSecond());
        assertThat(outcome.between(start + 15, start + 25).frames())
                .isNotEmpty()
                .allSatisfy(frame -> {
                    assertThat(frame.targetMs())
                            .isEqualTo(before.frames().getFirst().targetMs());
                    assertThat(frame.quality())
                            .isGreaterThanOrEqualTo(before.frames().getFirst().quality());
                });
    }

    @Test
    void aSpiralOverridesThePinAndGivesItBack() {
        Outcome outcome = run("spiral");

        assertThat(outcome.between(0, 10).frames())
                .allMatch(frame -> frame.strategies().get("render").equals("high"));
        assertThat(outcome.between(11, 20).frames())
                .allMatch(frame -> frame.strategies().get("render").equals("low"));
        assertThat(outcome.between(11, 20).missedShare()).isZero();
        assertThat(outcome.between(21, 40).frames())
                .allMatch(frame -> frame.strategies().get("render").equals("high"));
    }

    @Test
    void theOrderOfTheHeuristicsChangesNothing() {
        Simulator reversed = Simulator.of(read("pressure"));
        StockHeuristics.heuristics().reversed().forEach(reversed::heuristic);

        assertThat(reversed.run().events()).isEqualTo(run("pressure").events());
    }
}
