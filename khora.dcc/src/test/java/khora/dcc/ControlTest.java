package khora.dcc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import khora.api.agent.Strategy;
import khora.api.control.Advice;
import khora.api.control.Series;
import khora.api.ecs.Registration;
import khora.api.spi.Notice;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Situations that broke other engines' controllers. */
class ControlTest {
    @AutoClose
    final Rig rig = new Rig();

    private final Rig.Actor render = rig.add("render", Rig.lowMidHigh(2, 5, 10));
    private int longestOverrun;

    @BeforeEach
    void watchTheLoad() {
        rig.advise(telemetry -> {
            Series load = telemetry.load();
            longestOverrun = Math.max(longestOverrun, (int) IntStream.range(0, load.size())
                    .takeWhile(age -> load.get(age) > 1)
                    .count());
            return Advice.NONE;
        });
    }

    @Test
    void headroomIsSeenWithinAFewFramesAlthoughPacingFillsEachOne() {
        rig.play(0.15);

        assertThat(render.history).containsExactly("low", "high");
    }

    @Test
    void onePauseCausesNoDowngrade() {
        rig.play(3);
        rig.hostMs = () -> 400;
        rig.play(0.01);
        rig.hostMs = () -> 2;
        rig.play(5);

        assertThat(render.history).containsExactly("low", "high");
        assertThat(longestOverrun).isLessThanOrEqualTo(1);
    }

    @Test
    void aColdStartIsNoSpiralAndNoLastingDowngrade() {
        rig.hostMs = () -> rig.seconds < 0.8 ? 40 : 2;
        rig.play(2);

        assertThat(render.strategy()).isEqualTo("high");
        assertThat(longestOverrun).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 15, 45})
    void aStrategyThatIsColdAtFirstUseIsNoSpiralAndIsTriedUntilItIsWarm(int coldFrames) {
        rig.play(2);
        Rig.Actor plugged = rig.add("plugged", Rig.lowMidHigh(1, 2, 4));
        plugged.cost = quote -> quote.millis() * (plugged.framesRun.get(quote.name()) <= coldFrames ? 5 : 1);
        rig.play(60);

        assertThat(List.of(render.strategy(), plugged.strategy()))
                .as("after %s and %s", render.history, plugged.history)
                .containsOnly("high");
        assertThat(longestOverrun).isLessThan(12);
    }

    @Test
    void theFirstFramesOfAPluginMakeNoOtherAgentStepDown() {
        rig.play(2);
        Rig.Actor plugged = rig.add("plugged", List.of(Strategy.of("only", 1, 1)));
        plugged.cost = _ -> plugged.framesRun.get("only") <= 3 ? 45 : 1;
        rig.play(5);

        assertThat(render.history).containsExactly("low", "high");
    }

    @Test
    void aStrategyThatIsTrulyDearerThanItsQuoteIsGivenUpForGood() {
        render.cost = quote -> quote.name().equals("high") ? 30 : quote.millis();
        rig.play(120);
        int switches = render.history.size();
        rig.play(300);

        assertThat(render.history).hasSize(switches).hasSizeLessThan(12).endsWith("mid");
        assertThat(rig.missed).isLessThan(80);
    }

    @Test
    void theCheapFramesOfALoadingScreenBringNoUpgrade() {
        rig.hostMs = () -> 13;
        rig.play(2);
        try (Registration _ = rig.core.hints().showLoadingScreen()) {
            rig.hostMs = () -> 0.5;
            rig.play(5);
        }
        rig.hostMs = () -> 13;
        rig.play(2);

        assertThat(render.history).containsExactly("low");
    }

    @Test
    void whenTheHostAloneIsTooSlowAgentsGoToTheirCheapestOnceAndTheReportSaysWhy() {
        rig.play(2);
        assertThat(rig.core.remarks()).isEmpty();
        rig.hostMs = () -> 25;
        rig.play(20);

        assertThat(render.history).containsExactly("low", "high", "low");
        assertThat(rig.core.remarks()).singleElement().asString().contains("cannot help");
        assertThat(rig.notices)
                .singleElement()
                .extracting(Notice::reason)
                .asString()
                .contains("25.0 ms", "cannot help");

        rig.hostMs = () -> 2;
        rig.play(1);
        assertThat(render.history).containsExactly("low", "high", "low", "high");
    }

    @Test
    void aBurstThatEndsAsTheAgentSwitchesDoesNoLastingHarm() {
        rig.play(3);
        render.cost = quote -> quote.millis() * (quote.name().equals("high") && render.history.size() == 2 ? 3 : 1);
        rig.play(5);

        assertThat(render.history).hasSizeGreaterThan(2).endsWith("high");
    }
}
