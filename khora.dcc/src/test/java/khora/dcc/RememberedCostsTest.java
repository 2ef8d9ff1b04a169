package khora.dcc;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import khora.dcc.link.RememberedCosts;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** An agent whose best strategy costs five times its quote, in a first run and in a second. */
class RememberedCostsTest {
    private static ControlFixture.FakeAgent addRender(ControlFixture fixture, double highMs) {
        ControlFixture.FakeAgent render = fixture.add("render", ControlFixture.lowMidHigh(2, 4, 6));
        render.cost = quote -> quote.name().equals("high") ? highMs : quote.millis();
        return render;
    }

    private static RememberedCosts learnt() {
        try (ControlFixture first = new ControlFixture()) {
            addRender(first, 30);
            first.play(20);
            assertThat(first.missed).isPositive();
            return requireNonNull(first.core.rememberedCosts().get("render"));
        }
    }

    @AutoClose
    final ControlFixture second = new ControlFixture();

    @Test
    void theSecondRunIsRightFromItsFirstDecision() {
        second.core.remember(Map.of("render", learnt()));
        ControlFixture.FakeAgent render = addRender(second, 30);
        second.play(20);

        assertThat(render.history).containsExactly("low", "mid");
        assertThat(second.missed).isZero();
    }

    @Test
    void aHintIsFollowedAtFirstAndSoonPutToTheTest() {
        second.core.remember(Map.of("render", new RememberedCosts(learnt().strategies(), false)));
        ControlFixture.FakeAgent render = addRender(second, 6);
        second.play(0.5);
        assertThat(render.strategy()).isEqualTo("mid");

        second.play(2);
        assertThat(render.strategy()).isEqualTo("high");
    }

    @Test
    void aTrustedCostThatIsWrongDoesNotHoldForGood() {
        second.core.remember(Map.of("render", learnt()));
        ControlFixture.FakeAgent render = addRender(second, 6);
        second.play(40);

        assertThat(render.strategy()).isEqualTo("high");
    }
}
