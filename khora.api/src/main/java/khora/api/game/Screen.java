package khora.api.game;

/**
 * The game's window or, headless, the picture in memory. Sizes are in points: a high-DPI display has several pixels to
 * each. Any system may call it, and a change takes effect before the next frame.
 */
public interface Screen {
    /** The most points on a side. */
    int MAX_SIZE = 16_384;

    /** Sets the window's title. */
    void setTitle(String title);

    /** Asks for a size, which the user or the desktop may change again. */
    void setSize(int width, int height);

    /** Fills the primary display, or returns to a window. */
    void setFullScreen(boolean on);

    /** Says whether frames wait for the display's refresh. At first they do, unless OpenGL runs in software. */
    void setVsync(boolean on);

    /** Sets how the mouse pointer looks. */
    void setCursor(Cursor cursor);

    /** Returns the width as the frame began. A trace holds it. */
    int width();

    /** Returns the height as the frame began. A trace holds it. */
    int height();
}
