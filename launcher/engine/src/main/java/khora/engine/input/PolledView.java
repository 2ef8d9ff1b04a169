package khora.engine.input;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import khora.api.game.InputEvent;
import khora.api.game.Key;
import org.jspecify.annotations.Nullable;

/**
 * The stream of input as one group of systems sees it: those that run once a frame, or the fixed steps. Each time the group
 * runs, the view {@linkplain #advance advances} over the events that have arrived.
 */
public final class PolledView {
    /** Limits the taps of one key that pile up while the game hangs, since they are played back one by one afterwards. */
    private static final int MAX_WAITING_PER_KEY = 8;

    /** A copy of a view. Keys go by the names of their slots. */
    public record Copy(
            List<String> held,
            List<String> pressed,
            List<String> released,
            List<InputEvent> events,
            List<InputEvent> arrived,
            List<InputEvent> waiting,
            InputEvent.@Nullable Mouse click) {}

    final BitSet held = new BitSet(KeySlots.COUNT);
    final BitSet pressed = new BitSet(KeySlots.COUNT);
    final BitSet released = new BitSet(KeySlots.COUNT);
    List<InputEvent> events = List.of();
    float wheel;
    String typed = "";

    /** Where a mouse button has just changed, or null if none has. */
    InputEvent.@Nullable Mouse click;

    /** Whether it follows the rules of trace format 1, by which a step takes every change at once. */
    boolean mergesTaps;

    /** The events since it last advanced. */
    private final List<InputEvent> arrived = new ArrayList<>();

    /** The presses and releases that have yet to take effect, in order. */
    private final List<InputEvent> waiting = new ArrayList<>();

    void receive(InputEvent event) {
        arrived.add(event);
        if (event.kind() == InputEvent.Kind.PRESSED || event.kind() == InputEvent.Kind.RELEASED) {
            enqueue(event);
        }
    }

    private void enqueue(InputEvent change) {
        int count = 0;
        int last = -1;
        for (int i = 0; i < waiting.size(); i++) {
            if (KeySlots.of(waiting.get(i)) == KeySlots.of(change)) {
                count++;
                last = i;
            }
        }
        if (count < MAX_WAITING_PER_KEY) {
            waiting.add(change);
        } else {
            // Dropping the opposite change leaves the key in the same final state as adding this one.
            waiting.remove(last);
        }
    }

    /** Shows the events that have arrived, and applies the next change of each key. Without any, it allocates nothing. */
    void advance() {
        show(arrived.isEmpty() ? List.of() : List.copyOf(arrived));
        arrived.clear();
        pressed.clear();
        released.clear();
        click = null;
        for (int i = 0; i < waiting.size(); i++) {
            int slot = KeySlots.of(waiting.get(i));
            if (mergesTaps || !(pressed.get(slot) || released.get(slot))) {
                apply(waiting.remove(i--), slot);
            }
        }
    }

    private void show(List<InputEvent> next) {
        events = next;
        wheel = 0;
        for (int i = 0; i < next.size(); i++) {
            wheel += next.get(i).wheel();
        }
        typed = next.isEmpty()
                ? ""
                : next.stream()
                        .filter(event -> event.kind() == InputEvent.Kind.TYPED)
                        .map(InputEvent::text)
                        .collect(joining());
    }

    private void apply(InputEvent change, int slot) {
        boolean down = change.kind() == InputEvent.Kind.PRESSED;
        held.set(slot, down);
        (down ? pressed : released).set(slot);
        Key key = change.key();
        boolean isButton = key == Key.MOUSE_LEFT || key == Key.MOUSE_RIGHT || key == Key.MOUSE_MIDDLE;
        if (isButton && !mergesTaps && (down || click == null)) {
            click = change.mouse();
        }
    }

    Copy copy() {
        return new Copy(
                KeySlots.names(held),
                KeySlots.names(pressed),
                KeySlots.names(released),
                events,
                List.copyOf(arrived),
                List.copyOf(waiting),
                click);
    }

    void restore(Copy copy) {
        KeySlots.select(copy.held(), held);
        KeySlots.select(copy.pressed(), pressed);
        KeySlots.select(copy.released(), released);
        show(copy.events());
        arrived.clear();
        arrived.addAll(copy.arrived());
        waiting.clear();
        copy.waiting().stream().filter(event -> event.key() != null).forEach(waiting::add);
        click = copy.click();
    }
}
