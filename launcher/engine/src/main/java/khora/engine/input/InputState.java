package khora.engine.input;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import khora.api.game.Input;
import khora.api.game.Key;
import khora.api.render.Anchor;
import khora.api.render.Camera;
import khora.api.schedule.Frame;

/**
 * The input as the game sees it, whether it comes from a display or from a trace. It does not change during a frame.
 *
 * <p>A frame may run any number of fixed steps, yet each press must be seen exactly once by the per-frame systems and
 * once by the fixed-step systems. So the changes are collected twice, and each copy is cleared when its systems have
 * run.
 */
public final class InputState implements Input {
    /** Passed to the screen's anchors, which ignore the camera. */
    private static final Camera UNUSED = new Camera();

    /** The presses, releases, scrolling and typing since a group of systems last ran. */
    private static final class Changes {
        final Set<Key> pressed = EnumSet.noneOf(Key.class);
        final Set<Key> released = EnumSet.noneOf(Key.class);
        float wheel;
        String typed = "";

        void add(float notches, String text) {
            wheel += notches;
            typed = text.isEmpty() ? typed : typed + text;
        }

        Unseen copy() {
            return new Unseen(names(pressed), names(released), wheel, typed);
        }

        void set(Unseen unseen) {
            clear();
            for (Key key : Key.values()) {
                if (unseen.pressed().contains(key.name())) {
                    pressed.add(key);
                }
                if (unseen.released().contains(key.name())) {
                    released.add(key);
                }
            }
            add(unseen.wheel(), unseen.typed());
        }

        void clear() {
            pressed.clear();
            released.clear();
            wheel = 0;
            typed = "";
        }
    }

    /** A copy of the presses, releases, scrolling and typing that a group of systems has yet to see. Keys go by name. */
    public record Unseen(List<String> pressed, List<String> released, float wheel, String typed) {}

    private final Set<Key> held = EnumSet.noneOf(Key.class);
    private final Changes none = new Changes();
    private final Changes forFrame = new Changes();

    /** Kept across frames that run no fixed step. Only the first step of a frame sees it. */
    private final Changes forStep = new Changes();

    private int width;
    private int height;
    private float mouseX;
    private float mouseY;
    private float worldX;
    private float worldY;

    public void setDown(Key key, boolean down) {
        if (down ? held.add(key) : held.remove(key)) {
            (down ? forFrame.pressed : forFrame.released).add(key);
            (down ? forStep.pressed : forStep.released).add(key);
        }
    }

    public void addWheelAndText(float notches, String text) {
        forFrame.add(notches, text);
        forStep.add(notches, text);
    }

    public void setSize(int newWidth, int newHeight) {
        width = newWidth;
        height = newHeight;
    }

    /** Sets the mouse's position, both from the screen's top left corner and in the world. */
    public void setMouse(float x, float y, float inWorldX, float inWorldY) {
        mouseX = finite(x);
        mouseY = finite(y);
        worldX = finite(inWorldX);
        worldY = finite(inWorldY);
    }

    /** Adding 0 turns -0 into 0. The recorder sees no change between the two, so the game must not see one either. */
    private static float finite(float value) {
        return Float.isFinite(value) ? value + 0f : 0;
    }

    public void endFrame(int steps) {
        forFrame.clear();
        if (steps > 0) {
            forStep.clear();
        }
    }

    public boolean haveKeysChanged() {
        return !forFrame.pressed.isEmpty() || !forFrame.released.isEmpty();
    }

    public List<String> heldNames() {
        return names(held);
    }

    private static List<String> names(Set<Key> keys) {
        return keys.stream().map(Key::name).toList();
    }

    /** Holds these keys down, and no others. */
    public void setHeld(List<String> names) {
        for (Key key : Key.values()) {
            setDown(key, names.contains(key.name()));
        }
    }

    public Unseen unseenByFrame() {
        return forFrame.copy();
    }

    public Unseen unseenByStep() {
        return forStep.copy();
    }

    public void setUnseen(Unseen byFrame, Unseen byStep) {
        forFrame.set(byFrame);
        forStep.set(byStep);
    }

    public float wheelInFrame() {
        return forFrame.wheel;
    }

    public String typedInFrame() {
        return forFrame.typed;
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    private Changes changesFor(Frame frame) {
        return frame.stepInFrame() == Frame.NOT_A_STEP ? forFrame : frame.stepInFrame() == 0 ? forStep : none;
    }

    @Override
    public boolean isDown(Key key) {
        return held.contains(key);
    }

    @Override
    public boolean wasPressed(Frame frame, Key key) {
        return changesFor(frame).pressed.contains(key);
    }

    @Override
    public boolean wasReleased(Frame frame, Key key) {
        return changesFor(frame).released.contains(key);
    }

    @Override
    public float mouseX(Anchor anchor) {
        return anchor == Anchor.WORLD ? worldX : mouseX - anchor.originX(UNUSED, width);
    }

    @Override
    public float mouseY(Anchor anchor) {
        return anchor == Anchor.WORLD ? worldY : mouseY - anchor.originY(UNUSED, height);
    }

    @Override
    public float wheel(Frame frame) {
        return changesFor(frame).wheel;
    }

    @Override
    public String typed(Frame frame) {
        return changesFor(frame).typed;
    }
}
