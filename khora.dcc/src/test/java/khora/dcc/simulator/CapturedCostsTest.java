package khora.dcc.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import khora.api.agent.Strategy;
import khora.api.control.Advice;
import khora.api.control.AgentMode;
import khora.api.control.Metric;
import khora.api.schedule.Schedule;
import khora.api.settings.Settings;
import khora.dcc.capture.Activity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a simulation makes of a capture, above all where it chooses otherwise than the real run did. */
class CapturedCostsTest {
    private final MadeUpRun run = new MadeUpRun();

    @TempDir
    Path folder;

    private Simulator simulator() throws IOException {
        return Simulator.of(Scenario.read(run.write(folder.resolve("run.toml"))));
    }

    private Outcome pinnedTo(String strategy) throws IOException {
        return simulator().mode(run.name, new AgentMode.Manual(strategy)).run();
    }

    /** Returns the agent's times, given that the host takes 1 ms. */
    private List<Double> millisOn(String strategy) throws IOException {
        return pinnedTo(strategy).frames().stream()
                .map(frame -> Math.rint(100 * (frame.workMs() - 1)) / 100)
                .toList();
    }

    private String scenario() throws IOException {
        return Files.readString(run.write(folder.resolve("run.toml")));
    }

    @Test
    void aPinnedRunGivesItsFramesAndItsMissesAgain() throws IOException {
        Random random = new Random(1);
        run.mode = new AgentMode.Manual("mid");
        for (int frame = 0; frame < 1000; frame++) {
            run.hostMs = 1 + random.nextDouble() + (random.nextInt(50) == 0 ? 40 * random.nextDouble() : 0);
            run.on("mid").add(1, (frame < 5 ? 30 : 5) + random.nextDouble() + (random.nextInt(50) == 0 ? 8 : 0));
        }

        Outcome outcome = simulator().run();

        assertThat(outcome.frames())
                .zipSatisfy(
                        run.frames,
                        (simulated, real) -> assertThat(simulated.workMs()).isCloseTo(real.workMs(), within(0.011)));
        assertThat(outcome.missedShare())
                .isGreaterThan(0.03)
                .isEqualTo(
                        run.frames.stream().filter(frame -> frame.workMs() > 10).count() / 1000.0);
        assertThat(outcome.meanQuality()).isEqualTo(0.5);
    }

    @Test
    void proportionsComeFromNeighboursInTimeAndNotFromMeans() throws IOException {
        // High costs four times what low does. The load doubles while low runs.
        run.on("high").add(200, 4).on("low").add(200, 1).add(600, 2);

        assertThat(millisOn("high"))
                .filteredOn(millis -> millis != 4)
                .hasSize(600)
                .containsOnly(8.0);
        assertThat(millisOn("low")).startsWith(1.0).endsWith(2.0);
    }

    @Test
    void aStallTakesTheSameTimeOnAnyStrategy() throws IOException {
        run.add(100, 1).add(1, 5).add(100, 1);

        // A quarter of the frame's excess passes for jitter, and is tripled.
        assertThat(millisOn("high")).containsOnly(3.0, 3 * 1.25 + 3.75);
    }

    @Test
    void jitterGrowsWithTheStrategy() throws IOException {
        run.add(100, 1).add(1, 1.1).add(1, 0.9).add(100, 1);

        assertThat(millisOn("high").subList(99, 103)).containsExactly(3.0, 3.3, 2.7, 3.0);
    }

    @Test
    void theColdFramesOfOneStrategyAreNoLoadOnAnother() throws IOException {
        run.add(100, 1).on("high").add(1, 9).add(20, 6).add(200, 3);

        assertThat(millisOn("low")).containsOnly(1.0);
        assertThat(millisOn("high"))
                .startsWith(9.0, 6.0)
                .filteredOn(millis -> millis != 3)
                .hasSize(21);
    }

    @Test
    void whatEverySwitchCostsIsNoLoad() throws IOException {
        run.add(100, 1).on("high").add(100, 3);
        for (int i = 0; i < 3; i++) {
            run.on("low").add(100, 1).hostMs = 2.5;
            run.on("high").add(1, 5).hostMs = 1;
            run.add(100, 3);
        }

        assertThat(scenario()).contains("switch_ms = 2\napply_ms = 1.5\n");
        assertThat(millisOn("low")).allMatch(millis -> millis <= 1);
    }

