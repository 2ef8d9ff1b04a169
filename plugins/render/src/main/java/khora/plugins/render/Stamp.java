package khora.plugins.render;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import khora.api.render.Sprite;

/**
 * A sprite as one lane draws it: a list of the pixels that are not clear, as offsets from its centre. Drawing a copy
 * that lies wholly on the canvas is then a run of stores with no test in it.
 */
final class Stamp {
    private static final int OPAQUE = 0xFF00_0000;
    private static final int SHADOW = 0x6000_0000;
    private static final int SHADOW_DROP = 2;

    private record Dot(int x, int y, int colour) {
        boolean isOpaque() {
            return colour >>> 24 == 0xFF;
        }
    }

    /** Those to blend come first. */
    private final Dot[] dots;

    private final int[] colours;
    private final int[] offsets;
    private final int blended;
    private int offsetsWidth = -1;

    /** How far any pixel lies from the centre, along either axis. */
    final int reach;

    Stamp(Sprite sprite, Lane lane) {
        List<Dot> all = switch (lane) {
            case DOTS -> square(1, average(sprite));
            case BLOCKS -> square(Math.clamp(sprite.width() / 2, 2, 3), average(sprite));
            case SPRITES -> withShadow(sprite);
        };
        dots = all.stream().sorted(Comparator.comparing(Dot::isOpaque)).toArray(Dot[]::new);
        colours = List.of(dots).stream().mapToInt(Dot::colour).toArray();
        offsets = new int[dots.length];
        blended = (int) all.stream().filter(dot -> !dot.isOpaque()).count();
        reach = all.stream()
                .mapToInt(dot -> Math.max(Math.abs(dot.x()), Math.abs(dot.y())))
                .max()
                .orElse(0);
    }

    private static List<Dot> square(int side, int colour) {
        List<Dot> dots = new ArrayList<>();
        for (int i = 0; colour != 0 && i < side * side; i++) {
            dots.add(new Dot(i % side - side / 2, i / side - side / 2, colour));
        }
        return dots;
    }

    private static List<Dot> withShadow(Sprite sprite) {
        List<Dot> dots = new ArrayList<>();
        boolean castsShadow = sprite.height() > 2 * SHADOW_DROP;
        for (int y = 0; y < sprite.height() + SHADOW_DROP; y++) {
            for (int x = 0; x < sprite.width(); x++) {
                int colour = y < sprite.height() ? sprite.pixel(x, y) : 0;
                boolean shaded = castsShadow && y >= SHADOW_DROP && sprite.pixel(x, y - SHADOW_DROP) >>> 24 == 0xFF;
                if (colour >>> 24 != 0 || shaded) {
                    dots.add(new Dot(
                            x - sprite.width() / 2, y - sprite.height() / 2, colour >>> 24 != 0 ? colour : SHADOW));
                }
            }
        }
        return dots;
    }

    /** Returns the mean colour of what is not clear, or 0 if all is. */
    private static int average(Sprite sprite) {
        long[] sums = new long[3];
        long weight = 0;
        for (int i = 0; i < sprite.width() * sprite.height(); i++) {
            int colour = sprite.pixel(i % sprite.width(), i / sprite.width());
            weight += colour >>> 24;
            for (int channel = 0; channel < sums.length; channel++) {
                sums[channel] += (long) (colour >>> 24) * ((colour >>> (8 * channel)) & 0xFF);
            }
        }
        return weight == 0 ? 0 : OPAQUE | (int) ((sums[2] / weight) << 16 | (sums[1] / weight) << 8 | sums[0] / weight);
    }

    /** Draws copies, each given as y above x in one int, and offset by {@link #reach} so that neither is negative. */
    void draw(Canvas canvas, int[] places, int count) {
        if (offsetsWidth != canvas.width) {
            offsetsWidth = canvas.width;
            for (int i = 0; i < dots.length; i++) {
                offsets[i] = dots[i].y() * canvas.width + dots[i].x();
            }
        }
        for (int copy = 0; copy < count; copy++) {
            int x = (places[copy] & 0xFFFF) - reach;
            int y = (places[copy] >>> 16) - reach;
            if (x >= reach && x < canvas.width - reach && y >= reach && y < canvas.height - reach) {
                drawInside(canvas.pixels, y * canvas.width + x);
            } else {
                for (Dot dot : dots) {
                    canvas.plot(x + dot.x(), y + dot.y(), dot.colour());
                }
            }
        }
    }

    private void drawInside(int[] pixels, int centre) {
        for (int i = 0; i < blended; i++) {
            pixels[centre + offsets[i]] = Canvas.blend(pixels[centre + offsets[i]], colours[i]);
        }
        for (int i = blended; i < offsets.length; i++) {
            pixels[centre + offsets[i]] = colours[i];
        }
    }
}
