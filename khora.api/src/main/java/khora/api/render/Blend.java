package khora.api.render;

/** How a colour meets what is already there. */
public enum Blend {
    /** It covers it, as far as it is opaque. */
    NORMAL,

    /** It is added to it, as light is. */
    ADD
}
