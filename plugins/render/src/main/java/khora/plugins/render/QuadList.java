package khora.plugins.render;

import static khora.api.render.QuadDevice.FLOATS_PER_QUAD;

import java.util.Arrays;
import khora.api.render.Blend;
import khora.api.render.Filter;
import khora.api.render.Painter;
import khora.api.render.Sprite;

/** One frame's quads, and how to draw them on the CPU. As in OpenGL, a quad covers the pixels whose centres lie in it. */
final class QuadList {
    private static final int FIRST_CAPACITY = 16_384;

    /** Where a pixel's centre falls on the line between two texels, this makes it the later one, as the shader does. */
    private static final double TEXEL_BIAS = 1.0 / 512;

    private float[] quads = {};
    private int[] tints = {};
    private int size;

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    void addAll(float[] moreQuads, int[] moreTints, int count) {
        if (size + count > tints.length) {
            tints = Arrays.copyOf(tints, Math.max(FIRST_CAPACITY, 2 * (size + count)));
            quads = Arrays.copyOf(quads, tints.length * FLOATS_PER_QUAD);
        }
        System.arraycopy(moreQuads, 0, quads, size * FLOATS_PER_QUAD, count * FLOATS_PER_QUAD);
        System.arraycopy(moreTints, 0, tints, size, count);
        size += count;
    }

    /** Draws what lies on a tile of the quads from {@code start} to before {@code end}. */
    void draw(Tile tile, Sprite texture, int start, int end) {
        for (int i = start; i < end; i++) {
            int at = i * FLOATS_PER_QUAD;
            float reach = Math.abs(quads[at + 3]) + Math.abs(quads[at + 5]);
            if (quads[at + 1] + reach >= tile.clip.top && quads[at + 1] - reach <= tile.clip.bottom) {
                drawQuad(tile, texture, at, reach, tints[i]);
            }
        }
    }

    /**
     * Fills a quad row by row. The texture coordinates u and v run from 0 to 1 inside it, and are linear in x. So a row's span is
     * the range of x in which both lie between 0 and 1. Without rotation, all rows have the same.
     */
    private void drawQuad(Tile tile, Sprite texture, int at, float reach, int tint) {
        float[] quad = quads;
        double area = 2 * ((double) quad[at + 2] * quad[at + 5] - (double) quad[at + 3] * quad[at + 4]);
        double uPerX = quad[at + 5] / area;
        double vPerX = -quad[at + 3] / area;
        boolean rotated = quad[at + 3] != 0 || quad[at + 4] != 0;
        int first = ceilClamped(quad[at + 1] - reach - 0.5, tile.clip.top, tile.clip.bottom);
        int bottom = area == 0 ? first : ceilClamped(quad[at + 1] + reach - 0.5, tile.clip.top, tile.clip.bottom);
        double u = 0;
        int start = 0;
        int end = 0;
        for (int y = first; y < bottom; y++) {
            double rise = y + 0.5 - quad[at + 1];
            double v = 0.5 + (0.5 - quad[at]) * vPerX + rise * quad[at + 2] / area;
            if (rotated || y == first) {
                u = 0.5 + (0.5 - quad[at]) * uPerX - rise * quad[at + 4] / area;
                start = ceilClamped(Math.max(entry(u, uPerX), entry(v, vPerX)), tile.clip.left, tile.clip.right);
                end = ceilClamped(-Math.max(entry(u, -uPerX), entry(v, -vPerX)), tile.clip.left, tile.clip.right);
            }
            drawSpan(tile, y * tile.width, start, end, texture, at, u, uPerX, v, vPerX, tint);
        }
    }

    private void drawSpan(
            Tile tile,
            int row,
            int start,
            int end,
            Sprite texture,
            int at,
            double u,
            double uPerX,
            double v,
            double vPerX,
            int tint) {
        int left = (int) quads[at + 6];
        int top = (int) quads[at + 7];
        int across = (int) quads[at + 8];
        int down = (int) quads[at + 9];
        int[] pixels = tile.pixels;
        boolean adds = tile.clip.blend == Blend.ADD;
        boolean smooth = tile.clip.filter == Filter.LINEAR;
        if (across * down == 1 && !adds) {
            fill(pixels, row + start, row + end, Colours.multiply(texture.pixel(left, top), tint));
            return;
        }
        for (int x = start; x < end; x++) {
            int colour = smooth
                    ? Colours.interpolate(
                            texture, left, top, across, down, (u + x * uPerX) * across, (v + x * vPerX) * down)
                    : texture.pixel(left + texel(u + x * uPerX, across), top + texel(v + x * vPerX, down));
            if (colour >>> 24 != 0) {
                int tinted = colour == Painter.WHITE ? tint : Colours.multiply(colour, tint);
                pixels[row + x] = adds ? Colours.add(pixels[row + x], tinted) : Colours.blend(pixels[row + x], tinted);
            }
        }
    }

    /** Returns which of so many texels lies at a texture coordinate from 0 to 1. */
    static int texel(double coordinate, int count) {
        return Math.max(0, Math.min(count - 1, (int) (coordinate * count + TEXEL_BIAS)));
    }

    /** Returns the x at which {@code start + slope * x} comes into the range from 0 to 1. */
    private static double entry(double start, double slope) {
        return slope == 0 ? Double.NEGATIVE_INFINITY : ((slope > 0 ? 0 : 1) - start) / slope;
    }

    private static int ceilClamped(double place, int min, int max) {
        return Math.clamp((long) Math.ceil(place), min, max);
    }

    private static void fill(int[] pixels, int start, int end, int colour) {
        for (int i = start; i < end; i++) {
            pixels[i] = Colours.blend(pixels[i], colour);
        }
    }
}