    @Test
    void theExtraStepsOfALateFrameAreNoLoad() throws IOException {
        run.stepsPerSecond = 100;
        run.stepShare = 1;
        run.add(100, 1).on("high").add(100, 3).steps = 3;
        run.add(50, 9).steps = 1;
        run.add(50, 3);

        assertThat(millisOn("low")).containsOnly(1.0);
    }

    @Test
    void amortisedWorkIsCapturedWhole() throws IOException {
        run.amortisedShare = 1;
        run.shareDone = 0.25;
        run.add(200, 1);

        assertThat(scenario()).contains("bias = 4\namortised_share = 1\n");
        assertThat(pinnedTo("low").frames())
                .allSatisfy(
                        frame -> assertThat(frame.workMs() - 1).isCloseTo(4 * frame.quality() / 0.25, within(0.01)));
    }

    @Test
    void theLevelsOfAContinuousStrategyAreMeasuredApart() throws IOException {
        run.strategies = List.of(
                Strategy.range("n", 1, 5, level -> level, level -> level / 5).withDeadBand(0.5));
        run.on("n").level = 1;
        run.add(200, 2).level = 5;
        run.add(200, 6);

        assertThat(scenario())
                .contains("quote_ms = [[1, 1], [5, 5]]", "dead_band = 0.5", "bias = [[1, 2], ", "[5, 1.2]]");
    }

    @Test
    void aStrategyThatNeverRanIsMarkedAndItsUseIsRemarkedOn() throws IOException {
        run.add(100, 1.5);

        assertThat(scenario()).contains("name = \"high\"\nquote_ms = 3\nquality = 1\nbias = 1.5\nestimated = true");
        assertThat(pinnedTo("high").remarks())
                .containsExactly("100 of 100 frames ran a strategy whose cost the capture only estimates: high of a.");
        assertThat(pinnedTo("low").remarks()).isEmpty();
    }

    @Test
    void anAgentThatWasIdleThroughoutRestsOnNoEstimate() throws IOException {
        run.activity = Activity.IDLE;
        run.add(100, 0);

        assertThat(pinnedTo("high").remarks()).isEmpty();
    }

    @Test
    void aStrategyThatCostsNextToNothingSaysNothingAboutTheOthers() throws IOException {
        run.strategies = List.of(Strategy.of("low", 0.001, 0), Strategy.of("high", 3, 1));
        run.add(100, 0.02).add(100, 0.04);

        assertThat(millisOn("high")).allMatch(millis -> millis >= 3 && millis < 3.05);
    }

    @Test
    void aStrategyThatOnlyRanAsTheEngineStartedIsEstimatedFromTheOthers() throws IOException {
        run.add(20, 8).on("high").add(300, 3);

        assertThat(millisOn("low").subList(100, 300)).containsOnly(1.0);
    }

    @Test
    void aStrategyThatIsAddedToACaptureLeavesItsDataAsItWas() throws IOException {
        run.on("high").add(200, 3);
        String added = "[[agents.strategies]]\nname = \"new\"\nquote_ms = 0.5\nquality = 0.1\n\n[[agents.strategies]]";
        Path edited = Files.writeString(
                folder.resolve("edited.toml"), scenario().replaceFirst("\\[\\[agents.strategies]]", added));

        assertThat(Stream.of("new", "high")
                        .map(name -> Simulator.of(Scenario.read(edited))
                                .mode(run.name, new AgentMode.Manual(name))
                                .run()
                                .frames()
                                .getLast()
                                .workMs()))
                .containsExactly(1.5, 4.0);
    }

    @Test
    void aStrategyThatTheDataCountsCannotBeRenamed() throws IOException {
        run.add(10, 1);
        Path edited = Files.writeString(
                folder.resolve("edited.toml"), scenario().replace("name = \"mid\"", "name = \"medium\""));

        assertThatThrownBy(() -> Scenario.read(edited))
                .hasMessageContaining("names mid, which is not among the strategies");
    }

