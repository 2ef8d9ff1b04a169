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
}
