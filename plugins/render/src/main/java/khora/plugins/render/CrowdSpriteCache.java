package khora.plugins.render;

import static java.util.Objects.requireNonNull;

import khora.api.render.Sprite;
import khora.api.render.SpriteBatch;
import org.jspecify.annotations.Nullable;

/**
 * Caches what is needed to draw a crowd of one sprite at each level of detail. It is a value in a weak map whose key is
 * the sprite, so it must not refer to the sprite.
 */
final class CrowdSpriteCache {
    /** For a larger sprite, a stamp is no faster than a quad. */
    private static final int MAX_STAMP_SIDE = Tile.ROWS;

    private static final Detail[] DETAILS = Detail.values();

    /** The sprite's mean colour, weighted by alpha. */
    final int colour;

    private final @Nullable Stamp[] stamps = new Stamp[DETAILS.length];
    private float stampScale = Float.NaN;

    CrowdSpriteCache(Sprite sprite) {
        long[] sums = new long[3];
        long weight = 0;
        for (int i = 0; i < sprite.width() * sprite.height(); i++) {
            int pixel = sprite.pixel(i % sprite.width(), i / sprite.width());
            weight += pixel >>> 24;
            for (int channel = 0; channel < sums.length; channel++) {
                sums[channel] += (long) (pixel >>> 24) * ((pixel >>> (8 * channel)) & 0xFF);
            }
        }
        colour = weight == 0
                ? 0
                : Colours.OPAQUE | (int) ((sums[2] / weight) << 16 | (sums[1] / weight) << 8 | sums[0] / weight);
    }

    /** Returns the side of the square that replaces the sprite at a lower level of detail. */
    static int side(Sprite sprite, Detail detail, float scale) {
        return detail == Detail.DOTS ? 1 : Math.clamp((int) (sprite.width() * scale / 2), 2, MAX_STAMP_SIDE);
    }

    /** Returns the detail to draw with. A sprite that shrinks to one pixel would show a chance texel or none, so it becomes a dot. */
    static Detail usefulDetail(SpriteBatch batch, Detail wanted, float scale) {
        boolean shrunk =
                scale < 1 && Math.max(batch.sprite().width(), batch.sprite().height()) * scale <= 1.5f;
        return shrunk && batch.isPlain() ? Detail.DOTS : wanted;
    }

    static boolean fitsAStamp(Sprite sprite, Detail detail, float scale) {
        return detail != Detail.SPRITES || Math.max(sprite.width(), sprite.height()) * scale <= MAX_STAMP_SIDE;
    }

    /** Returns a stamp. Those of all levels are made at once, so that a change of strategy allocates nothing. */
    @SuppressWarnings("EnumOrdinal") // The ordinal is only an array index, and is never stored.
    Stamp stamp(Sprite sprite, Detail detail, float scale) {
        if (scale != stampScale) {
            stampScale = scale;
            for (Detail each : DETAILS) {
                stamps[each.ordinal()] = fitsAStamp(sprite, each, scale) ? make(sprite, each, scale) : null;
            }
        }
        return requireNonNull(stamps[detail.ordinal()]);
    }

    private Stamp make(Sprite sprite, Detail detail, float scale) {
        return detail == Detail.SPRITES
                ? new Stamp(sprite, scale)
                : new Stamp(Sprite.of(1, 1, new int[] {colour}), side(sprite, detail, scale));
    }
}
