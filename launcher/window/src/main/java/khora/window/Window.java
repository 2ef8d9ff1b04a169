package khora.window;

import static org.lwjgl.glfw.GLFW.GLFW_ALPHA_BITS;
import static org.lwjgl.glfw.GLFW.GLFW_ARROW_CURSOR;
import static org.lwjgl.glfw.GLFW.GLFW_CONTEXT_VERSION_MAJOR;
import static org.lwjgl.glfw.GLFW.GLFW_CONTEXT_VERSION_MINOR;
import static org.lwjgl.glfw.GLFW.GLFW_CROSSHAIR_CURSOR;
import static org.lwjgl.glfw.GLFW.GLFW_CURSOR;
import static org.lwjgl.glfw.GLFW.GLFW_CURSOR_DISABLED;
import static org.lwjgl.glfw.GLFW.GLFW_CURSOR_HIDDEN;
import static org.lwjgl.glfw.GLFW.GLFW_CURSOR_NORMAL;
import static org.lwjgl.glfw.GLFW.GLFW_DEPTH_BITS;
import static org.lwjgl.glfw.GLFW.GLFW_DONT_CARE;
import static org.lwjgl.glfw.GLFW.GLFW_FALSE;
import static org.lwjgl.glfw.GLFW.GLFW_IBEAM_CURSOR;
import static org.lwjgl.glfw.GLFW.GLFW_OPENGL_CORE_PROFILE;
import static org.lwjgl.glfw.GLFW.GLFW_OPENGL_FORWARD_COMPAT;
import static org.lwjgl.glfw.GLFW.GLFW_OPENGL_PROFILE;
import static org.lwjgl.glfw.GLFW.GLFW_POINTING_HAND_CURSOR;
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
import static org.lwjgl.glfw.GLFW.glfwSetCursor;
import static org.lwjgl.glfw.GLFW.glfwSetCursorPosCallback;
import static org.lwjgl.glfw.GLFW.glfwSetFramebufferSizeCallback;
import static org.lwjgl.glfw.GLFW.glfwSetInputMode;
import static org.lwjgl.glfw.GLFW.glfwSetKeyCallback;
import static org.lwjgl.glfw.GLFW.glfwSetMouseButtonCallback;
import static org.lwjgl.glfw.GLFW.glfwSetScrollCallback;
import static org.lwjgl.glfw.GLFW.glfwSetWindowCloseCallback;
import static org.lwjgl.glfw.GLFW.glfwSetWindowContentScaleCallback;
import static org.lwjgl.glfw.GLFW.glfwSetWindowFocusCallback;
import static org.lwjgl.glfw.GLFW.glfwSetWindowMonitor;
import static org.lwjgl.glfw.GLFW.glfwSetWindowSize;
import static org.lwjgl.glfw.GLFW.glfwSetWindowTitle;
import static org.lwjgl.glfw.GLFW.glfwShowWindow;
import static org.lwjgl.glfw.GLFW.glfwSwapBuffers;
import static org.lwjgl.glfw.GLFW.glfwSwapInterval;
import static org.lwjgl.glfw.GLFW.glfwTerminate;
import static org.lwjgl.glfw.GLFW.glfwWindowHint;
import static org.lwjgl.opengl.GL33C.GL_COLOR_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.GL_DRAW_FRAMEBUFFER;
import static org.lwjgl.opengl.GL33C.GL_SCISSOR_TEST;
import static org.lwjgl.opengl.GL33C.glBindFramebuffer;
import static org.lwjgl.opengl.GL33C.glClear;
import static org.lwjgl.opengl.GL33C.glDisable;
import static org.lwjgl.opengl.GL33C.glEnable;
import static org.lwjgl.opengl.GL33C.glFinish;
import static org.lwjgl.opengl.GL33C.glFlush;
import static org.lwjgl.opengl.GL33C.glScissor;
import static org.lwjgl.system.MemoryUtil.NULL;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import khora.api.game.Cursor;
import khora.api.game.Screen;
import khora.api.render.Surface;
import khora.engine.Display;
import khora.engine.InputSink;
import org.jspecify.annotations.Nullable;
import org.lwjgl.glfw.Callbacks;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.opengl.GL;

