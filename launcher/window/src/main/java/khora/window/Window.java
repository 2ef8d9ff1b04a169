package khora.window;

import static org.lwjgl.glfw.GLFW.GLFW_ALPHA_BITS;
import static org.lwjgl.glfw.GLFW.GLFW_CONTEXT_VERSION_MAJOR;
import static org.lwjgl.glfw.GLFW.GLFW_CONTEXT_VERSION_MINOR;
import static org.lwjgl.glfw.GLFW.GLFW_DEPTH_BITS;
import static org.lwjgl.glfw.GLFW.GLFW_DONT_CARE;
import static org.lwjgl.glfw.GLFW.GLFW_FALSE;
import static org.lwjgl.glfw.GLFW.GLFW_OPENGL_CORE_PROFILE;
import static org.lwjgl.glfw.GLFW.GLFW_OPENGL_FORWARD_COMPAT;
import static org.lwjgl.glfw.GLFW.GLFW_OPENGL_PROFILE;
import static org.lwjgl.glfw.GLFW.GLFW_SCALE_TO_MONITOR;
import static org.lwjgl.glfw.GLFW.GLFW_STENCIL_BITS;
import static org.lwjgl.glfw.GLFW.GLFW_TRUE;
import static org.lwjgl.glfw.GLFW.GLFW_VISIBLE;
import static org.lwjgl.glfw.GLFW.glfwCreateWindow;
import static org.lwjgl.glfw.GLFW.glfwDestroyWindow;
import static org.lwjgl.glfw.GLFW.glfwGetFramebufferSize;
import static org.lwjgl.glfw.GLFW.glfwGetPrimaryMonitor;
import static org.lwjgl.glfw.GLFW.glfwGetWindowContentScale;
import static org.lwjgl.glfw.GLFW.glfwGetWindowPos;
import static org.lwjgl.glfw.GLFW.glfwGetWindowSize;
import static org.lwjgl.glfw.GLFW.glfwMakeContextCurrent;
import static org.lwjgl.glfw.GLFW.glfwPollEvents;
import static org.lwjgl.glfw.GLFW.glfwSetCharCallback;
import static org.lwjgl.glfw.GLFW.glfwSetCursorPosCallback;
import static org.lwjgl.glfw.GLFW.glfwSetFramebufferSizeCallback;
import static org.lwjgl.glfw.GLFW.glfwSetKeyCallback;
import static org.lwjgl.glfw.GLFW.glfwSetMouseButtonCallback;
import static org.lwjgl.glfw.GLFW.glfwSetScrollCallback;
import static org.lwjgl.glfw.GLFW.glfwSetWindowCloseCallback;
import static org.lwjgl.glfw.GLFW.glfwSetWindowContentScaleCallback;
import static org.lwjgl.glfw.GLFW.glfwSetWindowMonitor;
import static org.lwjgl.glfw.GLFW.glfwSetWindowSize;
import static org.lwjgl.glfw.GLFW.glfwSetWindowTitle;
import static org.lwjgl.glfw.GLFW.glfwShowWindow;
import static org.lwjgl.glfw.GLFW.glfwSwapBuffers;
import static org.lwjgl.glfw.GLFW.glfwSwapInterval;
import static org.lwjgl.glfw.GLFW.glfwTerminate;
import static org.lwjgl.glfw.GLFW.glfwWindowHint;
import static org.lwjgl.system.MemoryUtil.NULL;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import khora.api.game.Screen;
import khora.api.render.Surface;
import khora.engine.Display;
import khora.engine.InputSink;
import org.jspecify.annotations.Nullable;
import org.lwjgl.glfw.Callbacks;
import org.lwjgl.opengl.GL;

/**
 * A window. It stays hidden until the first frame, so that a game can give it its title and size unseen. It belongs to
 * the thread that opened it, which on macOS must be the process's first.
 */
public final class Window implements Display, AutoCloseable {
    private final long handle;
    private final Framebuffer framebuffer;
    private final int[] across = new int[1];
    private final int[] down = new int[1];
    private final float[] scale = new float[1];

    /** What has happened since the last poll. GLFW may tell of it during other calls too. */
    private final List<Consumer<InputSink>> events = new ArrayList<>();

    /** Windows and X11 measure a window in pixels, macOS and Wayland in points. */
    private float pointsPerUnit = 1;

    private @Nullable Place beforeFullScreen;
    private boolean resized = true;
    private boolean shown;
    private boolean vsync;
    private boolean mouseMoved;
    private double mouseX;
    private double mouseY;

    private record Place(int x, int y, int width, int height) {}

    private Window(long handle) {
        this.handle = handle;
        glfwMakeContextCurrent(handle);
        GL.createCapabilities();
        framebuffer = new Framebuffer();
        // A driver on the CPU does its work in the swap, where it could not be told from waiting.
        setVsync(framebuffer.isAccelerated());
        listen();
        fit();
    }

