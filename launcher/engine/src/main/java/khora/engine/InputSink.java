package khora.engine;

import khora.api.game.Gamepad;
import khora.api.game.Key;

/** Receives the user's input from a {@link Display}, or from a test through {@link Engine#input}. Call it on the frame thread. */
public interface InputSink {
    /** Says that a key or a button has gone down or come up. A gamepad's key is taken for one of gamepad 0. */
    void key(Key key, boolean down);

    /** Says where the mouse is, in points from the surface's top left corner. */
    void mouse(float x, float y);

    /** Says that the wheel was turned by so many notches away from the user. */
    void wheel(float notches);

    /** Says that a character was typed. */
    void type(int codePoint);

    /** Says that the user wants to leave. */
    void quit();

    /** Says that the system repeats a key that is held. */
    void repeat(Key key);

    /** Says that a gamepad has been plugged in, under a number from 0 to below {@link Gamepad#MAX_COUNT}. */
    void connectGamepad(int number, String name);

    /** Says that a gamepad is gone, which releases all that it held. */
    void disconnectGamepad(int number);

    /** Says how far a gamepad's key is pushed, from 0 to 1, before any dead zone. It connects the gamepad if need be. */
    void gamepadKey(int number, Key key, float strength);

    /** Says that the window has gained or lost the keyboard. */
    void focus(boolean focused);
}
