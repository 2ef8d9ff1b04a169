package khora.window;

import static org.lwjgl.glfw.GLFW.GLFW_ANY_PLATFORM;
import static org.lwjgl.glfw.GLFW.GLFW_PLATFORM;
import static org.lwjgl.glfw.GLFW.GLFW_PLATFORM_X11;
import static org.lwjgl.glfw.GLFW.glfwGetError;
import static org.lwjgl.glfw.GLFW.glfwGetPrimaryMonitor;
import static org.lwjgl.glfw.GLFW.glfwGetVideoMode;
import static org.lwjgl.glfw.GLFW.glfwInit;
import static org.lwjgl.glfw.GLFW.glfwInitHint;
import static org.lwjgl.glfw.GLFW.glfwPlatformSupported;
import static org.lwjgl.glfw.GLFW.glfwTerminate;
import static org.lwjgl.system.MemoryUtil.NULL;

import java.util.Optional;
import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.GLFWVidMode;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** Initialises GLFW, and queries the desktop's displays. */
public final class Desktop {
    private Desktop() {}

    /** Describes the primary display, if there is one that a window could open on. */
    public static Optional<String> findDisplay() {
        try {
            connect();
        } catch (NoWindowException _) {
            return Optional.empty();
        }
        Optional<String> found =
                primaryMode().map(mode -> mode.width() + "x" + mode.height() + " at " + mode.refreshRate() + " Hz");
        glfwTerminate();
        return found;
    }

    static void connect() throws NoWindowException {
        try {
            // GLFW would try Wayland first, whose library prints an error when it finds none. And if the session calls
            // itself
            // Wayland, GLFW does not go on to X11 by itself.
            boolean hasX11 = glfwPlatformSupported(GLFW_PLATFORM_X11);
            boolean connected = ((!hasX11 || System.getenv("WAYLAND_DISPLAY") != null) && connectTo(GLFW_ANY_PLATFORM))
                    || (hasX11 && connectTo(GLFW_PLATFORM_X11));
            if (!connected) {
                throw new NoWindowException(lastError());
            }
        } catch (LinkageError e) {
            throw new NoWindowException("GLFW did not load: " + e.getMessage());
        }
    }

    private static boolean connectTo(int platform) {
        glfwInitHint(GLFW_PLATFORM, platform);
        return glfwInit();
    }

    static Optional<GLFWVidMode> primaryMode() {
        long monitor = glfwGetPrimaryMonitor();
        return Optional.ofNullable(monitor == NULL ? null : glfwGetVideoMode(monitor));
    }

    static String lastError() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer description = stack.callocPointer(1);
            glfwGetError(description);
            return description.get(0) == NULL ? "GLFW gave no reason" : MemoryUtil.memUTF8(description.get(0));
        }
    }
}
