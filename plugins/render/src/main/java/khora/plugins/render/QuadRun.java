package khora.plugins.render;

import static java.util.Objects.requireNonNull;

import khora.api.render.QuadDevice;
import khora.api.render.Sprite;
import khora.api.render.Surface;
import org.jspecify.annotations.Nullable;

/** Gathers the quads that share a texture, and leaves out those that miss the screen. */
final class QuadRun {
    private final float[] quads = new float[QuadDevice.MAX_QUADS * QuadDevice.FLOATS_PER_QUAD];
    private final int[] tints = new int[QuadDevice.MAX_QUADS];
    private final Surface surface;
    private @Nullable QuadDevice device;
    private Sprite texture = Font.SHEET;
    private int count;
    private int width;
    private int height;
    private int regionLeft;
    private int regionTop;
    private int regionWidth;
    private int regionHeight;

    QuadRun(Surface surface) {
        this.surface = surface;
    }

    void begin(QuadDevice target, int background) {
        device = target;
        width = surface.width();
        height = surface.height();
        count = 0;
        target.begin(background);
    }

    /** Sets what the following quads show. */
    void show(Sprite sheet, int left, int top, int across, int down) {
        if (sheet != texture) {
            flush();
            texture = sheet;
        }
        regionLeft = left;
        regionTop = top;
        regionWidth = across;
        regionHeight = down;
    }

    /** Adds a quad whose corner lies on a whole point, so that no pixel's centre falls between two of the texture's. */
    void addUpright(float left, float top, float across, float down, int tint) {
        add(snap(left) + Math.abs(across) / 2, snap(top) + Math.abs(down) / 2, across / 2, 0, 0, down / 2, tint);
    }

    static float snap(float coordinate) {
        return (float) Math.floor(coordinate + 0.5f);
    }

    /** Adds a quad as {@link QuadDevice#FLOATS_PER_QUAD} describes it. One with a figure that is not finite is left out. */
    void add(float x, float y, float rightX, float rightY, float downX, float downY, int tint) {
        float reachX = Math.abs(rightX) + Math.abs(downX);
        float reachY = Math.abs(rightY) + Math.abs(downY);
        if (x + reachX > 0
                && x - reachX < width
                && y + reachY > 0
                && y - reachY < height
                && Float.isFinite(reachX + reachY)) {
            int at = count * QuadDevice.FLOATS_PER_QUAD;
            quads[at] = x;
            quads[at + 1] = y;
            quads[at + 2] = rightX;
            quads[at + 3] = rightY;
            quads[at + 4] = downX;
            quads[at + 5] = downY;
            quads[at + 6] = regionLeft;
            quads[at + 7] = regionTop;
            quads[at + 8] = regionWidth;
            quads[at + 9] = regionHeight;
            tints[count++] = tint;
            if (count == tints.length) {
                flush();
            }
        }
    }

    void flush() {
        if (count > 0) {
            requireNonNull(device).draw(texture, quads, tints, count);
            count = 0;
        }
    }

    /** Lets go of the texture, whose bundle may want to leave. */
    void end() {
        flush();
        texture = Font.SHEET;
        requireNonNull(device).end();
    }
}