/**
 * A desktop window with an OpenGL context. It stays hidden until the first frame, so that a game can set its title and
 * size before it appears. Only the thread that opened it may use it, and on macOS that must be the process's first
 * thread.
 */
public final class Window implements Display, AutoCloseable {
    private final long handle;
    private final WindowSurface surface;
    private final WindowState state;
    private final Gamepads gamepads = new Gamepads(Gamepads.OF_GLFW);
    private final Map<Integer, Long> cursors = new HashMap<>();
    /** GLFW returns values through arrays. These are reused, so that a frame allocates nothing. */
    private final int[] widthOut = new int[1];

    private final int[] heightOut = new int[1];
    private final float[] scale = new float[1];

    /**
     * The input since the last poll. It is queued because GLFW may also run callbacks during calls other than polling.
     */
    private final List<Consumer<InputSink>> events = new ArrayList<>();

    /** Windows and X11 measure a window in pixels, macOS and Wayland in points. */
    private float pointsPerUnit = 1;

    private @Nullable Bounds beforeFullScreen;
    private boolean resized = true;
    private boolean shown;
    private boolean vsync;
    private boolean mouseMoved;
    private double mouseX;
    private double mouseY;

    private record Bounds(int x, int y, int width, int height) {}

    private Window(long handle) {
        this.handle = handle;
        glfwMakeContextCurrent(handle);
        GL.createCapabilities();
        surface = new WindowSurface();
        state = new WindowState(handle);
        // A software driver copies the picture during the buffer swap. With vsync on, that would count as waiting.
        setVsync(surface.isAccelerated());
        installCallbacks();
        updateSize();
    }

    /** Opens a window whose size is given in points. */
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

    private void installCallbacks() {
        glfwSetKeyCallback(handle, (_, key, _, action, _) -> queue(to -> KeyCodes.report(to, key, action)));
        glfwSetMouseButtonCallback(handle, (_, button, action, _) -> queue(to -> KeyCodes.report(to, button, action)));
        glfwSetCharCallback(handle, (_, codePoint) -> queue(to -> to.type(codePoint)));
        glfwSetScrollCallback(handle, (_, _, notches) -> queue(to -> to.wheel((float) notches)));
        glfwSetWindowFocusCallback(handle, (_, focused) -> queue(to -> to.focus(focused)));
        glfwSetWindowCloseCallback(handle, _ -> events.add(InputSink::quit));
        glfwSetFramebufferSizeCallback(handle, (_, _, _) -> resized = true);
        glfwSetWindowContentScaleCallback(handle, (_, _, _) -> resized = true);
        glfwSetCursorPosCallback(handle, (_, x, y) -> {
            mouseX = x;
            mouseY = y;
            mouseMoved = true;
        });
    }

    /** Queues an event, after the place that the mouse had moved to by then. */
    private void queue(Consumer<InputSink> event) {
        if (mouseMoved) {
            mouseMoved = false;
            float x = (float) mouseX * pointsPerUnit;
            float y = (float) mouseY * pointsPerUnit;
            events.add(to -> to.mouse(x, y));
        }
        events.add(event);
    }

    /**
     * Resizes the surface to match the window. A minimised window has a size of zero, so the surface then keeps its
     * last size.
     */
    private void updateSize() {
        resized = false;
        glfwGetWindowContentScale(handle, scale, null);
        glfwGetFramebufferSize(handle, widthOut, heightOut);
        if (widthOut[0] > 0 && heightOut[0] > 0) {
            surface.resize(points(widthOut[0]), points(heightOut[0]), widthOut[0], heightOut[0]);
            glfwGetWindowSize(handle, widthOut, heightOut);
            pointsPerUnit = (float) surface.width() / Math.max(1, widthOut[0]);
        }
    }

    private int points(int pixels) {
        return Math.clamp(Math.round(pixels / (scale[0] > 0 ? scale[0] : 1)), 1, Screen.MAX_SIZE);
    }

    @Override
    public Surface surface() {
        return surface;
    }

    /** Returns the surface with the last frame in its pixels, even if OpenGL drew that frame. */
    public Surface capture() {
        surface.capture();
        return surface;
    }

