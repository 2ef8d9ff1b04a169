package khora.api.render;

/** A framebuffer, supplied by the window or the headless launcher. Its size changes only between frames. */
public interface Surface {
    /** Returns the width in pixels. */
    int width();

    /** Returns the height in pixels. */
    int height();

    /** Returns the pixels as 0xRRGGBB, row by row from the top. The top byte is ignored. */
    int[] pixels();
}
