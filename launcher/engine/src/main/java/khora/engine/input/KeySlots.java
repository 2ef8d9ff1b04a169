package khora.engine.input;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.List;
import khora.api.game.Gamepad;
import khora.api.game.InputEvent;
import khora.api.game.Key;

/** Numbers every key that can be held: one slot for a key of the keyboard or the mouse, and one on each gamepad for theirs. */
@SuppressWarnings("EnumOrdinal") // A slot only indexes memory. What is stored is its name.
final class KeySlots {
    static final List<Key> KEYS = List.of(Key.values());
    static final int COUNT = KEYS.size() * Gamepad.MAX_COUNT;

    private KeySlots() {}

    static int of(Key key, int gamepad) {
        return key.ordinal() + (key.isOnGamepad() ? gamepad * KEYS.size() : 0);
    }

    static int of(InputEvent event) {
        return of(requireNonNull(event.key()), event.gamepad());
    }

    /** Returns a name such as {@code SPACE} or, on any gamepad but the first, {@code PAD_A@1}. */
    static String name(int slot) {
        return KEYS.get(slot % KEYS.size()) + (slot < KEYS.size() ? "" : "@" + slot / KEYS.size());
    }

    static List<String> names(BitSet slots) {
        return slots.stream().mapToObj(KeySlots::name).toList();
    }

    /** Sets the slots that have these names, and no others. */
    static void select(List<String> names, BitSet slots) {
        slots.clear();
        for (int slot = 0; slot < COUNT && !names.isEmpty(); slot++) {
            slots.set(slot, names.contains(name(slot)));
        }
    }
}
