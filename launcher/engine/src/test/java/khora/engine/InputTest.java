package khora.engine;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import khora.api.ecs.Flow;
import khora.api.ecs.Scope;
import khora.api.game.Action;
import khora.api.game.Gamepad;
import khora.api.game.Input;
import khora.api.game.Key;
import khora.api.render.Anchor;
import khora.api.render.Camera;
import khora.api.render.Scaling;
import khora.api.schedule.Frame;
import khora.api.schedule.Phase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    private void tap(Key key) {
        engine.input().key(key, true);
        engine.input().key(key, false);
    }

    private String events(Frame frame) {
        return game.input().events(frame).stream()
                .map(event -> event.kind() + " " + requireNonNullElse(event.key(), event.text()) + event.modifiers())
                .collect(joining(", "));
    }

    @Test
    void aClickIsWhereItHappenedAndNotWhereTheMouseWentInThatFrame() {
        start();
        watch(frame -> game.input().wasPressed(frame, Key.MOUSE_LEFT)
                ? game.input().mouseX(Anchor.TOP_LEFT) + " "
                        + game.input().events(frame).getFirst().mouse().x()
                : "");
        engine.input().mouse(10, 0);
        engine.input().key(Key.MOUSE_LEFT, true);
        engine.input().mouse(200, 0);

        engine.frame(0);
        engine.frame(0);
        engine.step();

        assertThat(seen).containsExactly("input 0 10.0 10.0", "simulate 2 10.0 10.0");
        assertThat(game.input().mouseX(Anchor.TOP_LEFT)).isEqualTo(200);
    }

    @Test
    void typingKeepsItsOrderItsRepeatsAndItsModifiers() {
        start();
        watch(frame -> frame.stepInFrame() == 0 ? events(frame) : "");
        engine.input().key(Key.RIGHT_SHIFT, true);
        engine.input().type('A');
        engine.input().key(Key.RIGHT_SHIFT, false);
        engine.input().key(Key.BACKSPACE, true);
        engine.input().repeat(Key.BACKSPACE);
        engine.input().type('b');

        engine.step();

        assertThat(seen)
                .containsExactly(
                        "simulate 0 PRESSED RIGHT_SHIFT[SHIFT], TYPED A[SHIFT], RELEASED RIGHT_SHIFT[], PRESSED BACKSPACE[], REPEATED BACKSPACE[], TYPED b[]");
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 60, 144, 500})
    void fixedStepsSeeEveryBriefTapAtAnyFrameRate(int fps) {
        start();
        watch(frame -> frame.stepInFrame() >= 0 && game.input().isDown(Key.SPACE) ? "down" : "");

        for (int tap = 0; tap < 24; tap++) {
            tap(Key.SPACE);
            IntStream.range(0, fps / 8).forEach(_ -> engine.frame(1_000_000_000 / fps));
        }

        assertThat(seen).hasSize(24);
    }

    @Test
    void aVirtualScreenMapsTheMouse() {
        start();
        Camera camera = new Camera().virtualSize(320, 480, Scaling.FIT).lookAt(1000, 0);
        game.world().addFlow(new Flow<Camera>() {
            @Override
            public Class<Camera> viewType() {
                return Camera.class;
            }

            @Override
            public Camera project(Scope scope, Camera previous) {
                return camera;
            }
        });
        engine.step();

        engine.input().mouse(415, 30);
        engine.step();

        Input input = game.input();
        assertThat(List.of(
                        input.mouseX(Anchor.TOP_LEFT),
                        input.mouseY(Anchor.TOP_LEFT),
                        input.mouseX(Anchor.TOP_RIGHT),
                        input.mouseX(Anchor.WORLD)))
                .containsExactly(10f, 20f, -310f, 850f);
    }

    @Test
    void aStickHasARoundDeadZoneAndReachesFullStrength() {
        start();
        Gamepad pad = game.input().gamepad(1);
        engine.input().gamepadKey(1, Key.PAD_LEFT_STICK_RIGHT, 0.13f);
        engine.input().gamepadKey(1, Key.PAD_LEFT_STICK_UP, 0.13f);
        engine.step();
        assertThat(pad.strength(Key.PAD_LEFT_STICK_RIGHT)).isZero();

        engine.input().gamepadKey(1, Key.PAD_LEFT_STICK_RIGHT, 0.6f);
        engine.input().gamepadKey(1, Key.PAD_LEFT_STICK_UP, 0.8f);
        engine.step();

        assertThat(pad.strength(Key.PAD_LEFT_STICK_RIGHT)).isCloseTo(0.6f, within(1e-5f));
        assertThat(pad.isDown(Key.PAD_LEFT_STICK_UP)).isTrue();
        assertThat(game.input().isDown(Key.PAD_LEFT_STICK_UP)).isTrue();
        assertThat(game.input().gamepad(0).isDown(Key.PAD_LEFT_STICK_UP)).isFalse();
    }

    @Test
    void aGamepadThatIsUnpluggedLetsGoOfEverything() {
        start();
        Gamepad pad = game.input().gamepad(0);
        watch(frame ->
                frame.stepInFrame() == 0 && pad.wasReleased(frame, Key.PAD_A) && !pad.wasPressed(frame, Key.PAD_A)
                        ? events(frame)
                        : "");
        engine.input().key(Key.PAD_A, true);
        engine.input().key(Key.PAD_LEFT_TRIGGER, true);
        engine.step();
        assertThat(pad.isConnected()).isTrue();

        engine.input().disconnectGamepad(0);
        engine.step();

        assertThat(seen)
                .containsExactly("simulate 1 RELEASED PAD_A[], RELEASED PAD_LEFT_TRIGGER[], GAMEPAD_DISCONNECTED []");
        assertThat(pad.isConnected()).isFalse();
        assertThat(pad.strength(Key.PAD_LEFT_TRIGGER)).isZero();
    }

    @Test
    void anActionFollowsTheSettingsWhileTheGameRuns() throws IOException {
        start();
        Action jump = game.action("jump", Key.SPACE);
        engine.input().key(Key.K, true);
        engine.step();
        assertThat(jump.isDown()).isFalse();

        configure("[actions]\njump = ['k', 'pad b']\n");
        playUntil(jump::isDown);

        assertThat(jump.keys()).containsExactly(Key.K, Key.PAD_B);
    }

    @Test
    void aKeyMayGoByWhatIsPrintedOnIt() throws IOException {
        configure("[actions]\nmenu = ['Esc', 'ctrl', '1', '-', 'left-shift']\n");
        start();

        assertThat(game.action("menu", Key.M).keys())
                .containsExactly(Key.ESCAPE, Key.LEFT_CONTROL, Key.DIGIT_1, Key.MINUS, Key.LEFT_SHIFT);
    }

    @Test
    void losingTheFocusLetsGoOfTheKeys() {
        start();
        engine.input().key(Key.SPACE, true);
        engine.step();
        assertThat(game.input().hasFocus()).isTrue();

        engine.input().focus(false);
        engine.step();

        assertThat(game.input().hasFocus()).isFalse();
        assertThat(game.input().isDown(Key.SPACE)).isFalse();
    }

    @Test
    void aKeyThatDoesNotExistIsNamed() throws IOException {
        configure("[actions]\njump = 'spaec'\n");

        assertThatThrownBy(this::start).hasMessageContainingAll("khora.toml", "actions.jump", "Did you mean SPACE?");
    }

    @Test
    void aReplayHasTheGamepadsTheFocusAndTheBindingsOfTheRecording() throws IOException {
        Path trace = folder.resolve("run.trace");
        configure("actions.go = 'pad left stick left'");
        engine = builder().record(trace).start();
        watchAnAction();
        engine.input().connectGamepad(2, "a \"pad\"");
        engine.input().gamepadKey(2, Key.PAD_LEFT_STICK_LEFT, 0.9f);
        engine.input().focus(false);
        engine.step();
        engine.input().gamepadKey(2, Key.PAD_LEFT_STICK_LEFT, 0);
        engine.step();
        engine.close();
        List<String> recorded = List.copyOf(seen);
        seen.clear();

        configure("actions.go = 'A'");
        engine = builder().replay(trace).start();
        watchAnAction();
        engine.step();
        engine.step();

        assertThat(seen).isEqualTo(recorded);
        assertThat(seen.getFirst()).contains("0.87", "true false", "a \"pad\"");
        assertThat(seen.getLast()).contains("0.0 false true");
    }

    private void watchAnAction() {
        Action go = game.action("go", Key.B);
        watch(frame -> go.strength() + " " + go.wasPressed(frame) + " " + go.wasReleased(frame) + " "
                + game.input().hasFocus() + " " + events(frame));
    }
}
