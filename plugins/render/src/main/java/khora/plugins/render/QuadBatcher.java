package khora.plugins.render;

import static java.util.Objects.requireNonNull;

import khora.api.render.Blend;
import khora.api.render.Filter;
import khora.api.render.QuadDevice;
import khora.api.render.Sprite;
import khora.api.render.Surface;
import org.jspecify.annotations.Nullable;

/** Batches consecutive quads that share a texture into one draw call, and culls those that are off screen. */
final class QuadBatcher {
    private final float[] quads = new float[QuadDevice.MAX_QUADS * QuadDevice.FLOATS_PER_QUAD];
    private final int[] tints = new int[QuadDevice.MAX_QUADS];
    private final Surface surface;
    private final DrawState state = new DrawState();
    private @Nullable QuadDevice device;
    private Sprite texture = PixelFont.SHEET;
    private int count;

    private int regionLeft;
    private int regionTop;
    private int regionWidth;
    private int regionHeight;

    QuadBatcher(Surface surface) {
        this.surface = surface;
    }

    void begin(QuadDevice target, int background) {
        device = target;
        state.set(0, 0, surface.width(), surface.height(), Blend.NORMAL, Filter.NEAREST);
        count = 0;
        target.begin(background);
    }

    /** Sets how the following quads are drawn. */
    void setState(DrawState next) {
        if (!state.isSameAs(next)) {
            flush();
            state.copy(next);
            requireNonNull(device).setState(next.left, next.top, next.right, next.bottom, next.blend, next.filter);
        }
    }

    /** Sets the texture and the region of it for the following quads. */
    void setTexture(Sprite sheet, int left, int top, int across, int down) {
        if (sheet != texture) {
            flush();
            texture = sheet;
        }
        regionLeft = left;
        regionTop = top;
        regionWidth = across;
        regionHeight = down;
    }

    /** Adds an unrotated quad of a size, with its corner snapped to a whole point. */
    boolean addAxisAligned(float left, float top, float across, float down, int tint) {
        return add(snap(left) + across / 2, snap(top) + down / 2, across / 2, 0, 0, down / 2, tint);
    }

    static float snap(double coordinate) {
        return (float) Math.floor(coordinate + 0.5);
    }

    /**
     * Adds a quad as {@link QuadDevice#FLOATS_PER_QUAD} describes it. One with a coordinate that is not finite is
     * dropped, as is one off screen. Says whether it was kept.
     */
    boolean add(float x, float y, float rightX, float rightY, float downX, float downY, int tint) {
        float reachX = Math.abs(rightX) + Math.abs(downX);
        float reachY = Math.abs(rightY) + Math.abs(downY);
        if (x + reachX > state.left
                && x - reachX < state.right
                && y + reachY > state.top
                && y - reachY < state.bottom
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
            return true;
        }
        return false;
    }

    void flush() {
        if (count > 0) {
            requireNonNull(device).draw(texture, quads, tints, count);
            count = 0;
        }
    }

    /** Ends the frame, and drops the texture so that it does not keep a removed bundle in memory. */
    void end() {
        flush();
        texture = PixelFont.SHEET;
        requireNonNull(device).end();
    }
}
