package khora.api.game;

import khora.api.schedule.Frame;

/** One player's gamepad. It keeps its number while it is plugged in, and a new one takes the lowest that is free. */
public interface Gamepad {
    /** How many can be in use at once. */
    int MAX_COUNT = 4;

    /** Says whether one is plugged in under this number. */
    boolean isConnected();

    /** Does what {@link Input#isDown} does, for this gamepad alone. */
    boolean isDown(Key key);

    /** Does what {@link Input#wasPressed} does, for this gamepad alone. */
    boolean wasPressed(Frame frame, Key key);

    /** Does what {@link Input#wasReleased} does, for this gamepad alone. */
    boolean wasReleased(Frame frame, Key key);

    /** Does what {@link Input#strength} does, for this gamepad alone. */
    float strength(Key key);
}
