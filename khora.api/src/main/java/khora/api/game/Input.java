package khora.api.game;

import khora.api.schedule.Frame;

/** The keyboard as it stood when the frame began. Any system may read it. */
public interface Input {
    /** Says whether a key is held. */
    boolean isDown(Key key);

    /**
     * Says whether a key has just gone down. Each press is seen in exactly one frame by the systems that run once a frame,
     * and in exactly one fixed step by the others, however many steps a frame has.
     */
    boolean wasPressed(Frame frame, Key key);
}
