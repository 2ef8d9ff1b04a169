package khora.api.game;

import java.util.List;
import khora.api.render.Anchor;
import khora.api.schedule.Frame;

/**
 * The keyboard, the mouse and the gamepads. Any system may read them, and a trace holds them.
 *
 * <p>Input is one ordered stream of {@linkplain #events events}, and the other methods give the state that follows from it. The
 * systems that run once a frame see each event in exactly one frame. The others see it in exactly one fixed step, however many
 * steps a frame has. A key changes at most once from one frame or step to the next, so no tap is lost to either.
 */
public interface Input {
    /** Returns what has just happened, in order. */
    List<InputEvent> events(Frame frame);

    /** Says whether a key is held, on any gamepad if it is a gamepad's. The shortest tap is held for a frame, and for a step. */
    boolean isDown(Key key);

    /** Says whether a key has just gone down. */
    boolean wasPressed(Frame frame, Key key);

    /** Says whether a key has just come up. */
    boolean wasReleased(Frame frame, Key key);

    /** Returns how far a key is pushed, from 0 to 1. A stick's direction and a trigger have values between, past their dead zone. */
    float strength(Key key);

    /** Returns a gamepad, by a number from 0 to below {@link Gamepad#MAX_COUNT}. It is always the same object. */
    Gamepad gamepad(int number);

    /** Says whether the window gets the keyboard's input. */
    boolean hasFocus();

    /**
     * Returns the mouse's x as measured from an anchor or, if a button has just changed, where that happened. The world is seen through the camera of the frame on show.
     */
    float mouseX(Anchor anchor);

    /** Returns the mouse's y as measured from an anchor. */
    float mouseY(Anchor anchor);

    /** Returns by how many notches the wheel has just been turned away from the user. */
    float wheel(Frame frame);

    /** Returns what has just been typed, in the user's own keyboard layout. */
    String typed(Frame frame);
}
