package khora.dcc.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import khora.api.control.Advice;
import khora.api.control.AgentMode;
import khora.api.control.Metric;
import khora.api.settings.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each key of a scripted scenario does to a frame. Frames last 10 ms. */
class ScriptedCostsTest {
    private static final String TWO_STRATEGIES = """
            [[agents]]
            name = "a"
            mode = { manual = "low" }
            [[agents.strategies]]
            name = "low"
            quote_ms = 1
            quality = 0.5
            [[agents.strategies]]
            name = "high"
            quote_ms = 2
            quality = 1
            """;

    @TempDir
    Path folder;

    private static Simulator simulator(double seconds, String rest) {
        return Simulator.of(Scenario.parse("fps = 100\nseconds = " + seconds + "\n" + rest));
    }

    private static String agent(String name, double quoteMs, String keys) {
        return "[[agents]]\nname = \"%s\"\nstrategies = [{ name = \"only\", quote_ms = %s, quality = 1 }]\n%s\n"
                .formatted(name, quoteMs, keys);
    }

    private static Outcome.Frame at(Outcome outcome, double seconds) {
        return outcome.between(seconds, seconds + 1).frames().getFirst();
    }

    /** Returns the work of the frames on the high strategy, which is pinned in the second and the fourth second. */
    private static List<Double> workOnHigh(String keys) {
        Simulator simulator = simulator(4, TWO_STRATEGIES + keys);
        for (int second = 1; second < 4; second++) {
            AgentMode mode = new AgentMode.Manual(second == 2 ? "low" : "high");
            simulator.at(second, control -> control.setMode("a", mode));
        }
        return simulator.run().frames().stream()
                .filter(frame -> frame.strategies().containsValue("high"))
                .map(Outcome.Frame::workMs)
                .toList();
    }

    private static List<Double> readings(Simulator simulator, Metric metric) {
        List<Double> seen = new ArrayList<>();
        simulator
                .heuristic(
                        "spy",
                        telemetry -> {
                            telemetry.reading(metric).ifPresent(seen::add);
                            return Advice.NONE;
                        },
                        Settings.DEFAULTS)
                .run();
        return seen;
    }

    @Test
    void aSwitchCostsItsFirstFrameEveryTime() {
        assertThat(workOnHigh("switch_ms = 3\napply_ms = 1"))
                .containsOnly(2.0, 6.0)
                .startsWith(6.0)
                .filteredOn(work -> work == 6)
                .hasSize(2);
    }

    @Test
    void codeIsColdOnlyOnce() {
        List<Double> work = workOnHigh("cold_ms = [[0, 4], [2, 0]]");

        assertThat(work).startsWith(6.0, 4.0);
        assertThat(work.subList(2, work.size())).hasSizeGreaterThan(150).containsOnly(2.0);
    }

    @Test
    void aStrategyHasABiasOfItsOwn() {
        assertThat(workOnHigh("bias = 1.5")).containsOnly(3.0);
    }

    @Test
    void theGpusTimeMakesAFrameLateAndIsNotWork() throws IOException {
        assertThat(simulator(0.01, "host_ms = 1\ngpu_share = 1.2\n" + agent("a", 4, ""))
                        .run()
                        .missedShare())
                .isZero();
        Outcome late = simulator(0.01, "host_ms = 1\ngpu_share = 1.3\n" + agent("a", 4, ""))
                .run();
        late.writeCsv(folder.resolve("out.csv"));

        assertThat(late.missedShare()).isOne();
        assertThat(Files.readAllLines(folder.resolve("out.csv")))
                .containsExactly("frame,t_s,target_ms,work_ms,multiplier,a,ms:a", "0,0,10,5,1,only,4");
    }

    @Test
    void agentsThatOverlapTakeTheLongerOfTheirTimes() {
        String agents = agent("a", 4, "") + agent("b", 3, "overlaps = [\"a\"]") + agent("c", 1, "");

        assertThat(at(simulator(1, "workers = 2\n" + agents).run(), 0).workMs()).isEqualTo(5);
        assertThat(at(simulator(1, agents).run(), 0).workMs()).isEqualTo(8);
    }

    @Test
    void theFrameAfterALateOneRunsMoreSteps() {
        Outcome outcome = simulator(
                        1,
                        "steps_per_second = 100\nhost_ms = 2\nhost_step_share = 0.5\nevents = [{ at = 0, hitch_ms = 26 }]\n"
                                + agent("a", 2, "step_share = 1"))
                .run();

        assertThat(outcome.frames()).extracting(Outcome.Frame::workMs).startsWith(30.0, 1 + 3 * (1 + 2.0), 4.0);
    }

    @Test
    void anOptionalAgentIsSkippedInAFrameThatIsLateAlready() {
        Outcome outcome = simulator(1, "events = [{ at = 0, hitch_ms = 11 }]\n" + agent("a", 2, "optional = true"))
                .run();

        assertThat(outcome.frames())
                .extracting(frame -> List.of(frame.workMs(), frame.quality()))
                .startsWith(List.of(11.0, 0.0), List.of(2.0, 1.0));
    }

    @Test
    void amortisedWorkLeavesTimeForTheRestOfTheFrame() {
        Outcome outcome = simulator(
                        2,
                        "events = [{ at = 1, hitch_ms = 5 }]\n" + agent("a", 4, "amortised_share = 1\nblocks = 8")
                                + agent("b", 2, ""))
                .run();

        // Of the 5 ms that the hitch leaves, 1.25 * 2 and 5% of the frame are reserved.
        assertThat(at(outcome, 1).workMs()).isCloseTo(5 + 2 + 2, within(1e-9));
        assertThat(at(outcome, 1).quality()).isEqualTo(0.5 + 1);
        assertThat(outcome.missedShare()).isZero();
    }

