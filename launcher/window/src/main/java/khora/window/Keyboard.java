package khora.window;

import static org.lwjgl.glfw.GLFW.GLFW_PRESS;
import static org.lwjgl.glfw.GLFW.glfwGetKey;

import java.util.EnumSet;
import java.util.Set;
import khora.api.game.Key;
import org.lwjgl.glfw.GLFW;

/** The keys that were held when the window was last polled. */
final class Keyboard {
    private static final Key[] KEYS = Key.values();

    private final Set<Key> held = EnumSet.noneOf(Key.class);

    void poll(long window) {
        held.clear();
        for (Key key : KEYS) {
            if (glfwGetKey(window, code(key)) == GLFW_PRESS) {
                held.add(key);
            }
        }
    }

    boolean isDown(Key key) {
        return held.contains(key);
    }

    private static int code(Key key) {
        return switch (key) {
            case LEFT -> GLFW.GLFW_KEY_LEFT;
            case RIGHT -> GLFW.GLFW_KEY_RIGHT;
            case UP -> GLFW.GLFW_KEY_UP;
            case DOWN -> GLFW.GLFW_KEY_DOWN;
            case W -> GLFW.GLFW_KEY_W;
            case A -> GLFW.GLFW_KEY_A;
            case S -> GLFW.GLFW_KEY_S;
            case D -> GLFW.GLFW_KEY_D;
            case SPACE -> GLFW.GLFW_KEY_SPACE;
            case ENTER -> GLFW.GLFW_KEY_ENTER;
            case ESCAPE -> GLFW.GLFW_KEY_ESCAPE;
        };
    }
}
