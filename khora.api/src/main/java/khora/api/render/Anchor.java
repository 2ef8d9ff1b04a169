package khora.api.render;

/** Where coordinates are measured from. The x axis points right and the y axis down. */
public enum Anchor {
    /** The world's origin, as the camera sees it. */
    WORLD(0.5f, 0.5f),
    /** The screen's top left corner. */
    TOP_LEFT(0, 0),
    /** The screen's top right corner; what is visible has a negative x. */
    TOP_RIGHT(1, 0),
    /** The screen's bottom left corner; what is visible has a negative y. */
    BOTTOM_LEFT(0, 1),
    /** The screen's bottom right corner. */
    BOTTOM_RIGHT(1, 1),
    /** The middle of the screen. */
    CENTRE(0.5f, 0.5f);

    final float across;
    final float down;

    Anchor(float across, float down) {
        this.across = across;
        this.down = down;
    }

    /** Returns how far the origin is from the screen's left edge, in points. */
    public float originX(Camera camera, int screenWidth) {
        return across * screenWidth - (this == WORLD ? camera.x() * camera.zoom() : 0);
    }

    /** Returns how far the origin is from the screen's top edge, in points. */
    public float originY(Camera camera, int screenHeight) {
        return down * screenHeight - (this == WORLD ? camera.y() * camera.zoom() : 0);
    }

    /** Returns how many points there are to a unit. */
    public float scale(Camera camera) {
        return this == WORLD ? camera.zoom() : 1;
    }
}
