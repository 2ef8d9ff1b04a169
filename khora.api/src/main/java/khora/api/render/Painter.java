package khora.api.render;

/**
 * Receives things to draw, from the back to the front. A {@link DrawList} records them; a renderer draws them. Colours
 * are 0xAARRGGBB, and angles are in radians, clockwise.
 */
public interface Painter {
    /** The tint that changes nothing. */
    int WHITE = 0xFFFF_FFFF;

    /** Draws every copy in a batch. */
    void sprites(Anchor anchor, SpriteBatch batch);

    /** Draws a sprite around its centre, at a unit to each of its pixels. */
    default void sprite(Anchor anchor, Sprite sprite, float x, float y) {
        sprite(anchor, sprite, x, y, 0, 1, 1, WHITE);
    }

    /** Draws a sprite scaled, which flips it if negative, then turned, and with its colours multiplied by a tint. */
    void sprite(Anchor anchor, Sprite sprite, float x, float y, float angle, float scaleX, float scaleY, int tint);

    /** Fills a rectangle from a corner: the top left one, unless a size is negative. */
    void rectangle(Anchor anchor, float x, float y, float width, float height, int colour);

    /** Fills a circle. */
    void circle(Anchor anchor, float x, float y, float radius, int colour);

    /** Draws a straight line. */
    void line(Anchor anchor, float fromX, float fromY, float toX, float toY, float thickness, int colour);

    /** Writes text in the built-in font, from its top left corner. A character takes 6 units by 9, times the scale. */
    void text(Anchor anchor, float x, float y, float scale, int colour, CharSequence text);

    /** Writes text from the top of its first line, at the point of each line that the style aligns. */
    default void text(Anchor anchor, float x, float y, TextStyle style, int colour, CharSequence text) {
        boolean hasFont = style.rasterise(
                text,
                1,
                (image, left, top, zoom) -> sprite(
                        anchor,
                        image,
                        x + left + image.width() * zoom / 2,
                        y + top + image.height() * zoom / 2,
                        0,
                        zoom,
                        zoom,
                        colour));
        if (!hasFont) {
            text(anchor, x - style.width(text) * style.align().share(), y, style.builtInScale(), colour, text);
        }
    }

    /** Confines what follows to a rectangle, in place of any earlier one. */
    default void clip(Anchor anchor, float x, float y, float width, float height) {}

    /** Ends the clipping. */
    default void unclip() {}

    /** Sets how what follows is blended; {@link Blend#NORMAL} at first. */
    default void blend(Blend blend) {}

    /** Sets how the sprites that follow are filtered; {@link Filter#NEAREST} at first. */
    default void filter(Filter filter) {}
}
