package khora.window;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import khora.api.game.Key;
import khora.engine.InputSink;
import org.lwjgl.glfw.GLFW;

/** Turns GLFW's codes into keys. The codes of keys and of mouse buttons do not overlap. */
final class Keyboard {
    private static final Map<Integer, Key> BY_CODE =
            Stream.of(Key.values()).collect(Collectors.toMap(Keyboard::code, key -> key));

    private Keyboard() {}

    /** Passes on a press or a release of a key that Khora knows. */
    static void report(InputSink sink, int code, int action) {
        Key key = BY_CODE.get(code);
        if (key != null && action != GLFW.GLFW_REPEAT) {
            sink.key(key, action == GLFW.GLFW_PRESS);
        }
    }

    /** Keys are named as GLFW's constants are, but for three prefixes. */
    private static int code(Key key) {
        String name = ("KEY_" + key.name())
                .replace("KEY_DIGIT_", "KEY_")
                .replace("KEY_KEYPAD_", "KEY_KP_")
                .replace("KEY_MOUSE_", "MOUSE_BUTTON_");
        try {
            return GLFW.class.getField("GLFW_" + name).getInt(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("GLFW has no code for " + key, e);
        }
    }
}