    @Test
    void amortisedWorkStopsAtItsBudget() {
        Outcome outcome = simulator(1, agent("a", 1, "bias = 4\namortised_share = 1\nblocks = 8"))
                .run();

        // The first budget is the quote and a little for noise, so the third block still begins.
        assertThat(at(outcome, 0).workMs()).isEqualTo(1.5);
        assertThat(at(outcome, 0).quality()).isEqualTo(3 / 8.0);
    }

    @Test
    void amortisedWorkAlwaysDoesOneBlock() {
        assertThat(at(
                                simulator(1, "host_ms = 20\n" + agent("a", 4, "amortised_share = 1\nblocks = 8"))
                                        .run(),
                                0)
                        .workMs())
                .isEqualTo(20.5);
    }

    @Test
    void aContinuousStrategyCostsAndScoresWhatItsCurvesSayAtItsLevel() throws IOException {
        Outcome outcome = simulator(5, """
                host_ms = 4
                [[agents]]
                name = "a"
                strategies = [{ name = "n", quote_ms = [[10, 1], [110, 11]], quality = [[10, 0], [110, 1]], dead_band = 2 }]
                """).run();
        outcome.writeCsv(folder.resolve("out.csv"));

        List<String> rows = Files.readAllLines(folder.resolve("out.csv"));
        double level =
                Double.parseDouble(rows.getLast().substring(rows.getLast().lastIndexOf(',') + 1));
        assertThat(rows.getFirst()).endsWith(",a,ms:a,level:a");
        assertThat(level).isStrictlyBetween(30.0, 61.0);
        assertThat(outcome.frames().getLast().workMs()).isCloseTo(4 + level / 10, within(1e-4));
        assertThat(outcome.frames().getLast().quality()).isCloseTo((level - 10) / 100, within(1e-4));
        assertThat(outcome.events()).extracting(Outcome.Event::type).contains("level.changed");
        assertThat(outcome.switches()).isZero();
    }

    @Test
    void theReportGivesTheFiguresBehindADecision() throws IOException {
        simulator(1, TWO_STRATEGIES.replace("{ manual = \"low\" }", "\"learning\""))
                .run()
                .writeReport(folder.resolve("report.json"));

        assertThat(folder.resolve("report.json"))
                .content()
                .contains("\"from\" : \"low\"", "\"to\" : \"high\"", "\"measuredMs\" : 1", "\"limit\" :");
    }

    @Test
    void aCurveFeedsAnyMetricTwiceASecond() {
        assertThat(
                        readings(simulator(1.2, "[readings]\n\"my.fan\" = [[0, -10], [1, 10]]"), new Metric("my.fan"))
                                .stream()
                                .distinct())
                .containsExactly(-10.0, 0.0, 10.0);
    }

    @Test
    void anEventWinsOverACurve() {
        assertThat(readings(
                                simulator(2, "events = [{ at = 1, thermal = \"warm\" }]\nreadings = { celsius = 40 }"),
                                Metric.CELSIUS)
                        .stream()
                        .distinct())
                .containsExactly(40.0, 72.0);
    }

    @Test
    void workMakesHeatInProportion() {
        List<Double> celsius = readings(
                simulator(
                        10.2, "host_ms = 5\nthermal = { idle_celsius = 40, busy_celsius = 100, time_constant_s = 10 }"),
                Metric.CELSIUS);

        assertThat(celsius.getFirst()).isEqualTo(40);
        assertThat(celsius.getLast()).isCloseTo(70 - 30 / Math.E, within(0.01));
    }

    @Test
    void heatAboveTheLimitSlowsAllWork() {
        String hot =
                "host_ms = 1\nthermal = { start_celsius = 95, limit_celsius = 90, slowdown_per_degree = 0.1, time_constant_s = 1 }\n"
                        + agent("a", 1, "");
        Outcome outcome = simulator(2, hot).run();

        assertThat(at(outcome, 0).workMs()).isEqualTo(3);
        assertThat(at(outcome, 1).workMs()).isEqualTo(2);
        assertThat(readings(simulator(2, hot), Metric.CELSIUS_OVER_LIMIT)).startsWith(5.0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cold_ms = 5                             | cold_ms must be a curve over frames that ends at 0
            dead_band = 1                           | dead_band needs a continuous strategy
            step_share = 0.6;amortised_share = 0.6  | add up to more than 1
            bias = [[2, 1], [1, 1]]                 | bias goes back to a lower level
            [thermal];busy_celsius = 20             | thermal has a busy_celsius below its idle_celsius
            [thermal];limit = 20                    | thermal.limit is not known
            [readings];fan = "fast"                 | readings.fan must be a number
            [[agents]];name = "b";overlaps = ["c"];strategies = [{ name = "s", quote_ms = 1, quality = 1 }] | overlaps must be the name of an agent, not "c"
            [[agents]];name = "b";strategies = [{ name = "s", quote_ms = [[1, 1]], quality = 1 }] | must go from a lower level to a higher one
            """)
    void aMistakeIsNamed(String keys, String message) {
        assertThatThrownBy(() -> simulator(1, TWO_STRATEGIES + keys.replace(';', '\n')))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("line ", message);
    }
}
