package khora.plugins.render;

/**
 * A strip of the picture, as wide as the surface, which one worker draws. Whole rows keep its pixels together in memory, so
 * they stay in that worker's cache from clearing to the last sprite.
 */
final class Tile {
    private static final int ROW_BITS = 6;

    /** No stamp is higher, so one touches at most two tiles. */
    static final int ROWS = 1 << ROW_BITS;

    int[] pixels = {};
    int width;
    int number;
    int top;
    int bottom;

    /** The state of the call that is being drawn, with its rectangle cut down to this tile. */
    final DrawState clip = new DrawState();

    static int countFor(int height) {
        return Math.ceilDiv(height, ROWS);
    }

    static int ofRow(int y) {
        return y >> ROW_BITS;
    }

    void pointAt(int[] surfacePixels, int surfaceWidth, int surfaceHeight, int tile) {
        pixels = surfacePixels;
        width = surfaceWidth;
        number = tile;
        top = tile * ROWS;
        bottom = Math.min(surfaceHeight, top + ROWS);
    }

    void confineTo(DrawState state) {
        int clipLeft = Math.clamp(state.left, 0, width);
        int clipTop = Math.clamp(state.top, top, bottom);
        clip.set(
                clipLeft,
                clipTop,
                Math.clamp(state.right, clipLeft, width),
                Math.clamp(state.bottom, clipTop, bottom),
                state.blend,
                state.filter);
    }

    boolean isClipped() {
        return clip.left > 0 || clip.right < width || clip.top > top || clip.bottom < bottom;
    }
}
