package khora.api.render;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** An image, in colours of the form 0xAARRGGBB. Immutable. */
public final class Sprite {
    /** The most pixels on a side. */
    public static final int MAX_SIZE = 4096;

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

    /**
     * Reads a PNG from the jar of a class.
     *
     * @param resource its path from the class's package or, with a leading slash, from the jar's root
     */
    public static Sprite load(Class<?> owner, String resource) {
        try (InputStream bytes = owner.getResourceAsStream(resource)) {
            if (bytes == null) {
                throw new IllegalArgumentException(
                        "There is no " + resource + " for " + owner.getName() + ". Put it under src/main/resources/"
                                + (resource.startsWith("/")
                                        ? ""
                                        : owner.getPackageName().replace('.', '/')) + ".");
            }
            return Png.read(bytes);
        } catch (IOException e) {
            throw new IllegalArgumentException(resource + " cannot be read as a PNG: " + e.getMessage() + ".", e);
        }
    }

    /** Reads a PNG from a stream, which stays open. The exception says what is wrong with it. */
    public static Sprite read(InputStream png) throws IOException {
        return Png.read(png);
    }

    /** Returns a part of this sprite. */
    public Sprite region(int left, int top, int regionWidth, int regionHeight) {
        if (left < 0
                || top < 0
                || regionWidth < 1
                || regionHeight < 1
                || regionWidth > width - left
                || regionHeight > height() - top) {
            throw new IllegalArgumentException("A sprite of " + width + " by " + height() + " has no region of "
                    + regionWidth + " by " + regionHeight + " at " + left + ", " + top + ".");
        }
        int[] argb = new int[regionWidth * regionHeight];
        for (int y = 0; y < regionHeight; y++) {
            System.arraycopy(pixels, (top + y) * width + left, argb, y * regionWidth, regionWidth);
        }
        return new Sprite(regionWidth, argb);
    }

    /** Cuts a sheet into cells of one size, and returns them row by row. */
    public List<Sprite> cut(int cellWidth, int cellHeight) {
        if (cellWidth < 1 || cellHeight < 1 || width % cellWidth != 0 || height() % cellHeight != 0) {
            throw new IllegalArgumentException("A sheet of " + width + " by " + height()
                    + " does not divide into cells of " + cellWidth + " by " + cellHeight + ".");
        }
        int columns = width / cellWidth;
        return IntStream.range(0, columns * (height() / cellHeight))
                .mapToObj(
                        cell -> region(cell % columns * cellWidth, cell / columns * cellHeight, cellWidth, cellHeight))
                .toList();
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
