package khora.window;

import static org.lwjgl.glfw.GLFW.GLFW_CONTEXT_VERSION_MAJOR;
import static org.lwjgl.glfw.GLFW.GLFW_CONTEXT_VERSION_MINOR;
import static org.lwjgl.glfw.GLFW.GLFW_DEPTH_BITS;
import static org.lwjgl.glfw.GLFW.GLFW_OPENGL_CORE_PROFILE;
import static org.lwjgl.glfw.GLFW.GLFW_OPENGL_FORWARD_COMPAT;
import static org.lwjgl.glfw.GLFW.GLFW_OPENGL_PROFILE;
import static org.lwjgl.glfw.GLFW.GLFW_STENCIL_BITS;
import static org.lwjgl.glfw.GLFW.GLFW_STICKY_KEYS;
import static org.lwjgl.glfw.GLFW.GLFW_TRUE;
import static org.lwjgl.glfw.GLFW.glfwCreateWindow;
import static org.lwjgl.glfw.GLFW.glfwDestroyWindow;
import static org.lwjgl.glfw.GLFW.glfwGetError;
import static org.lwjgl.glfw.GLFW.glfwGetFramebufferSize;
import static org.lwjgl.glfw.GLFW.glfwGetWindowSize;
import static org.lwjgl.glfw.GLFW.glfwInit;
import static org.lwjgl.glfw.GLFW.glfwMakeContextCurrent;
import static org.lwjgl.glfw.GLFW.glfwPollEvents;
import static org.lwjgl.glfw.GLFW.glfwSetInputMode;
import static org.lwjgl.glfw.GLFW.glfwSwapBuffers;
import static org.lwjgl.glfw.GLFW.glfwSwapInterval;
import static org.lwjgl.glfw.GLFW.glfwTerminate;
import static org.lwjgl.glfw.GLFW.glfwWindowHint;
import static org.lwjgl.glfw.GLFW.glfwWindowShouldClose;
import static org.lwjgl.system.MemoryUtil.NULL;

import java.util.Optional;
import khora.api.game.Key;
import khora.api.render.Surface;
import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.opengl.GL;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** A window. It belongs to the thread that opened it, which on macOS must be the process's first. */
public final class Window implements AutoCloseable {
    private final long handle;
    private final Framebuffer framebuffer;
    private final Keyboard keyboard = new Keyboard();
    private final int[] width = new int[1];
    private final int[] height = new int[1];

    private Window(long handle) {
        this.handle = handle;
        glfwMakeContextCurrent(handle);
        GL.createCapabilities();
        // The engine paces frames itself, and must not take a wait for the display for work.
        glfwSwapInterval(0);
        // A key that is tapped between two polls still counts as held for one frame.
        glfwSetInputMode(handle, GLFW_STICKY_KEYS, GLFW_TRUE);
        framebuffer = new Framebuffer();
        poll();
    }

    /** Opens a window. */
    public static Window open(String title, int width, int height) throws NoWindowException {
        try {
            if (!glfwInit()) {
                throw new NoWindowException(lastError());
            }
        } catch (LinkageError e) {
            throw new NoWindowException("GLFW did not load: " + e.getMessage());
        }
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_DEPTH_BITS, 0);
        glfwWindowHint(GLFW_STENCIL_BITS, 0);
        long handle = glfwCreateWindow(width, height, title, NULL, NULL);
        if (handle == NULL) {
            String reason = lastError();
            glfwTerminate();
            throw new NoWindowException(reason);
        }
        return new Window(handle);
    }

    /** Describes the primary display, if there is one that a window could open on. */
    public static Optional<String> findDisplay() {
        try {
            if (!glfwInit()) {
                return Optional.empty();
            }
        } catch (LinkageError _) {
            return Optional.empty();
        }
        long monitor = GLFW.glfwGetPrimaryMonitor();
        Optional<String> found = Optional.ofNullable(monitor == NULL ? null : GLFW.glfwGetVideoMode(monitor))
                .map(mode -> mode.width() + "x" + mode.height() + " at " + mode.refreshRate() + " Hz");
        glfwTerminate();
        return found;
    }

    private static String lastError() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer description = stack.callocPointer(1);
            glfwGetError(description);
            return description.get(0) == NULL ? "GLFW gave no reason" : MemoryUtil.memUTF8(description.get(0));
        }
    }

    /** Returns what the window shows. It has a pixel for each unit of the window's size. */
    public Surface surface() {
        return framebuffer;
    }

    /** Says whether a key was down when the window was last polled. */
    public boolean isDown(Key key) {
        return keyboard.isDown(key);
    }

    /** Takes in keys and a new size. Call it between frames. Returns false once the user has closed the window. */
    public boolean poll() {
        glfwPollEvents();
        keyboard.poll(handle);
        glfwGetWindowSize(handle, width, height);
        framebuffer.resize(Math.max(1, width[0]), Math.max(1, height[0]));
        return !glfwWindowShouldClose(handle);
    }

    /** Shows the surface. */
    public void present() {
        glfwGetFramebufferSize(handle, width, height);
        framebuffer.show(width[0], height[0]);
        glfwSwapBuffers(handle);
    }

    @Override
    public void close() {
        GL.setCapabilities(null);
        glfwDestroyWindow(handle);
        glfwTerminate();
    }
}
