package khora.plugins.render;

import khora.api.render.Painter;
import khora.api.render.Sprite;

/** Arithmetic on colours of the form 0xAARRGGBB. */
final class Colours {
    static final int OPAQUE = 0xFF00_0000;

    private Colours() {}

    static boolean isOpaque(int colour) {
        return colour >>> 24 == 0xFF;
    }

    /** Blends a colour over another by its alpha. Red and blue share one multiplication. */
    static int blend(int below, int colour) {
        int alpha = (colour >>> 24) + (colour >>> 31);
        int redAndBlue = ((colour & 0xFF00FF) * alpha + (below & 0xFF00FF) * (256 - alpha)) >>> 8 & 0xFF00FF;
        int green = ((colour & 0xFF00) * alpha + (below & 0xFF00) * (256 - alpha)) >>> 8 & 0xFF00;
        return redAndBlue | green;
    }

    static int multiply(int colour, int tint) {
        if (tint == Painter.WHITE) {
            return colour;
        }
        int product = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            product |= (((colour >>> shift & 0xFF) * (tint >>> shift & 0xFF) + 127) / 255) << shift;
        }
        return product;
    }

    /** Adds a colour, times its alpha, to another. */
    static int add(int below, int colour) {
        int light = blend(0, colour);
        int sum = 0;
        for (int shift = 0; shift < 3 * Byte.SIZE; shift += Byte.SIZE) {
            sum |= Math.min(0xFF, (below >>> shift & 0xFF) + (light >>> shift & 0xFF)) << shift;
        }
        return sum;
    }

    /**
     * Mixes the four texels around a point of a region. Each counts by its alpha too, so the colour of a clear texel does not show
     * at an edge.
     */
    static int interpolate(Sprite texture, int left, int top, int across, int down, double x, double y) {
        int column = (int) Math.floor(x - 0.5);
        int row = (int) Math.floor(y - 0.5);
        float right = (float) (x - 0.5 - column);
        float lower = (float) (y - 0.5 - row);
        float alpha = 0;
        float red = 0;
        float green = 0;
        float blue = 0;
        for (int corner = 0; corner < 4; corner++) {
            int texel = texture.pixel(
                    left + Math.clamp(column + corner % 2L, 0, across - 1),
                    top + Math.clamp(row + corner / 2L, 0, down - 1));
            float weight = (corner % 2 == 0 ? 1 - right : right) * (corner < 2 ? 1 - lower : lower) * (texel >>> 24);
            alpha += weight;
            red += weight * (texel >>> 16 & 0xFF);
            green += weight * (texel >>> 8 & 0xFF);
            blue += weight * (texel & 0xFF);
        }
        return alpha == 0
                ? 0
                : Math.round(alpha) << 24
                        | Math.round(red / alpha) << 16
                        | Math.round(green / alpha) << 8
                        | Math.round(blue / alpha);
    }
}
