package khora.engine;

import khora.api.game.Screen;
import khora.api.render.Surface;

/** Where an engine shows its frames and gets its input: a window, or another framework. The frame thread calls it. */
public interface Display {
    /** Returns what the renderer draws on. It is always the same object. */
    Surface surface();

    /** Passes on what the user has done since the last call. Called before each frame. */
    void poll(InputSink sink);

    /**
     * Shows the frame that has just been drawn, which counts as part of its work.
     *
     * @return the nanoseconds spent waiting for the display's refresh, which do not
     */
    long present();

    /** Follows {@link Screen#setTitle}. */
    default void setTitle(String title) {}

    /** Follows {@link Screen#setSize}. */
    default void setSize(int width, int height) {}

    /** Follows {@link Screen#setFullScreen}. */
    default void setFullScreen(boolean on) {}

    /** Follows {@link Screen#setVsync}. */
    default void setVsync(boolean on) {}
}
