package khora.engine;

import khora.api.game.Cursor;
import khora.api.game.Screen;
import khora.api.render.Surface;

/** Where an engine shows its frames and gets its input: a window, or another framework. The frame thread calls it. */
public interface Display {
    /** Returns what the renderer draws on. It is always the same object. */
    Surface surface();

    /** Passes on what the user has done since the last call. Called before each frame. Its time is not work. */
    void poll(InputSink sink);

    /**
     * Shows the frame that has just been drawn, which counts as part of the frame's work. If the driver leaves
     * its wait for the refresh to the next drawing call, make such a call here, or the renderer is charged for the wait.
     *
     * @return the nanoseconds spent waiting for the display's refresh, which do not count as work
     */
    long present();

    /**
     * Returns the rate in hertz of the refresh that {@link #present} waits for, or 0 if it waits for none or the rate is
     * unknown. The frame target becomes a whole number of refreshes. Called before each frame.
     */
    default double refreshRate() {
        return 0;
    }

    /** Says whether nobody can see the frames, so that the background rate will do. Called before each frame. */
    default boolean isHidden() {
        return false;
    }

    /** Carries out the game's call to {@link Screen#setTitle}. */
    default void setTitle(String title) {}

    /** Carries out the game's call to {@link Screen#setSize}. */
    default void setSize(int width, int height) {}

    /** Carries out the game's call to {@link Screen#setFullScreen}. */
    default void setFullScreen(boolean on) {}

    /** Carries out the game's call to {@link Screen#setVsync}. */
    default void setVsync(boolean on) {}

    /** Carries out the game's call to {@link Screen#setCursor}. */
    default void setCursor(Cursor cursor) {}
}
