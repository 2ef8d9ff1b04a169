package khora.api.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class StrategyTest {
    private final Strategy range = Strategy.range("r", 10, 20, level -> 2 * level, level -> level / 20);

    @Test
    void aRangeStartsAtItsLowestLevelAndFollowsItsCurves() {
        assertThat(range.level()).isEqualTo(10);
        assertThat(range.at(12.345).millis()).isCloseTo(24.69, within(1e-9));
        assertThat(range.at(99).quality()).isEqualTo(1);
    }

    @Test
    void aLevelKeepsTheMemoryAndTheDeadBand() {
        Strategy moved = range.withMemory(7).withDeadBand(2).at(15);

        assertThat(moved.memoryBytes()).isEqualTo(7);
        assertThat(moved.deadBand()).isEqualTo(2);
    }

    @Test
    void aCurveThatLeavesItsBoundsAnywhereIsRefusedByName() {
        assertThatThrownBy(() -> Strategy.range("glow", 0, 2, level -> 1, level -> level))
                .hasMessageContaining("quality of the strategy glow");
        assertThatThrownBy(() -> Strategy.range("glow", 0, 2, level -> 1 / level, _ -> 1))
                .hasMessageContaining("costs of the strategy glow");
    }

    @Test
    void anEmptyRangeIsRefused() {
        assertThatThrownBy(() -> Strategy.range("glow", 2, 2, _ -> 1, _ -> 1)).hasMessageContaining("from 2.0 to 2.0");
    }

    @Test
    void aDiscreteStrategyHasNoDeadBand() {
        assertThatThrownBy(() -> Strategy.of("low", 1, 1).withDeadBand(1)).hasMessageContaining("Only a continuous");
    }
}
