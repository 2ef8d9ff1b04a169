package khora.plugins.render;

import java.util.Arrays;
import khora.api.render.SpriteBatch;
import khora.simd.Kernels;

/**
 * Some consecutive copies of a plain batch, which one worker culls and sorts by tile. Within a tile they keep their order, so
 * the picture is the one that drawing them in turn would give.
 */
final class SpriteChunk {
    /** Few enough that the list of those in view stays in the L1 cache. */
    static final int MAX_SPRITES = 8192;

    private static final float[] NO_COORDINATES = {};

    private float[] xs = NO_COORDINATES;
    private float[] ys = NO_COORDINATES;
    private int start;
    private int end;
    private float left;
    private float top;
    private float scale;
    private int reach;

    // The least corner of a copy that touches the surface.
    private int firstX;
    private int firstY;

    /** Where each tile's corners begin in the frame's list. The sort needs two more entries than there are tiles. */
    private int[] tileStarts = {};

    /** Its first place in that list. It has two for each copy. */
    private int offset;

    int visible;

    /** Takes the copies from {@code first} on, and returns the place in the frame's list after its own. */
    int take(SpriteBatch batch, int first, Stamp stamp, float originX, float originY, float zoom, int listOffset) {
        xs = batch.xs();
        ys = batch.ys();
        start = first;
        end = Math.min(Math.min(batch.size(), first + MAX_SPRITES), Math.min(xs.length, ys.length));
        scale = zoom;
        reach = stamp.reach;
        firstX = reach - stamp.lastColumn;
        firstY = reach - stamp.lastRow;
        // Adding 0.5 rounds to the nearest pixel. The reach and 1 more keep the coordinate positive even just off
        // screen, so that
        // the cast in findCorners() rounds down. That method subtracts the 1 again.
        left = originX - stamp.width / 2 + reach + 1.5f;
        top = originY - stamp.height / 2 + reach + 1.5f;
        offset = listOffset;
        return offset + 2 * Math.max(0, end - start);
    }

    /** Writes the corners of the copies that touch the surface to its place in the list, sorted by tile. */
    void cull(Kernels kernels, int width, int height, int[] scratch, int[] corners) {
        int near = kernels.cull(
                xs,
                ys,
                edge(left, 0, -1),
                edge(top, 0, -1),
                edge(left, width + reach, 1),
                edge(top, height + reach, 1),
                start,
                end,
                scratch);
        visible = findCorners(scratch, near, width + reach - 1, height + reach - 1);
        sortByTile(scratch, Tile.countFor(height), corners);
    }

    /** Returns the coordinate that is drawn at a pixel, moved outwards by more than rounding could move a copy. */
    private float edge(float origin, int pixel, int outwards) {
        double margin = 2 + 8.0 * Math.ulp(origin);
        return (float) ((pixel + outwards * margin - origin) / scale);
    }

    /** Replaces rows by corners, in the form that {@link Stamp#draw} takes, and drops those that miss the surface. */
    private int findCorners(int[] rows, int count, int lastX, int lastY) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int x = (int) (xs[rows[i]] * scale + left) - 1;
            int y = (int) (ys[rows[i]] * scale + top) - 1;
            if (x >= firstX && y >= firstY && x <= lastX && y <= lastY) {
                rows[kept++] = y << 16 | x;
            }
        }
        return kept;
    }

    private void sortByTile(int[] found, int tiles, int[] corners) {
        if (tileStarts.length != tiles + 2) {
            tileStarts = new int[tiles + 2];
        }
        int[] starts = tileStarts;
        Arrays.fill(starts, 0);
        for (int i = 0; i < visible; i++) {
            int upper = upperTile(found[i]);
            starts[upper + 2]++;
            if (lowerTile(found[i], tiles) > upper) {
                starts[upper + 3]++;
            }
        }
        starts[0] = starts[1] = offset;
        for (int tile = 2; tile < starts.length; tile++) {
            starts[tile] += starts[tile - 1];
        }
        // The entry after a tile's own serves as its write cursor, and so ends up at the start of the next tile.
        for (int i = 0; i < visible; i++) {
            int upper = upperTile(found[i]);
            corners[starts[upper + 1]++] = found[i];
            if (lowerTile(found[i], tiles) > upper) {
                corners[starts[upper + 2]++] = found[i];
            }
        }
    }

    private int upperTile(int corner) {
        return Tile.ofRow(Math.max(0, (corner >>> 16) - reach));
    }

    private static int lowerTile(int corner, int tiles) {
        return Math.min(tiles - 1, Tile.ofRow(corner >>> 16));
    }

    void draw(Tile tile, Stamp stamp, int[] corners) {
        stamp.draw(tile, corners, tileStarts[tile.number], tileStarts[tile.number + 1]);
    }

    /** Lets go of the batch's arrays. */
    void release() {
        xs = ys = NO_COORDINATES;
    }
}
