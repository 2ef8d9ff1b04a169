package khora.api.game;

import java.util.List;
import khora.api.schedule.Frame;

/** Something that a player does, such as jumping, with whichever keys the settings bind to it. Any system may read it. */
public interface Action {
    /** Returns the keys that are bound to it now, as for a hint on the screen. */
    List<Key> keys();

    /** Says whether one of its keys is held. */
    boolean isDown();

    /** Says whether one of its keys has just gone down. */
    boolean wasPressed(Frame frame);

    /** Says whether the last of its keys has just come up. */
    boolean wasReleased(Frame frame);

    /** Returns the greatest {@linkplain Input#strength strength} among its keys. */
    float strength();
}
