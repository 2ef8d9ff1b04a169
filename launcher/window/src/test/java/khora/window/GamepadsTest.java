package khora.window;

import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_AXIS_LEFT_TRIGGER;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_AXIS_RIGHT_Y;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_BUTTON_DPAD_LEFT;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import khora.api.game.Key;
import khora.engine.InputSink;
import org.junit.jupiter.api.Test;
import org.lwjgl.glfw.GLFWGamepadState;
import org.mockito.Mockito;

/** GLFW's joysticks are the edge here: a test machine has none. */
class GamepadsTest {
    private final Set<Integer> plugged = new HashSet<>();
    private final InputSink sink = Mockito.mock(InputSink.class);

    private final Gamepads gamepads = new Gamepads(new Gamepads.Joysticks() {
        @Override
        public boolean read(int joystick, GLFWGamepadState state) {
            state.buttons(GLFW_GAMEPAD_BUTTON_DPAD_LEFT, (byte) 1)
                    .axes(GLFW_GAMEPAD_AXIS_RIGHT_Y, -0.5f)
                    .axes(GLFW_GAMEPAD_AXIS_LEFT_TRIGGER, -1);
            return plugged.contains(joystick);
        }

        @Override
        public String name(int joystick) {
            return "stick " + joystick;
        }
    });

    @Test
    void buttonsAndAxesBecomeKeys() {
        plugged.add(7);

        gamepads.poll(sink);

        Mockito.verify(sink).gamepadKey(0, Key.PAD_LEFT, 1);
        Mockito.verify(sink).gamepadKey(0, Key.PAD_RIGHT_STICK_UP, 0.5f);
        Mockito.verify(sink).gamepadKey(0, Key.PAD_RIGHT_STICK_DOWN, 0);
        Mockito.verify(sink).gamepadKey(0, Key.PAD_LEFT_TRIGGER, 0);
    }

    @Test
    void aNumberStaysWithItsGamepadAndIsFreeOnceThatIsUnplugged() {
        plugged.addAll(List.of(3, 5));
        gamepads.poll(sink);
        plugged.remove(3);
        plugged.add(9);

        gamepads.poll(sink);

        Mockito.verify(sink).connectGamepad(1, "stick 5");
        Mockito.verify(sink).disconnectGamepad(0);
        Mockito.verify(sink).connectGamepad(0, "stick 9");
    }
}
