package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import khora.api.ecs.Flow;
import khora.api.ecs.Scope;
import khora.api.game.Input;
import khora.api.game.Key;
import khora.api.render.Anchor;
import khora.api.render.Camera;
import khora.api.schedule.Frame;
import khora.api.schedule.Phase;
import org.junit.jupiter.api.Test;

class InputTest extends EngineFixture {
    private final ScriptedDisplay display = new ScriptedDisplay();
    private final List<String> seen = new CopyOnWriteArrayList<>();

    private void watch(Function<Frame, String> news) {
        for (Phase phase : List.of(Phase.INPUT, Phase.SIMULATE)) {
            game.schedule().system(phase.name()).in(phase).runOnce((frame, _) -> {
                if (!news.apply(frame).isEmpty()) {
                    seen.add(phase + " " + frame.number() + " " + news.apply(frame));
                }
            });
        }
    }

    private String everything(Frame frame) {
        Input input = game.input();
        return (input.wasPressed(frame, Key.SPACE) ? "v" : "")
                + (input.wasReleased(frame, Key.SPACE) ? "^" : "")
                + input.typed(frame)
                + (input.wheel(frame) == 0 ? "" : input.wheel(frame));
    }

    @Test
    void whatHappensIsSeenInExactlyOneFrameAndOneStep() {
        engine = builder().display(display).start();
        watch(this::everything);

        display.key(Key.SPACE, true);
        display.then(controls -> controls.type('é'));
        engine.frame(0);
        display.then(controls -> controls.wheel(2));
        engine.frame(0);
        engine.frame(Duration.ofMillis(55).toNanos());
        engine.step();

        assertThat(seen).containsExactly("input 0 vé", "input 1 2.0", "simulate 2 vé2.0");
    }

    @Test
    void tapsWithinOneFrameNeitherVanishNorMerge() {
        engine = builder().display(display).start();
        watch(frame -> frame.stepInFrame() == 0 ? everything(frame) : "");

        for (int i = 0; i < 4; i++) {
            display.key(Key.SPACE, i % 2 == 0);
        }
        IntStream.range(0, 6).forEach(_ -> engine.step());

        assertThat(seen).containsExactly("simulate 0 v", "simulate 1 ^", "simulate 2 v", "simulate 3 ^");
    }

    @Test
    void theMouseIsFoundInTheWorldAndAReplayHasItAllWithoutADisplay() {
        Path trace = folder.resolve("run.trace");
        engine = builder().display(display).record(trace).start();
        watchTheMouse();
        engine.step();
        display.setSize(400, 200);
        display.then(controls -> controls.mouse(300, 50));
        display.then(controls -> controls.type('"'));
        display.key(Key.SPACE, true);
        engine.step();
        engine.close();
        List<String> recorded = List.copyOf(seen);
        seen.clear();

        engine = builder().replay(trace).start();
        watchTheMouse();
        engine.step();
        engine.step();

        assertThat(recorded).endsWith("simulate 1 v\" 1050.0 -25.0 -100.0 400").isEqualTo(seen);
    }

    private void watchTheMouse() {
        game.world().addFlow(new Flow<Camera>() {
            @Override
            public Class<Camera> viewType() {
                return Camera.class;
            }

            @Override
            public Camera project(Scope scope, Camera previous) {
                return new Camera().lookAt(1000, 0).zoom(2);
            }
        });
        Input input = game.input();
        watch(frame -> everything(frame) + " " + input.mouseX(Anchor.WORLD) + " " + input.mouseY(Anchor.WORLD) + " "
                + input.mouseX(Anchor.TOP_RIGHT) + " " + game.screen().width());
    }

    @Test
    void aGameSetsItsTitleAndSizeAndQuits() {
        engine = builder().display(display).start();
        game.screen().setTitle("two\nlines");
        game.screen().setSize(320, 200);
        engine.step();

        assertThat(display.title).isEqualTo("two lines");
        assertThat(engine.surface().pixels()).hasSize(320 * 200);
        assertThatThrownBy(() -> game.screen().setSize(0, 5)).hasMessageContaining("not 0 by 5");
        assertThat(engine.isOver()).isFalse();
        game.quit();
        assertThat(engine.isOver()).isTrue();
    }
}
