package khora.api.render;

/** Where coordinates are measured from. */
public enum Anchor {
    /** The world's origin, as the camera sees it. */
    WORLD,
    /** The screen's top left corner. */
    TOP_LEFT,
    /** The screen's top right corner; what is visible has a negative x. */
    TOP_RIGHT,
    /** The screen's bottom left corner; what is visible has a negative y. */
    BOTTOM_LEFT,
    /** The screen's bottom right corner. */
    BOTTOM_RIGHT,
    /** The middle of the screen. */
    CENTRE
}
