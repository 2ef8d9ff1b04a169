package khora.engine.input;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import khora.api.game.Gamepad;
import khora.api.game.Input;
import khora.api.game.InputEvent;
import khora.api.game.Key;
import khora.api.render.Anchor;
import khora.api.render.Camera;
import khora.api.schedule.Frame;
import khora.api.spi.ScheduleState;

/**
 * The input as the game sees it, whether it comes from a display or from a trace. It changes only between frames and between
 * fixed steps.
 *
 * <p>A frame may run any number of steps, yet each event must be seen exactly once by the systems that run once a frame and
 * once by the steps. So each group has a {@link PolledView} of its own.
 */
public final class InputState implements Input, ScheduleState.StepListener {
    /** Passed to the screen's anchors, which ignore the camera. */
    private static final Camera UNUSED = new Camera();

    /** A copy of what follows from the events so far. */
    public record Copy(PolledView.Copy byFrame, PolledView.Copy byStep, boolean focused, List<Long> gamepads) {}

    /** The screen's size in points, and how much of the camera's virtual screen it shows. */
    public record Size(int width, int height, float viewWidth, float viewHeight) {}

    /** All that one frame was given: its events, and the values that hold until they change. */
    public record Sample(
            List<InputEvent> events,
            Size size,
            Map<String, Float> strengths,
            Map<String, List<Key>> bindings,
            InputEvent.Mouse mouse) {}

    private final PolledView byFrame = new PolledView();
    private final PolledView byStep = new PolledView();
    /** What a rollback's steps see, since the keys of the present are not theirs. */
    private final PolledView nothing = new PolledView();

    private final List<Pad> pads =
            IntStream.range(0, Gamepad.MAX_COUNT).mapToObj(Pad::new).toList();
    private final float[] strengths = new float[KeySlots.COUNT];

    /** The view of the systems that are running. */
    private PolledView current = byFrame;

    private Map<String, Float> strengthsByName = Map.of();
    private Map<String, List<Key>> bindings = Map.of();
    private Size size = new Size(1, 1, 1, 1);
    private boolean focused = true;
    private float mouseX;
    private float mouseY;
    private float worldX;
    private float worldY;

    /** Has steps see input as they did under trace format 1. */
    public void useFormatOne() {
        byFrame.mergesTaps = byStep.mergesTaps = true;
    }

    /** Takes one of the next frame's events. */
    public void receive(InputEvent event) {
        switch (event.kind()) {
            case GAMEPAD_CONNECTED -> pads.get(event.gamepad()).connected = true;
            case GAMEPAD_DISCONNECTED -> pads.get(event.gamepad()).connected = false;
            case FOCUS_GAINED -> focused = true;
            case FOCUS_LOST -> focused = false;
            default -> {}
        }
        byFrame.receive(event);
        byStep.receive(event);
    }

    /** Takes what trace format 1 holds in place of events: the keys that are now held, the wheel and the text. */
    public void receiveSummary(List<String> held, float wheel, String typed) {
        InputEvent.Mouse mouse = new InputEvent.Mouse(mouseX, mouseY, worldX, worldY);
        for (Key key : KeySlots.KEYS) {
            boolean down = held.contains(key.name());
            if (down != byFrame.held.get(KeySlots.of(key, 0))) {
                InputEvent.Kind kind = down ? InputEvent.Kind.PRESSED : InputEvent.Kind.RELEASED;
                receive(new InputEvent(kind, key, 0, "", 0, Set.of(), mouse));
            }
        }
        if (wheel != 0) {
            receive(new InputEvent(InputEvent.Kind.SCROLLED, null, 0, "", wheel, Set.of(), mouse));
        }
        if (!typed.isEmpty()) {
            receive(new InputEvent(InputEvent.Kind.TYPED, null, 0, typed, 0, Set.of(), mouse));
        }
    }

    /** Shows the systems of the next frame what has been received. */
    public void beginFrame() {
        byFrame.advance();
    }

    @Override
    public void beforeStep() {
        current = byStep;
        byStep.advance();
    }

    @Override
    public void beforeRollback() {
        current = nothing;
    }

    @Override
    public void afterSteps() {
        current = byFrame;
    }

    public void setSize(Size next) {
        size = next;
    }

    public Size size() {
        return size;
    }

    /** Sets the mouse's position, both from the screen's top left corner and in the world. */
    public void setMouse(float x, float y, float inWorldX, float inWorldY) {
        mouseX = finite(x);
        mouseY = finite(y);
        worldX = finite(inWorldX);
        worldY = finite(inWorldY);
    }

    /** Adding 0 turns -0 into 0. The recorder sees no change between the two, so the game must not see one either. */
    static float finite(float value) {
        return Float.isFinite(value) ? value + 0f : 0;
    }

    /** Returns the mouse's latest x, even where {@link #mouseX} gives that of a click. */
    public float latestX(boolean inWorld) {
        return inWorld ? worldX : mouseX;
    }

    public float latestY(boolean inWorld) {
        return inWorld ? worldY : mouseY;
    }

    /** Sets how far sticks and triggers are pushed, by the names of their slots. Those that it lacks are at rest. */
    public void setStrengths(Map<String, Float> byName) {
        strengthsByName = byName;
        for (int slot = 0; slot < strengths.length; slot++) {
            strengths[slot] = byName.isEmpty() ? 0 : byName.getOrDefault(KeySlots.name(slot), 0f);
        }
    }

