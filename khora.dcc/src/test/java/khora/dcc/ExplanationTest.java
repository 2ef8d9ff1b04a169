package khora.dcc;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import khora.api.agent.Strategy;
import khora.api.control.Advice;
import khora.api.control.AgentMode;
import khora.api.spi.Decision;
import khora.dcc.link.ControlSettings;
import khora.dcc.link.ControlSnapshot;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ExplanationTest {
    @AutoClose
    final ControlFixture fixture = new ControlFixture();

    private static Decision decisionOf(ControlFixture.FakeAgent agent) {
        return requireNonNull(agent.grant.cause().decision());
    }

    @Test
    void aDowngradeCarriesItsCostsItsLimitAndWhatWasRefused() {
        ControlFixture.FakeAgent render = fixture.add("render", ControlFixture.lowMidHigh(2, 5, 10));
        fixture.play(2);
        fixture.hostMs = () -> 9;
        fixture.play(0.2);

        assertThat(decisionOf(render))
                .usingRecursiveComparison()
                .withComparatorForType((a, b) -> a.equals(b) || Math.abs(a - b) < 0.01 ? 0 : 1, Double.class)
                .isEqualTo(new Decision(
                        Double.NaN,
                        10,
                        5,
                        19,
                        14,
                        16.667,
                        Decision.Limit.TIME,
                        new Decision.Refused("render", "high", Double.NaN, 19)));
    }

    @Test
    void theLimitOfALevelIsWhatRuledOutTheNextOne() {
        ControlFixture.FakeAgent effects = fixture.add(
                "effects",
                List.of(Strategy.range("r", 1, 33, level -> level, level -> level / 33)
                        .withDeadBand(1)));
        fixture.hostMs = () -> fixture.seconds % 2 > 1.9 ? 7 : 2;
        fixture.play(12);

        assertThat(decisionOf(effects).level()).isEqualTo(effects.grant.level()).isLessThan(11);
        assertThat(decisionOf(effects).limit()).isEqualTo(Decision.Limit.NOISE);
        assertThat(requireNonNull(decisionOf(effects).refused()).level()).isEqualTo(effects.grant.level() + 1);
    }

    @Test
    void anAgentThatGoesUpInADowngradeHasItsOwnReason() {
        ControlFixture.FakeAgent render =
                fixture.add("render", List.of(Strategy.of("low", 2, 0.2), Strategy.of("high", 12, 1)));
        ControlFixture.FakeAgent physics =
                fixture.add("physics", List.of(Strategy.of("low", 1, 0.5), Strategy.of("high", 4, 1)));
        fixture.play(2);
        fixture.hostMs = () -> 6;
        fixture.play(0.2);

        assertThat(physics.history).containsExactly("low", "high");
        assertThat(physics.grant.cause().reason()).startsWith("it fits in what render gave up");
        assertThat(render.grant.cause().reason()).startsWith("the work did not fit");

        fixture.hostMs = () -> 2;
        fixture.play(3);
        assertThat(render.grant.cause().reason()).startsWith("there is room");
        assertThat(physics.grant.cause().reason()).startsWith("it makes room for render");
    }

    @Test
    void theBestOfEverythingHasNoLimit() {
        ControlFixture.FakeAgent render = fixture.add("render", ControlFixture.lowMidHigh(1, 2, 3));
        fixture.play(1);

        assertThat(decisionOf(render).limit()).isEqualTo(Decision.Limit.NONE);
        assertThat(decisionOf(render).refused()).isNull();
    }

    @Test
    void aModeIsNamedAsTheLimit() {
        fixture.core.hints().setMode("render", new AgentMode.Bounded(null, "mid"));
        ControlFixture.FakeAgent render = fixture.add("render", ControlFixture.lowMidHigh(1, 2, 3));
        fixture.play(1);

        assertThat(decisionOf(render).limit()).isEqualTo(Decision.Limit.MODE);
    }

    @Test
    void memoryIsNamedAsTheLimit() {
        fixture.core.setSettings(new ControlSettings(60, 0.3, 100, 100, Map.of(), Map.of()));
        ControlFixture.FakeAgent render = fixture.add(
                "render",
                List.of(
                        Strategy.of("low", 1, 0.2),
                        Strategy.of("mid", 1, 0.5),
                        Strategy.of("high", 1, 1).withMemory(101)));
        fixture.play(1);

        assertThat(decisionOf(render).limit()).isEqualTo(Decision.Limit.MEMORY);
    }

    @Test
    void aHeuristicThatForcesTheCheapestIsNamedAsTheLimit() {
        ControlFixture.FakeAgent render = fixture.add("render", ControlFixture.lowMidHigh(1, 2, 3));
        fixture.play(1);
        fixture.advise(_ -> Advice.because("spiral").forceCheapest());
        fixture.play(0.2);

        assertThat(decisionOf(render).limit()).isEqualTo(Decision.Limit.HEURISTIC);
    }

    @Test
    void theStateShowsHowTheHostGrowsAndWhatItWillCost() {
        for (int frame = 0; frame < 200; frame++) {
            int n = 1000 + 100 * frame;
            fixture.entities = n;
            fixture.hostMs = () -> 1 + n * (double) n * 2e-8;
            fixture.play(0.001);
        }
        ControlSnapshot.Host host = fixture.core.snapshot().host();

        assertThat(host.forecast().complexity()).isEqualTo("quadratic");
        assertThat(host.forecast().millis()).isGreaterThan(1.05 * host.measuredMs());
    }
}
