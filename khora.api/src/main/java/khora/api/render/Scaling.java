package khora.api.render;

/** How a {@linkplain Camera#virtualSize virtual screen} is brought to the window's size. It keeps its proportions. */
public enum Scaling {
    /** As large as fits, with black bars. */
    FIT,

    /** As small as covers the window. Less is seen along one axis, and the anchors move in to the window's corners. */
    FILL,

    /** As {@link #FIT}, but by a whole number, so that pixel art stays even. In a smaller window it is {@link #FIT}. */
    INTEGER
}
