package khora.plugins.render;

import java.util.Arrays;
import khora.api.render.Surface;

/** The pixels being drawn on, with the operations that clip. */
final class Canvas {
    int[] pixels = {};
    int width;
    int height;

    void begin(Surface surface, int background) {
        pixels = surface.pixels();
        width = surface.width();
        height = surface.height();
        Arrays.fill(pixels, 0, width * height, background);
    }

    void plot(int x, int y, int colour) {
        if (x >= 0 && x < width && y >= 0 && y < height) {
            pixels[y * width + x] = blend(pixels[y * width + x], colour);
        }
    }

    void fill(int left, int top, int right, int bottom, int colour) {
        for (int y = Math.max(0, top); y < Math.min(height, bottom); y++) {
            for (int at = y * width + Math.clamp(left, 0, width), end = y * width + Math.clamp(right, 0, width);
                    at < end;
                    at++) {
                pixels[at] = blend(pixels[at], colour);
            }
        }
    }

    /** Lays a colour over another by its alpha, red and blue in one multiplication. */
    static int blend(int below, int colour) {
        int alpha = (colour >>> 24) + (colour >>> 31);
        int redAndBlue = ((colour & 0xFF00FF) * alpha + (below & 0xFF00FF) * (256 - alpha)) >>> 8 & 0xFF00FF;
        int green = ((colour & 0xFF00) * alpha + (below & 0xFF00) * (256 - alpha)) >>> 8 & 0xFF00;
        return redAndBlue | green;
    }
}
