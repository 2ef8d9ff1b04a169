package khora.dcc;

import static khora.dcc.ControlFixture.lowMidHigh;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import khora.api.agent.AgentProfile;
import khora.api.agent.Strategy;
import khora.api.control.Advice;
import khora.api.control.AgentMode;
import khora.api.control.AgentStatus;
import khora.api.spi.Notice;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a heuristic can read of an agent, and ask for it. */
class AgentAdviceTest {
    private static final Advice WHY = Advice.because("a match is on");

    @AutoClose
    private final ControlFixture game = new ControlFixture();

    private List<String> alerts() {
        return game.notices.stream()
                .filter(notice -> notice.type() == Notice.Type.ALERT)
                .map(Notice::reason)
                .toList();
    }

    @Test
    void aHeuristicReadsQuotesCostsAndPriority() {
        game.add(AgentProfile.named("render").withPriority(3), lowMidHigh(1, 2, 4)).cost = quote -> 2 * quote.millis();
        List<AgentStatus> seen = new ArrayList<>();
        game.advise(telemetry -> {
            seen.addAll(telemetry.agents().values());
            return Advice.NONE;
        });
        game.play(3);

        AgentStatus render = seen.getLast();
        assertThat(render.priority()).isEqualTo(3);
        assertThat(render.quotes()).extracting(Strategy::millis).containsExactly(1.0, 2.0, 4.0);
        assertThat(render.measuredMs().orElseThrow()).isCloseTo(8, within(0.1));
        assertThat(render.expectedMs("mid")).isCloseTo(4, within(0.1));
        assertThatThrownBy(() -> render.expectedMs("ultra")).hasMessageContainingAll("ultra", "low, mid, high");
    }

    @Test
    void aMaximumHoldsAnAgentDownUntilItIsLifted() {
        ControlFixture.FakeAgent render = game.add("render", lowMidHigh(1, 2, 4));
        game.advise(telemetry -> telemetry.seconds() < 2 ? WHY.boundAgent("render", null, "mid") : Advice.NONE);
        game.play(1.9);
        assertThat(render.strategy()).isEqualTo("mid");

        game.play(2);
        assertThat(render.strategy()).isEqualTo("high");
    }

    @Test
    void aPinWinsOverABound() {
        game.core.hints().setMode("render", new AgentMode.Manual("high"));
        ControlFixture.FakeAgent render = game.add("render", lowMidHigh(1, 2, 4));
        game.advise(_ -> WHY.boundAgent("render", null, "low"));
        game.play(2);

        assertThat(render.history).containsExactly("high");
    }

    @Test
    void forcingTheCheapestOverridesAMinimumUntilItFitsAgain() {
        ControlFixture.FakeAgent render = game.add("render", lowMidHigh(1, 8, 12));
        game.hostMs = () -> game.seconds > 1 && game.seconds < 4 ? 12 : 2;
        game.advise(
                _ -> WHY.boundAgent("render", "mid", "mid"),
                telemetry -> telemetry.seconds() > 1.5 && telemetry.seconds() < 2 ? WHY.forceCheapest() : Advice.NONE);
        game.play(1.4);
        assertThat(render.strategy()).isEqualTo("mid");

        game.play(2);
        assertThat(render.strategy()).isEqualTo("low");

        game.play(4);
        assertThat(render.strategy()).isEqualTo("mid");
    }

    @Test
    void adviceForAnUnknownAgentGetsOneAlert() {
        game.add("render", lowMidHigh(1, 2, 4));
        game.advise(telemetry -> (int) telemetry.seconds() % 2 == 0
                ? WHY.boundAgent("rendre", "mid", null).scalePriority("rendre", 2)
                : Advice.NONE);
        game.play(5);

        assertThat(alerts()).singleElement().asString().contains("\"rendre\"", "The agents are render");
    }

    @Test
    void aBoundWithAnUnknownStrategyGetsOneAlert() {
        game.add("render", lowMidHigh(1, 2, 4));
        game.advise(_ -> WHY.boundAgent("render", "medium", null));
        game.play(2);

        assertThat(alerts())
                .containsExactly("its bound on render names \"medium\", and the strategies are low, mid, high");
    }

    @Test
    void adviceWithKnownNamesGetsNoAlertFromTheFirstTickOn() {
        game.add("render", lowMidHigh(1, 2, 4));
        game.advise(_ -> WHY.boundAgent("render", "mid", "high").scalePriority("render", 2));
        game.play(1);

        assertThat(alerts()).isEmpty();
    }
}
