package khora.window;

import static org.lwjgl.glfw.GLFW.GLFW_FALSE;
import static org.lwjgl.glfw.GLFW.GLFW_ICONIFIED;
import static org.lwjgl.glfw.GLFW.GLFW_PLATFORM_WAYLAND;
import static org.lwjgl.glfw.GLFW.GLFW_VISIBLE;
import static org.lwjgl.glfw.GLFW.glfwGetMonitorPos;
import static org.lwjgl.glfw.GLFW.glfwGetPlatform;
import static org.lwjgl.glfw.GLFW.glfwGetWindowAttrib;
import static org.lwjgl.glfw.GLFW.glfwGetWindowMonitor;
import static org.lwjgl.glfw.GLFW.glfwGetWindowPos;
import static org.lwjgl.glfw.GLFW.glfwGetWindowSize;
import static org.lwjgl.glfw.GLFW.nglfwGetMonitors;
import static org.lwjgl.glfw.GLFW.nglfwGetVideoMode;
import static org.lwjgl.system.MemoryUtil.NULL;
import static org.lwjgl.system.MemoryUtil.memGetAddress;
import static org.lwjgl.system.MemoryUtil.memGetInt;

import org.lwjgl.glfw.GLFWVidMode;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.Pointer;

/**
 * Follows whether a window can be seen, and the refresh rate of the monitor that it is on. GLFW has no event for a
 * change of mode, so this asks at intervals. It uses the calls that take addresses, since the others allocate.
 */
final class WindowState {
    /** On X11 each question is a round trip to the server. */
    private static final long PERIOD_NANOS = 250_000_000;

    private final long window;
    private final int[] x = new int[1];
    private final int[] y = new int[1];
    private long askedAt = System.nanoTime() - PERIOD_NANOS;
    private boolean everVisible;
    private boolean hidden;
    private int hertz;

    WindowState(long window) {
        this.window = window;
    }

    /** Called before each frame. A hidden window is asked every time, so that its first frame after that is drawn. */
    void update() {
        long now = System.nanoTime();
        if (hidden || now - askedAt >= PERIOD_NANOS) {
            askedAt = now;
            // A window manager takes a moment to show a new window, which is not the user's hiding it.
            boolean visible = glfwGetWindowAttrib(window, GLFW_VISIBLE) != GLFW_FALSE;
            everVisible |= visible;
            hidden = (everVisible && !visible) || glfwGetWindowAttrib(window, GLFW_ICONIFIED) != GLFW_FALSE;
            hertz = hidden ? hertz : findRefreshRate();
        }
    }

    boolean isHidden() {
        return hidden;
    }

    /** Returns the monitor's refresh rate, or 0 if it is unknown. */
    int hertz() {
        return hertz;
    }

    private int findRefreshRate() {
        long fullScreen = glfwGetWindowMonitor(window);
        if (fullScreen != NULL) {
            return hertzOf(fullScreen);
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            long countOut = stack.ncalloc(Integer.BYTES, 1, Integer.BYTES);
            long monitors = nglfwGetMonitors(countOut);
            int count = memGetInt(countOut);
            return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND
                    ? commonRate(monitors, count)
                    : rateOfLargestOverlap(monitors, count);
        }
    }

    /** Wayland does not say where a window is, so its rate is known only if all monitors agree. */
    private static int commonRate(long monitors, int count) {
        int rate = count == 0 ? 0 : hertzOf(monitorAt(monitors, 0));
        for (int i = 1; i < count; i++) {
            if (hertzOf(monitorAt(monitors, i)) != rate) {
                return 0;
            }
        }
        return rate;
    }

    private int rateOfLargestOverlap(long monitors, int count) {
        glfwGetWindowPos(window, x, y);
        int left = x[0];
        int top = y[0];
        glfwGetWindowSize(window, x, y);
        int width = x[0];
        int height = y[0];
        long largest = 0;
        int rate = 0;
        for (int i = 0; i < count; i++) {
            long monitor = monitorAt(monitors, i);
            long mode = nglfwGetVideoMode(monitor);
            if (mode != NULL) {
                glfwGetMonitorPos(monitor, x, y);
                long area = overlap(left, width, x[0], GLFWVidMode.nwidth(mode))
                        * overlap(top, height, y[0], GLFWVidMode.nheight(mode));
                rate = area > largest ? GLFWVidMode.nrefreshRate(mode) : rate;
                largest = Math.max(largest, area);
            }
        }
        return rate;
    }

    private static long overlap(int start, int length, int otherStart, int otherLength) {
        return Math.max(0, Math.min(start + length, otherStart + otherLength) - Math.max(start, otherStart));
    }

    private static long monitorAt(long monitors, int index) {
        return memGetAddress(monitors + (long) index * Pointer.POINTER_SIZE);
    }

    private static int hertzOf(long monitor) {
        long mode = nglfwGetVideoMode(monitor);
        return mode == NULL ? 0 : Math.max(0, GLFWVidMode.nrefreshRate(mode));
    }
}