    /** Opens a window of so many points. */
    public static Window open(String title, int width, int height) throws NoWindowException {
        Desktop.connect();
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_DEPTH_BITS, 0);
        glfwWindowHint(GLFW_STENCIL_BITS, 0);
        glfwWindowHint(GLFW_ALPHA_BITS, 0);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        long handle = glfwCreateWindow(width, height, title, NULL, NULL);
        if (handle == NULL) {
            String reason = Desktop.lastError();
            glfwTerminate();
            throw new NoWindowException(reason);
        }
        return new Window(handle);
    }

    private void listen() {
        glfwSetKeyCallback(handle, (_, key, _, action, _) -> events.add(to -> Keyboard.report(to, key, action)));
        glfwSetMouseButtonCallback(
                handle, (_, button, action, _) -> events.add(to -> Keyboard.report(to, button, action)));
        glfwSetCharCallback(handle, (_, codePoint) -> events.add(to -> to.type(codePoint)));
        glfwSetScrollCallback(handle, (_, _, notches) -> events.add(to -> to.wheel((float) notches)));
        glfwSetWindowCloseCallback(handle, _ -> events.add(InputSink::quit));
        glfwSetFramebufferSizeCallback(handle, (_, _, _) -> resized = true);
        glfwSetWindowContentScaleCallback(handle, (_, _, _) -> resized = true);
        glfwSetCursorPosCallback(handle, (_, x, y) -> {
            mouseX = x;
            mouseY = y;
            mouseMoved = true;
        });
    }

    /** A window that is minimised has no size, and keeps its last. */
    private void fit() {
        resized = false;
        glfwGetWindowContentScale(handle, scale, null);
        glfwGetFramebufferSize(handle, across, down);
        if (across[0] > 0 && down[0] > 0) {
            framebuffer.resize(points(across[0]), points(down[0]), across[0], down[0]);
            glfwGetWindowSize(handle, across, down);
            pointsPerUnit = (float) framebuffer.width() / Math.max(1, across[0]);
        }
    }

    private int points(int pixels) {
        return Math.clamp(Math.round(pixels / (scale[0] > 0 ? scale[0] : 1)), 1, Screen.MAX_SIZE);
    }

    @Override
    public Surface surface() {
        return framebuffer;
    }

    /** Returns the surface with the last frame in its pixels, also if OpenGL drew it. */
    public Surface capture() {
        framebuffer.capture();
        return framebuffer;
    }

    @Override
    public void poll(InputSink sink) {
        if (!shown) {
            shown = true;
            glfwShowWindow(handle);
        }
        glfwPollEvents();
        if (resized) {
            fit();
        }
        if (mouseMoved) {
            mouseMoved = false;
            sink.mouse((float) mouseX * pointsPerUnit, (float) mouseY * pointsPerUnit);
        }
        for (int i = 0; i < events.size(); i++) {
            events.get(i).accept(sink);
        }
        events.clear();
    }

    @Override
    public long present() {
        framebuffer.show();
        long start = System.nanoTime();
        glfwSwapBuffers(handle);
        return vsync ? System.nanoTime() - start : 0;
    }

    @Override
    public void setTitle(String title) {
        glfwSetWindowTitle(handle, title);
    }

    @Override
    public void setSize(int width, int height) {
        int unitsAcross = Math.max(1, Math.round(width / pointsPerUnit));
        int unitsDown = Math.max(1, Math.round(height / pointsPerUnit));
        if (beforeFullScreen == null) {
            glfwSetWindowSize(handle, unitsAcross, unitsDown);
            fit();
        } else {
            beforeFullScreen = new Place(beforeFullScreen.x(), beforeFullScreen.y(), unitsAcross, unitsDown);
        }
    }

    @Override
    public void setFullScreen(boolean on) {
        Place before = beforeFullScreen;
        if (on && before == null) {
            Desktop.primaryMode().ifPresent(mode -> {
                beforeFullScreen = place();
                glfwSetWindowMonitor(
                        handle, glfwGetPrimaryMonitor(), 0, 0, mode.width(), mode.height(), mode.refreshRate());
            });
        } else if (!on && before != null) {
            beforeFullScreen = null;
            glfwSetWindowMonitor(handle, NULL, before.x(), before.y(), before.width(), before.height(), GLFW_DONT_CARE);
        }
        // Some drivers forget the swap interval here.
        setVsync(vsync);
        fit();
    }

    private Place place() {
        int[] x = new int[1];
        int[] y = new int[1];
        glfwGetWindowPos(handle, x, y);
        glfwGetWindowSize(handle, across, down);
        return new Place(x[0], y[0], across[0], down[0]);
    }

    @Override
    public void setVsync(boolean on) {
        vsync = on;
        glfwSwapInterval(on ? 1 : 0);
    }

    @Override
    public void close() {
        GL.setCapabilities(null);
        Callbacks.glfwFreeCallbacks(handle);
        glfwDestroyWindow(handle);
        glfwTerminate();
    }
}