    @Override
    public void poll(InputSink sink) {
        if (!shown) {
            shown = true;
            glfwShowWindow(handle);
        }
        glfwPollEvents();
        state.update();
        if (resized) {
            updateSize();
        }
        for (int i = 0; i < events.size(); i++) {
            events.get(i).accept(sink);
        }
        events.clear();
        if (mouseMoved) {
            mouseMoved = false;
            sink.mouse((float) mouseX * pointsPerUnit, (float) mouseY * pointsPerUnit);
        }
        gamepads.poll(sink);
    }

    @Override
    public long present() {
        surface.blitToWindow();
        if (state.isHidden()) {
            // Swapping the buffers of a window that is not shown may block until it is.
            glFlush();
            return 0;
        }
        if (!vsync) {
            glfwSwapBuffers(handle);
            return 0;
        }
        if (!surface.isAccelerated()) {
            // What a software driver still has to draw is work.
            glFinish();
        }
        long start = System.nanoTime();
        glfwSwapBuffers(handle);
        awaitBackBuffer();
        return System.nanoTime() - start;
    }

    /**
     * Many drivers only queue a swap, and wait for the refresh in the next call that draws. That would be the renderer's,
     * and count as its work. Clearing one pixel of the new back buffer brings the wait here.
     */
    private static void awaitBackBuffer() {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, 0, 1, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        glDisable(GL_SCISSOR_TEST);
        glFinish();
    }

    @Override
    public double refreshRate() {
        return vsync ? state.hertz() : 0;
    }

    @Override
    public boolean isHidden() {
        return state.isHidden();
    }

    @Override
    public void setTitle(String title) {
        glfwSetWindowTitle(handle, title);
    }

    @Override
    public void setSize(int width, int height) {
        int widthInUnits = Math.max(1, Math.round(width / pointsPerUnit));
        int heightInUnits = Math.max(1, Math.round(height / pointsPerUnit));
        if (beforeFullScreen == null) {
            glfwSetWindowSize(handle, widthInUnits, heightInUnits);
            updateSize();
        } else {
            beforeFullScreen = new Bounds(beforeFullScreen.x(), beforeFullScreen.y(), widthInUnits, heightInUnits);
        }
    }

    @Override
    public void setFullScreen(boolean on) {
        Bounds before = beforeFullScreen;
        if (on && before == null) {
            Desktop.primaryMode().ifPresent(mode -> {
                beforeFullScreen = bounds();
                glfwSetWindowMonitor(
                        handle, glfwGetPrimaryMonitor(), 0, 0, mode.width(), mode.height(), mode.refreshRate());
            });
        } else if (!on && before != null) {
            beforeFullScreen = null;
            glfwSetWindowMonitor(handle, NULL, before.x(), before.y(), before.width(), before.height(), GLFW_DONT_CARE);
        }
        // Some drivers reset the swap interval when the window changes its monitor.
        setVsync(vsync);
        updateSize();
    }

    private Bounds bounds() {
        int[] x = new int[1];
        int[] y = new int[1];
        glfwGetWindowPos(handle, x, y);
        glfwGetWindowSize(handle, widthOut, heightOut);
        return new Bounds(x[0], y[0], widthOut[0], heightOut[0]);
    }

    @Override
    public void setVsync(boolean on) {
        vsync = on;
        glfwSwapInterval(on ? 1 : 0);
    }

    @Override
    public void setCursor(Cursor cursor) {
        int shape = switch (cursor) {
            case HAND -> GLFW_POINTING_HAND_CURSOR;
            case TEXT -> GLFW_IBEAM_CURSOR;
            case CROSSHAIR -> GLFW_CROSSHAIR_CURSOR;
            case ARROW, HIDDEN, CAPTURED -> GLFW_ARROW_CURSOR;
        };
        glfwSetCursor(handle, cursors.computeIfAbsent(shape, GLFW::glfwCreateStandardCursor));
        glfwSetInputMode(
                handle,
                GLFW_CURSOR,
                cursor == Cursor.CAPTURED
                        ? GLFW_CURSOR_DISABLED
                        : cursor == Cursor.HIDDEN ? GLFW_CURSOR_HIDDEN : GLFW_CURSOR_NORMAL);
    }

    @Override
    public void close() {
        GL.setCapabilities(null);
        Callbacks.glfwFreeCallbacks(handle);
        glfwDestroyWindow(handle);
        glfwTerminate();
    }
}
