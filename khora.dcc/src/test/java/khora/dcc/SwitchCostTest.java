package khora.dcc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import khora.api.agent.Strategy;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SwitchCostTest {
    @AutoClose
    final ControlFixture fixture = new ControlFixture();

    private String lastRun = "low";

    /** Returns the strategies of an agent whose switches up take 12 ms, under a load that comes and goes five times. */
    private List<String> historyWithGain(double gain) {
        ControlFixture.FakeAgent agent =
                fixture.add("shadows", List.of(Strategy.of("low", 2, 1 - gain), Strategy.of("high", 8, 1)));
        agent.cost = quote -> {
            boolean switchesUp = quote.name().equals("high") && lastRun.equals("low");
            lastRun = quote.name();
            return quote.millis() + (switchesUp ? 12 : 0);
        };
        fixture.hostMs = () -> fixture.seconds % 20 < 15 ? 2 : 10;
        fixture.play(110);
        return agent.history;
    }

    @Test
    void aSwitchThatWasSeenToMissIsNotRepeatedForLittleGain() {
        assertThat(historyWithGain(0.05)).containsExactly("low", "high", "low", "high", "low");
        assertThat(fixture.core
                        .snapshot()
                        .agents()
                        .getFirst()
                        .strategies()
                        .getLast()
                        .switchMs())
                .isCloseTo(12, within(1.0));
    }

    @Test
    void itIsRepeatedForMuchGain() {
        assertThat(historyWithGain(0.5)).hasSize(12).endsWith("high");
    }
}
