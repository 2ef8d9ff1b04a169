import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.locks.LockSupport;
import khora.api.render.QuadDevice;
import khora.window.Window;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GLCapabilities;

/**
 * Draws in a real window whose driver is made to wait for the refresh in the first glClear after a frame, and prints
 * where each wait fell.
 */
public final class LazyDriver {
    private static final long WAIT_NANOS = 20_000_000;
    private static String caller = "";
    private static boolean swapPending;

    public static void main(String[] arguments) throws Exception {
        try (Window window = Window.open("lazy", 64, 64)) {
            window.setVsync(true);
            GLCapabilities gl = GL.getCapabilities();
            replace(gl.getAddressBuffer(), gl.glClear);
            QuadDevice device = window.surface().device().orElseThrow();
            for (int frame = 0; frame < 3; frame++) {
                caller = "renderer";
                device.begin(0);
                device.end();
                caller = "present";
                swapPending = true;
                System.out.println(window.present() >= WAIT_NANOS ? "counted as waiting" : "not counted");
            }
        }
    }

    private static void clear(int mask) {
        if (swapPending) {
            swapPending = false;
            System.out.println("waited in " + caller);
            for (long start = System.nanoTime(); System.nanoTime() - start < WAIT_NANOS; ) {
                LockSupport.parkNanos(WAIT_NANOS);
            }
        }
    }

    /** LWJGL calls OpenGL through this table of addresses. */
    private static void replace(PointerBuffer table, long function) throws ReflectiveOperationException {
        MethodHandle clear = MethodHandles.lookup()
                .findStatic(LazyDriver.class, "clear", MethodType.methodType(void.class, int.class));
        long stub = Linker.nativeLinker()
                .upcallStub(clear, FunctionDescriptor.ofVoid(ValueLayout.JAVA_INT), Arena.global())
                .address();
        for (int i = 0; i < table.limit(); i++) {
            if (table.get(i) == function) {
                table.put(i, stub);
            }
        }
    }
}
