package khora.engine.agent;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import khora.api.game.Input;
import khora.api.game.Key;
import khora.api.schedule.Frame;

/** The keyboard as the game sees it: fixed for a frame, whether it comes from a window or from a trace. */
public final class Keys implements Input {
    private static final Key[] ALL = Key.values();

    private final Set<Key> held = EnumSet.noneOf(Key.class);
    private final Set<Key> pressedInFrame = EnumSet.noneOf(Key.class);

    /** Kept over frames without a fixed step, until one has seen them. */
    private final Set<Key> pressedForStep = EnumSet.noneOf(Key.class);

    private final List<String> heldNames = new ArrayList<>(ALL.length);

    /** Takes in the keys that are down, between frames. */
    public void beginFrame(Predicate<Key> isDown) {
        pressedInFrame.clear();
        heldNames.clear();
        for (Key key : ALL) {
            if (!isDown.test(key)) {
                held.remove(key);
                continue;
            }
            heldNames.add(key.name());
            if (held.add(key)) {
                pressedInFrame.add(key);
                pressedForStep.add(key);
            }
        }
    }

    public void endFrame(int steps) {
        if (steps > 0) {
            pressedForStep.clear();
        }
    }

    public List<String> heldNames() {
        return heldNames;
    }

    @Override
    public boolean isDown(Key key) {
        return held.contains(key);
    }

    @Override
    public boolean wasPressed(Frame frame, Key key) {
        return frame.stepInFrame() == Frame.NOT_A_STEP
                ? pressedInFrame.contains(key)
                : frame.stepInFrame() == 0 && pressedForStep.contains(key);
    }
}