    @Test
    void quotesFollowTheRun() throws IOException {
        run.add(100, 1).quoteScale = 2;
        run.add(100, 2);
        List<Double> quoted = new ArrayList<>();

        simulator()
                .heuristic(
                        "spy",
                        telemetry -> {
                            telemetry
                                    .agents()
                                    .values()
                                    .forEach(agent ->
                                            quoted.add(agent.quotes().getLast().millis()));
                            return Advice.NONE;
                        },
                        Settings.DEFAULTS)
                .run();

        assertThat(quoted.stream().distinct()).containsExactly(3.0, 6.0);
    }

    @Test
    void anAgentJoinsAndLeavesWhenItDid() throws IOException {
        run.activity = Activity.ABSENT;
        run.add(10, 0).activity = Activity.RAN;
        run.add(20, 1).activity = Activity.ABSENT;
        run.add(10, 0);

        Outcome outcome = pinnedTo("low");

        assertThat(outcome.frames())
                .extracting(frame -> frame.strategies().size())
                .startsWith(0)
                .endsWith(0)
                .filteredOn(size -> size == 1)
                .hasSize(20);
        assertThat(outcome.meanQuality()).isEqualTo(0.25 / 2);
    }

    @Test
    void aCaptureThatBeganLateStartsOnTheStrategyOfThatMoment() throws IOException {
        run.on("high").add(100, 3);

        assertThat(simulator().run().meanQuality()).isEqualTo(1);
    }

    @Test
    void theModeAndTheFrameRateChangeWhenTheyDid() throws IOException {
        run.mode = new AgentMode.Manual("low");
        run.add(100, 1).mode = new AgentMode.Manual("mid");
        run.fps = 50;
        run.on("mid").add(100, 2);

        Outcome outcome = simulator().run();

        assertThat(outcome.between(0, 1).frames())
                .allMatch(frame -> frame.targetMs() == 10 && frame.strategies().containsValue("low"));
        assertThat(outcome.between(1.1, 3).frames())
                .isNotEmpty()
                .allMatch(frame -> frame.targetMs() == 20 && frame.strategies().containsValue("mid"));
    }

    @Test
    void heuristicsSeeWhatTheySawInTheRun() throws IOException {
        run.add(50, 1).readings = Map.of("=fan, \"1\"", -3.5);
        run.loading = true;
        run.gameMode = "=menu";
        run.add(50, 1).readings = Map.of();
        run.add(50, 1);
        List<String> seen = new ArrayList<>();

        simulator()
                .heuristic(
                        "spy",
                        telemetry -> {
                            seen.add(
                                    telemetry.reading(new Metric("=fan, \"1\"")).orElse(0) + " " + telemetry.isLoading()
                                            + " " + telemetry.mode() + " " + telemetry.entityCount());
                            return Advice.NONE;
                        },
                        Settings.DEFAULTS)
                .run();

        assertThat(seen)
                .containsSubsequence(
                        "0.0 false " + Schedule.DEFAULT_MODE + " 500", "-3.5 true =menu 500", "0.0 true =menu 500");
    }

    @Test
    void aFrameThatWasShownLateIsMissed() throws IOException {
        run.add(99, 1).late = true;
        run.add(1, 1);

        assertThat(pinnedTo("low").missedShare()).isEqualTo(0.01);
    }

    @Test
    void scriptedLoadAddsToACapture() throws IOException {
        Path file = run.add(100, 1).write(folder.resolve("run.toml"));
        Files.writeString(file, "host_ms = 2\n" + Files.readString(file).replace("priority = 1", "load = 3"));

        assertThat(Simulator.of(Scenario.read(file)).run().frames().getFirst().workMs())
                .isCloseTo(1 + 2 + 3, within(1e-9));
    }

    @Test
    void aRunWithoutFramesGivesAValidScenario() throws IOException {
        assertThat(simulator().run().frames()).hasSize(1);
    }

    @Test
    void aRunThatIsTooLongIsCutToWhatAScenarioCanHold() throws IOException {
        run.fps = 1000;
        run.hostMs = 99_999;
        run.add(20, 1);

        assertThat(scenario()).contains("frames = 9\n");
        assertThat(pinnedTo("low").frames()).hasSize(9);
    }
}
