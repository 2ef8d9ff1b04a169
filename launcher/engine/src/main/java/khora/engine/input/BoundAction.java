package khora.engine.input;

import java.util.List;
import khora.api.game.Action;
import khora.api.game.Key;
import khora.api.schedule.Frame;

/** An action, with the keys that the player has bound to it or else its defaults. Reading it allocates nothing. */
public record BoundAction(String name, List<Key> defaults, InputState input) implements Action {
    public BoundAction {
        if (!name.matches("[a-z][a-z0-9_]*")) {
            throw new IllegalArgumentException(
                    "\"" + name + "\" cannot name an action. Use small letters, digits and underscores.");
        }
    }

    @Override
    public List<Key> keys() {
        return input.bindings().getOrDefault(name, defaults);
    }

    @Override
    public boolean isDown() {
        List<Key> keys = keys();
        for (int i = 0; i < keys.size(); i++) {
            if (input.isDown(keys.get(i))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean wasPressed(Frame frame) {
        List<Key> keys = keys();
        for (int i = 0; i < keys.size(); i++) {
            if (input.wasPressed(frame, keys.get(i))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean wasReleased(Frame frame) {
        List<Key> keys = keys();
        for (int i = 0; i < keys.size(); i++) {
            if (input.wasReleased(frame, keys.get(i))) {
                return !isDown();
            }
        }
        return false;
    }

    @Override
    public float strength() {
        List<Key> keys = keys();
        float most = 0;
        for (int i = 0; i < keys.size(); i++) {
            most = Math.max(most, input.strength(keys.get(i)));
        }
        return most;
    }
}
