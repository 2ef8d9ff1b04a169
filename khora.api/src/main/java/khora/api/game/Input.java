package khora.api.game;

import khora.api.render.Anchor;
import khora.api.schedule.Frame;

/**
 * The keyboard and the mouse as they stood when the frame began. Any system may read them, and a trace holds them.
 *
 * <p>The methods that take a {@link Frame} tell of something that has just happened. It is seen in exactly one frame by
 * the systems that run once a frame, and in exactly one fixed step by the others, however many steps a frame has.
 */
public interface Input {
    /** Says whether a key is held. However short a tap is, it is held for a frame. */
    boolean isDown(Key key);

    /** Says whether a key has just gone down. */
    boolean wasPressed(Frame frame, Key key);

    /** Says whether a key has just come up. */
    boolean wasReleased(Frame frame, Key key);

    /** Returns the mouse's x as measured from an anchor. The world is seen through the camera of the frame on show. */
    float mouseX(Anchor anchor);

    /** Returns the mouse's y as measured from an anchor. */
    float mouseY(Anchor anchor);

    /** Returns by how many notches the wheel has just been turned away from the user. */
    float wheel(Frame frame);

    /** Returns what has just been typed, in the user's own keyboard layout. */
    String typed(Frame frame);
}
