package khora.dcc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import khora.api.control.Advice;
import khora.api.control.Heuristic;
import khora.api.settings.Setting;
import khora.api.settings.Settings;
import khora.api.spi.Extension;
import khora.api.spi.Notice;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ShadowTest {
    @AutoClose
    private final ControlFixture game = new ControlFixture();

    private volatile boolean inShadow = true;

    private void advise(Heuristic heuristic) {
        game.core.setHeuristics(List.of(new Extension<>("trial", 0, heuristic, new Settings() {
            @Override
            public <T> T get(Setting<T> setting) {
                return Settings.of(Map.of("shadow", inShadow)).get(setting);
            }
        })));
    }

    @Test
    void adviceInShadowIsReportedAndNotObeyed() {
        advise(_ -> Advice.because("it is late").relaxTarget(2).alert());
        game.play(1);

        assertThat(game.core.target().millis()).isLessThan(17);
        assertThat(game.notices)
                .containsExactly(Notice.change(
                        Notice.Type.ADVICE_SHADOWED,
                        "trial",
                        "it would relax the target by 2, alert, since it is late",
                        "do nothing",
                        "relax the target by 2, alert",
                        "trial"));
        assertThat(game.core.snapshot().heuristics().getFirst().shadowed()).isTrue();
    }

    @Test
    void eachChangeOfAdviceIsOneEventAndAFigureInTheReasonIsNoChange() {
        advise(telemetry -> telemetry.seconds() < 1 || telemetry.seconds() >= 3
                ? Advice.because("all is well")
                : Advice.because("it is " + (telemetry.seconds() - 1.5) + " degrees")
                        .relaxTarget(telemetry.seconds() < 2 ? 2 : 3));
        game.play(4);

        assertThat(game.notices)
                .extracting(Notice::to)
                .containsExactly("relax the target by 2", "relax the target by 3", "do nothing");
    }

    @Test
    void aHeuristicThatLeavesTheShadowIsObeyedAndItsAlertIsRaised() {
        advise(_ -> Advice.because("it is late").relaxTarget(2).alert());
        game.play(1);
        inShadow = false;
        game.play(1);

        assertThat(game.core.target().millis()).isGreaterThan(33);
        assertThat(game.notices)
                .extracting(Notice::type)
                .containsExactly(Notice.Type.ADVICE_SHADOWED, Notice.Type.ALERT);
    }
}
