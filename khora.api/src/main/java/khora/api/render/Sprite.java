package khora.api.render;

import java.util.Map;

/** A small image. Immutable. */
public final class Sprite {
    /** The most pixels on a side. */
    public static final int MAX_SIZE = 1024;

    private final int width;
    private final int[] pixels;

    private Sprite(int width, int[] pixels) {
        this.width = width;
        this.pixels = pixels;
    }

    /** Returns a sprite with a copy of these pixels, row by row from the top. */
    public static Sprite of(int width, int height, int[] argb) {
        if (width < 1 || height < 1 || width > MAX_SIZE || height > MAX_SIZE || argb.length != width * height) {
            throw new IllegalArgumentException("A sprite has 1 to " + MAX_SIZE + " pixels a side and a colour for each;"
                    + " this one is " + width + " by " + height + " with " + argb.length + ".");
        }
        return new Sprite(width, argb.clone());
    }

    /** Returns a sprite drawn as text, a character per pixel. A character that is not in the palette is clear. */
    public static Sprite drawn(Map<Character, Integer> palette, String picture) {
        String[] rows = picture.lines().toArray(String[]::new);
        int width = picture.lines().mapToInt(String::length).max().orElse(0);
        int[] argb = new int[width * rows.length];
        for (int y = 0; y < rows.length; y++) {
            for (int x = 0; x < rows[y].length(); x++) {
                argb[y * width + x] = palette.getOrDefault(rows[y].charAt(x), 0);
            }
        }
        return of(width, rows.length, argb);
    }

    /** Returns the width in pixels. */
    public int width() {
        return width;
    }

    /** Returns the height in pixels. */
    public int height() {
        return pixels.length / width;
    }

    /** Returns a pixel's colour. */
    public int pixel(int x, int y) {
        return pixels[y * width + x];
    }
}
