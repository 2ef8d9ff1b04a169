package khora.window;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import khora.api.game.Key;
import khora.engine.InputSink;
import org.lwjgl.glfw.GLFW;

/** Maps GLFW's codes to Khora's keys. One map serves keys and mouse buttons, because their codes do not overlap. */
final class KeyCodes {
    private static final Map<Integer, Key> BY_CODE = Stream.of(Key.values())
            .filter(key -> !key.isOnGamepad())
            .collect(Collectors.toMap(KeyCodes::code, key -> key));

    private KeyCodes() {}

    /** Passes on a press, a repeat or a release of a key that Khora knows. */
    static void report(InputSink sink, int code, int action) {
        Key key = BY_CODE.get(code);
        if (key != null && action == GLFW.GLFW_REPEAT) {
            sink.repeat(key);
        } else if (key != null) {
            sink.key(key, action == GLFW.GLFW_PRESS);
        }
    }

    /** Looks up the GLFW constant with the key's name. The names are the same except for three prefixes. */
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
