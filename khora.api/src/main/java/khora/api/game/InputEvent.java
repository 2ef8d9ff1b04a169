package khora.api.game;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the player did, with the state that it happened in.
 *
 * <p>It may gain components, so use its methods, and neither its constructor nor a record pattern.
 *
 * @param key the key of a press, a repeat or a release; otherwise null
 * @param gamepad the number of the gamepad concerned; otherwise 0
 * @param text what was typed, or the name of the gamepad that was connected; otherwise empty
 * @param wheel by how many notches the wheel was turned away from the user
 * @param modifiers those that were held
 * @param mouse where the mouse was
 */
public record InputEvent(
        Kind kind, @Nullable Key key, int gamepad, String text, float wheel, Set<Modifier> modifiers, Mouse mouse) {
    /** What happened. More may be added. */
    public enum Kind {
        PRESSED,
        /** A key is still held, and the system repeats it as it does for typing. */
        REPEATED,
        RELEASED,
        TYPED,
        SCROLLED,
        GAMEPAD_CONNECTED,
        GAMEPAD_DISCONNECTED,
        FOCUS_GAINED,
        FOCUS_LOST
    }

    /** A modifier key, on either side of the keyboard. */
    public enum Modifier {
        SHIFT,
        CONTROL,
        ALT,
        SUPER
    }

    /** A position of the mouse: from the screen's top left corner, and in the world. */
    public record Mouse(float x, float y, float worldX, float worldY) {}

    /** Copies the modifiers, and checks that the parts fit together. */
    public InputEvent {
        modifiers = modifiers.isEmpty() ? Set.of() : Collections.unmodifiableSet(EnumSet.copyOf(modifiers));
        if ((key != null) != (kind == Kind.PRESSED || kind == Kind.REPEATED || kind == Kind.RELEASED)) {
            throw new IllegalArgumentException("only a press, a repeat and a release have a key, and each has one");
        }
        if (gamepad < 0 || gamepad >= Gamepad.MAX_COUNT) {
            throw new IllegalArgumentException("there is no gamepad " + gamepad);
        }
    }

    /** Says whether this is a press or a repeat of a key, which a menu or a text field treats alike. */
    public boolean isPressOrRepeatOf(Key wanted) {
        return key == wanted && kind != Kind.RELEASED;
    }
}
