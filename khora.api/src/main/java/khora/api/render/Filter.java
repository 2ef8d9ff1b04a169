package khora.api.render;

/** How a sprite's pixels are found when it is scaled or turned. */
public enum Filter {
    /** The nearest one counts, as suits pixel art. */
    NEAREST,

    /** The four nearest are mixed. */
    LINEAR
}
