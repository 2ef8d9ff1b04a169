package khora.api.render;

/** Receives things to draw, from the back to the front. A {@link DrawList} records them; a renderer draws them. */
public interface Painter {
    /** Draws every copy in a batch. */
    void sprites(Anchor anchor, SpriteBatch batch);

    /** Fills a rectangle from its top left corner. */
    void rectangle(Anchor anchor, float x, float y, float width, float height, int colour);

    /** Writes a line from its top left corner. A character is 6 by 8 pixels, times the scale. */
    void text(Anchor anchor, float x, float y, int scale, int colour, CharSequence text);
}
