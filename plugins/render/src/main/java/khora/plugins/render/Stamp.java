package khora.plugins.render;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.render.Sprite;

/**
 * A small sprite, pre-scaled and stored as a list of its visible pixels. Drawing it wholly inside the surface is then a
 * series of stores with no bounds or transparency tests.
 */
final class Stamp {
    private record Pixel(int x, int y, int colour) {}

    /** The translucent pixels come first; there are {@link #blended} of them. */
    private final Pixel[] visiblePixels;

    private final int[] colours;
    private final int[] offsets;
    private final int blended;
    private int offsetsWidth = -1;

    final float width;
    final float height;

    /** No pixel lies further from the top left corner, along either axis. */
    final int reach;

    final int lastColumn;
    final int lastRow;

    Stamp(Sprite sprite, float scale) {
        width = sprite.width() * scale;
        height = sprite.height() * scale;

        List<Pixel> all = new ArrayList<>();
        int columns = cover(width);
        int rows = cover(height);
        for (int y = 0; y < rows; y++) {
            for (int x = 0; x < columns; x++) {
                int colour = sprite.pixel(
                        QuadList.texel((x + 0.5) / columns, sprite.width()),
                        QuadList.texel((y + 0.5) / rows, sprite.height()));
                if (colour >>> 24 != 0) {
                    all.add(new Pixel(x, y, colour));
                }
            }
        }
        lastColumn = all.stream().mapToInt(Pixel::x).max().orElse(0);
        lastRow = all.stream().mapToInt(Pixel::y).max().orElse(0);
        reach = Math.max(lastColumn, lastRow);
        visiblePixels = all.stream()
                .sorted(Comparator.comparing(pixel -> Colours.isOpaque(pixel.colour())))
                .toArray(Pixel[]::new);
        colours = Stream.of(visiblePixels).mapToInt(Pixel::colour).toArray();
        offsets = new int[visiblePixels.length];
        blended = (int) IntStream.of(colours)
                .filter(colour -> !Colours.isOpaque(colour))
                .count();
    }

    /**
     * Returns the pixels that a crowd's sprite takes along a length. All copies are alike, so that they do not wobble as they move, and
     * rounding up leaves no gap between two that touch.
     */
    static int cover(float length) {
        return (int) Math.ceil(length - 1e-3f);
    }

    /** Must come before {@link #draw}, which several workers may then call at once. */
    void prepareFor(int columns) {
        if (offsetsWidth != columns) {
            offsetsWidth = columns;
            for (int i = 0; i < visiblePixels.length; i++) {
                offsets[i] = visiblePixels[i].y() * columns + visiblePixels[i].x();
            }
        }
    }

    /**
     * Draws what lies on a tile of the sprite at each of some corners. A corner is packed as {@code y << 16 | x}, with {@link
     * #reach} added to both so that neither is negative.
     */
    void draw(Tile tile, int[] corners, int start, int end) {
        int[] pixels = tile.pixels;
        int columns = tile.width;
        DrawState clip = tile.clip;
        if (reach == 0 && blended == 0 && colours.length == 1 && !tile.isClipped()) {
            for (int copy = start, colour = colours[0]; copy < end; copy++) {
                pixels[(corners[copy] >>> 16) * columns + (corners[copy] & 0xFFFF)] = colour;
            }
            return;
        }
        for (int copy = start; copy < end; copy++) {
            int x = (corners[copy] & 0xFFFF) - reach;
            int y = (corners[copy] >>> 16) - reach;
            if (x >= clip.left && x < clip.right - reach && y >= clip.top && y < clip.bottom - reach) {
                drawInside(pixels, y * columns + x);
            } else {
                drawClipped(tile, x, y);
            }
        }
    }

    private void drawInside(int[] pixels, int corner) {
        for (int i = 0; i < blended; i++) {
            pixels[corner + offsets[i]] = Colours.blend(pixels[corner + offsets[i]], colours[i]);
        }
        for (int i = blended; i < offsets.length; i++) {
            pixels[corner + offsets[i]] = colours[i];
        }
    }

    private void drawClipped(Tile tile, int left, int top) {
        for (Pixel pixel : visiblePixels) {
            int x = left + pixel.x();
            int y = top + pixel.y();
            if (x >= tile.clip.left && x < tile.clip.right && y >= tile.clip.top && y < tile.clip.bottom) {
                int at = y * tile.width + x;
                tile.pixels[at] = Colours.isOpaque(pixel.colour())
                        ? pixel.colour()
                        : Colours.blend(tile.pixels[at], pixel.colour());
            }
        }
    }
}
