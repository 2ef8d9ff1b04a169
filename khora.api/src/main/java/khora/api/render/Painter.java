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

    /** Fills a rectangle from its top left corner. */
    void rectangle(Anchor anchor, float x, float y, float width, float height, int colour);

    /** Fills a circle. */
    void circle(Anchor anchor, float x, float y, float radius, int colour);

    /** Draws a straight line. */
    void line(Anchor anchor, float fromX, float fromY, float toX, float toY, float thickness, int colour);

    /** Writes text from its top left corner. A character takes 6 units by 9, times the scale. */
    void text(Anchor anchor, float x, float y, float scale, int colour, CharSequence text);
}
