package khora.window;

import static java.util.Objects.requireNonNullElse;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_AXIS_LEFT_TRIGGER;
import static org.lwjgl.glfw.GLFW.GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER;
import static org.lwjgl.glfw.GLFW.GLFW_JOYSTICK_LAST;
import static org.lwjgl.glfw.GLFW.glfwGetGamepadName;
import static org.lwjgl.glfw.GLFW.glfwGetGamepadState;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import khora.api.game.Gamepad;
import khora.api.game.Key;
import khora.engine.InputSink;
import org.lwjgl.BufferUtils;
import org.lwjgl.glfw.GLFWGamepadState;

/** Polls GLFW's joysticks, and reports those that are gamepads under the lowest free numbers. It allocates only as they come. */
final class Gamepads {
    /** What is asked of GLFW. */
    interface Joysticks {
        /** Fills in a joystick's state, or returns false if it is absent or has no gamepad mapping. */
        boolean read(int joystick, GLFWGamepadState state);

        String name(int joystick);
    }

    static final Joysticks OF_GLFW = new Joysticks() {
        @Override
        public boolean read(int joystick, GLFWGamepadState state) {
            return glfwGetGamepadState(joystick, state);
        }

        @Override
        public String name(int joystick) {
            return requireNonNullElse(glfwGetGamepadName(joystick), "gamepad");
        }
    };

    private static final int FREE = -1;

    // Both are in the order of GLFW's buttons and axes. A stick's axis has a key for each direction.
    private static final List<Key> BUTTONS = List.copyOf(EnumSet.range(Key.PAD_A, Key.PAD_LEFT));
    private static final List<Key> STICKS =
            List.copyOf(EnumSet.range(Key.PAD_LEFT_STICK_LEFT, Key.PAD_RIGHT_STICK_DOWN));

    private final Joysticks joysticks;
    private final GLFWGamepadState state = new GLFWGamepadState(BufferUtils.createByteBuffer(GLFWGamepadState.SIZEOF));

    /** By number, the joystick. */
    private final int[] assigned = new int[Gamepad.MAX_COUNT];

    Gamepads(Joysticks joysticks) {
        this.joysticks = joysticks;
        Arrays.fill(assigned, FREE);
    }

    void poll(InputSink sink) {
        for (int joystick = 0; joystick <= GLFW_JOYSTICK_LAST; joystick++) {
            int number = numberOf(joystick);
            boolean present = joysticks.read(joystick, state);
            if (present && number == FREE && (number = numberOf(FREE)) != FREE) {
                assigned[number] = joystick;
                sink.connectGamepad(number, joysticks.name(joystick));
            }
            if (number != FREE && present) {
                report(number, sink);
            } else if (number != FREE) {
                assigned[number] = FREE;
                sink.disconnectGamepad(number);
            }
        }
    }

    private int numberOf(int joystick) {
        for (int number = 0; number < assigned.length; number++) {
            if (assigned[number] == joystick) {
                return number;
            }
        }
        return FREE;
    }

    private void report(int number, InputSink sink) {
        for (int button = 0; button < BUTTONS.size(); button++) {
            sink.gamepadKey(number, BUTTONS.get(button), state.buttons(button));
        }
        for (int direction = 0; direction < STICKS.size(); direction++) {
            float along = state.axes(direction / 2);
            sink.gamepadKey(number, STICKS.get(direction), Math.max(0, direction % 2 == 0 ? -along : along));
        }
        // A trigger rests at -1.
        sink.gamepadKey(number, Key.PAD_LEFT_TRIGGER, (state.axes(GLFW_GAMEPAD_AXIS_LEFT_TRIGGER) + 1) / 2);
        sink.gamepadKey(number, Key.PAD_RIGHT_TRIGGER, (state.axes(GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER) + 1) / 2);
    }
}