    /** Returns the very map that was last set. */
    public Map<String, Float> strengths() {
        return strengthsByName;
    }

    /** Sets the keys of those actions that the player has rebound. */
    public void setBindings(Map<String, List<Key>> byAction) {
        bindings = byAction;
    }

    /** Returns the very map that was last set. */
    public Map<String, List<Key>> bindings() {
        return bindings;
    }

    public List<InputEvent> eventsOfFrame() {
        return byFrame.events;
    }

    public Sample sample() {
        return new Sample(
                byFrame.events, size, strengthsByName, bindings, new InputEvent.Mouse(mouseX, mouseY, worldX, worldY));
    }

    /** Begins a frame with the input that an earlier one had. */
    public void beginFrame(Sample sample) {
        sample.events().forEach(this::receive);
        setLevels(sample);
        beginFrame();
    }

    /** Goes back to a moment within the frame that the sample is of. */
    public void restore(Copy copy, Sample sample) {
        restore(copy);
        setLevels(sample);
    }

    private void setLevels(Sample sample) {
        setSize(sample.size());
        setStrengths(sample.strengths());
        setBindings(sample.bindings());
        setMouse(
                sample.mouse().x(),
                sample.mouse().y(),
                sample.mouse().worldX(),
                sample.mouse().worldY());
    }

    public Copy copy() {
        return new Copy(
                byFrame.copy(),
                byStep.copy(),
                focused,
                pads.stream()
                        .filter(Pad::isConnected)
                        .map(pad -> (long) pad.number)
                        .toList());
    }

    public void restore(Copy copy) {
        byFrame.restore(copy.byFrame());
        byStep.restore(copy.byStep());
        focused = copy.focused();
        pads.forEach(pad -> pad.connected = copy.gamepads().contains((long) pad.number));
    }

    private PolledView viewOf(Frame frame) {
        return current == nothing ? nothing : frame.stepInFrame() == Frame.NOT_A_STEP ? byFrame : byStep;
    }

    private static boolean isOnAny(BitSet slots, Key key) {
        for (int pad = 0; pad < (key.isOnGamepad() ? Gamepad.MAX_COUNT : 1); pad++) {
            if (slots.get(KeySlots.of(key, pad))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public List<InputEvent> events(Frame frame) {
        return viewOf(frame).events;
    }

    @Override
    public boolean isDown(Key key) {
        return isOnAny(current.held, key);
    }

    @Override
    public boolean wasPressed(Frame frame, Key key) {
        return isOnAny(viewOf(frame).pressed, key);
    }

    @Override
    public boolean wasReleased(Frame frame, Key key) {
        return isOnAny(viewOf(frame).released, key);
    }

    @Override
    public float strength(Key key) {
        float most = 0;
        for (int pad = 0; pad < (key.isOnGamepad() ? Gamepad.MAX_COUNT : 1); pad++) {
            most = Math.max(most, strength(KeySlots.of(key, pad)));
        }
        return most;
    }

    private float strength(int slot) {
        return current == nothing ? 0 : strengths[slot] == 0 && current.held.get(slot) ? 1 : strengths[slot];
    }

    @Override
    public Gamepad gamepad(int number) {
        return pads.get(requireGamepad(number));
    }

    static int requireGamepad(int number) {
        if (number < 0 || number >= Gamepad.MAX_COUNT) {
            throw new IllegalArgumentException(
                    "Gamepads have the numbers 0 to " + (Gamepad.MAX_COUNT - 1) + ", not " + number + ".");
        }
        return number;
    }

    @Override
    public boolean hasFocus() {
        return focused;
    }

    @Override
    public float mouseX(Anchor anchor) {
        InputEvent.Mouse click = current.click;
        if (anchor == Anchor.WORLD) {
            return click == null ? worldX : click.worldX();
        }
        return (click == null ? mouseX : click.x()) - anchor.originX(UNUSED, 1) * size.viewWidth();
    }

    @Override
    public float mouseY(Anchor anchor) {
        InputEvent.Mouse click = current.click;
        if (anchor == Anchor.WORLD) {
            return click == null ? worldY : click.worldY();
        }
        return (click == null ? mouseY : click.y()) - anchor.originY(UNUSED, 1) * size.viewHeight();
    }

    @Override
    public float wheel(Frame frame) {
        return viewOf(frame).wheel;
    }

    @Override
    public String typed(Frame frame) {
        return viewOf(frame).typed;
    }

    private final class Pad implements Gamepad {
        final int number;
        boolean connected;

        Pad(int number) {
            this.number = number;
        }

        @Override
        public boolean isConnected() {
            return connected;
        }

        @Override
        public boolean isDown(Key key) {
            return key.isOnGamepad() && current.held.get(KeySlots.of(key, number));
        }

        @Override
        public boolean wasPressed(Frame frame, Key key) {
            return key.isOnGamepad() && viewOf(frame).pressed.get(KeySlots.of(key, number));
        }

        @Override
        public boolean wasReleased(Frame frame, Key key) {
            return key.isOnGamepad() && viewOf(frame).released.get(KeySlots.of(key, number));
        }

        @Override
        public float strength(Key key) {
            return key.isOnGamepad() ? InputState.this.strength(KeySlots.of(key, number)) : 0;
        }
    }
}
