package khora.dcc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.List;
import khora.api.agent.Strategy;
import khora.api.control.Advice;
import khora.api.control.AgentMode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContinuousStrategyTest {
    @AutoClose
    final ControlFixture fixture = new ControlFixture();

    private static Strategy particles() {
        return Strategy.range("particles", 0, 2000, count -> count / 100, count -> Math.sqrt(count / 2000));
    }

    @Test
    void theLevelFillsTheFrameAndFollowsTheLoadWithoutASwitch() {
        ControlFixture.FakeAgent agent = fixture.add("effects", List.of(particles()));
        fixture.play(3);
        assertThat(agent.grant.level()).isBetween(1300.0, 1466.0);

        fixture.hostMs = () -> 10;
        fixture.play(3);
        assertThat(agent.grant.level()).isBetween(500.0, 666.0);
        assertThat(agent.history).containsExactly("particles");
    }

    @Test
    void aLevelNeverMovesByLessThanItsDeadBand() {
        ControlFixture.FakeAgent agent =
                fixture.add("effects", List.of(particles().withDeadBand(300)));
        fixture.hostMs = () -> 2 + fixture.seconds / 2;
        fixture.play(20);

        assertThat(agent.levels).hasSizeGreaterThan(3);
        for (int i = 1; i < agent.levels.size(); i++) {
            assertThat(Math.abs(agent.levels.get(i) - agent.levels.get(i - 1))).isGreaterThanOrEqualTo(300);
        }
    }

    @Test
    void aLevelGivesWayToADiscreteStrategyThatIsWorthMore() {
        ControlFixture.FakeAgent effects = fixture.add("effects", List.of(particles()));
        ControlFixture.FakeAgent render = fixture.add("render", ControlFixture.lowMidHigh(1, 4, 8));
        fixture.play(3);

        assertThat(render.strategy()).isEqualTo("high");
        assertThat(effects.grant.level()).isBetween(500.0, 666.0);
        assertThat(fixture.missed).isZero();
    }

    @Test
    void aCurveThatIsSteeperThanQuotedSettles() {
        ControlFixture.FakeAgent agent = fixture.add("effects", List.of(particles()));
        agent.cost = quote -> Math.pow(quote.level() / 200, 2);
        fixture.play(30);
        int moves = agent.levels.size();
        int missed = fixture.missed;
        fixture.play(30);

        assertThat(agent.grant.level()).isBetween(600.0, 766.0);
        assertThat(agent.levels.size() - moves).isLessThanOrEqualTo(4);
        assertThat(fixture.missed - missed).isLessThan(10);
    }

    @ParameterizedTest
    @CsvSource({"0, 0.25", "0.1, 1"})
    void theFixedCostOfACheapStrategyDoesNotPriceTheOthersOut(double quoted, double real) {
        ControlFixture.FakeAgent agent = fixture.add(
                "effects",
                List.of(
                        Strategy.of("off", quoted, 0),
                        Strategy.range("on", 5, 12, level -> level, level -> level / 12)));
        agent.cost = quote -> quote.isContinuous() ? quote.millis() : real;
        fixture.play(3);

        assertThat(agent.grant.level()).isEqualTo(12);
    }

    @Test
    void aStableAgentStartsAtTheTopAndItsLevelOnlyFalls() {
        fixture.core.hints().setMode("effects", AgentMode.STABLE);
        ControlFixture.FakeAgent agent = fixture.add("effects", List.of(particles()));
        fixture.hostMs = () -> fixture.seconds < 2 ? 10 : 2;
        fixture.play(5);

        assertThat(agent.levels).startsWith(2000.0).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(agent.grant.level()).isLessThan(666);
    }

    @Test
    void aDozenRangesShareTheFrameEvenly() {
        for (int i = 0; i < 12; i++) {
            fixture.add("agent" + i, List.of(Strategy.range("r", 0, 3, level -> level, level -> Math.sqrt(level / 3))));
        }
        fixture.play(1);

        assertThat(fixture.agents)
                .allSatisfy(agent -> assertThat(agent.grant.level()).isBetween(0.85, 1.4));
    }

    @Test
    void anAmortisedAgentIsPricedByItsWholeWorkAndGivenWhatTheOthersLeave() {
        fixture.core.hints().setMode("crowd", new AgentMode.Manual("high"));
        ControlFixture.FakeAgent crowd = fixture.add("crowd", ControlFixture.lowMidHigh(1, 2, 4));
        crowd.amortised = true;
        crowd.cost = _ -> 40;
        fixture.play(2);
        assertThat(fixture.core.snapshot().agents().getFirst().measuredMs()).isCloseTo(40, within(0.01));
        assertThat(crowd.grant.millis()).isCloseTo(ControlFixture.FRAME_MS - 2, within(0.01));

        fixture.advise(_ -> Advice.because("hot").capMultiplier(0.5));
        fixture.play(0.2);
        assertThat(crowd.grant.millis()).isCloseTo(ControlFixture.FRAME_MS / 2 - 2, within(0.01));
    }
}
