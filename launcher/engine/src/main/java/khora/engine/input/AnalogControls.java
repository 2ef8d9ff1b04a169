package khora.engine.input;

import java.util.EnumSet;
import java.util.List;
import khora.api.game.Gamepad;
import khora.api.game.Key;

/**
 * The sticks and triggers of all gamepads, with their dead zone. A stick's dead zone is a circle, and the way beyond it is
 * stretched to the whole range, so that no direction is favoured and no strength is out of reach.
 */
final class AnalogControls {
    static final List<Key> KEYS = List.copyOf(EnumSet.range(Key.PAD_LEFT_TRIGGER, Key.PAD_RIGHT_STICK_DOWN));

    /** Where {@link #KEYS} has the first direction of a stick. Each has left, right, up and down. */
    private static final int FIRST_STICK = 2;

    private static final int DIRECTIONS = 4;

    private final float[][] raw = new float[Gamepad.MAX_COUNT][KEYS.size()];

    /** Records a position. Returns false if it is the same as before. */
    boolean set(int gamepad, Key key, float amount) {
        int control = KEYS.indexOf(key);
        boolean changes = raw[gamepad][control] != amount;
        raw[gamepad][control] = amount;
        return changes;
    }

    /** Returns the strength of one of the {@link #KEYS}. */
    float strength(int gamepad, int control, float deadZone) {
        float[] amounts = raw[gamepad];
        if (control < FIRST_STICK) {
            return pastDeadZone(amounts[control], deadZone);
        }
        int left = control - (control - FIRST_STICK) % DIRECTIONS;
        float length = (float) Math.hypot(amounts[left + 1] - amounts[left], amounts[left + 3] - amounts[left + 2]);
        float along = amounts[control] - amounts[control ^ 1];
        return along <= 0 ? 0 : along / length * pastDeadZone(length, deadZone);
    }

    private static float pastDeadZone(float amount, float deadZone) {
        return Math.clamp((amount - deadZone) / (1 - deadZone), 0, 1);
    }
}
