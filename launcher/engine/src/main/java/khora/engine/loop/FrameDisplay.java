package khora.engine.loop;

/** What the frame loop needs of a display. Frame thread. */
public interface FrameDisplay {
    /** Handles the display's pending events. A window needs this to stay responsive, even if its input is not used. */
    void poll();

    /** Shows the frame that was drawn, and returns the nanoseconds spent waiting for the display's refresh. */
    long present();

    /** Returns the rate in hertz of the refresh that {@link #present} waits for, or 0. */
    double refreshRate();

    boolean isHidden();
}
