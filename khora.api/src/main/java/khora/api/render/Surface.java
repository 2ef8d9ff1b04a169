package khora.api.render;

import java.util.Optional;

/** What a renderer draws on, supplied by the window or the headless launcher. Its size changes only between frames. */
public interface Surface {
    /** Returns the width in points. */
    int width();

    /** Returns the height in points. */
    int height();

    /** Returns a colour for each point as 0xRRGGBB, row by row from the top. The top byte is ignored. */
    int[] pixels();

    /** Returns the other way to draw on it, where there is OpenGL. */
    default Optional<QuadDevice> device() {
        return Optional.empty();
    }
}
