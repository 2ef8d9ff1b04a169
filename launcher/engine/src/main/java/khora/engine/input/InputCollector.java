package khora.engine.input;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import khora.api.game.Gamepad;
import khora.api.game.InputEvent;
import khora.api.game.InputEvent.Kind;
import khora.api.game.InputEvent.Modifier;
import khora.api.game.Key;
import khora.api.render.Anchor;
import khora.api.render.Camera;
import khora.api.render.Surface;
import khora.api.render.Viewport;
import khora.engine.settings.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a display reports between two frames into events, and hands them to the {@link InputState} of the next frame.
 * Frame thread, except for the request to quit.
 */
public final class InputCollector {
    /** Past so many events in one frame, only the changes of keys are kept. */
    private static final int MAX_EVENTS = 4096;

    // A stick or a trigger goes down and comes up at different strengths, so that a shaky one does not flutter.
    private static final float DOWN_FROM = 0.5f;
    private static final float UP_BELOW = 0.4f;

    private final InputState state = new InputState();
    private final Surface surface;
    private final List<Camera> cameras;
    private final Supplier<Configuration> settings;
    private final Camera defaultCamera = new Camera();
    private final Viewport viewport = new Viewport();
    private final AnalogControls analog = new AnalogControls();
    private final List<InputEvent> events = new ArrayList<>();

    // The state at the end of those events.
    private final BitSet held = new BitSet(KeySlots.COUNT);
    private final BitSet connected = new BitSet(Gamepad.MAX_COUNT);
    private Map<String, Float> strengths = Map.of();
    private boolean focused = true;
    private float mouseX;
    private float mouseY;

    private boolean analogMoved;
    private volatile boolean quitRequested;

    /** Takes the world's live list of cameras, of which the last maps the mouse into the world. */
    public InputCollector(Surface surface, List<Camera> cameras, Supplier<Configuration> settings) {
        this.surface = surface;
        this.cameras = cameras;
        this.settings = settings;
        publishMouseAndSize();
    }

    public InputState state() {
        return state;
    }

    public void key(Key key, boolean down) {
        if (key.isOnGamepad()) {
            gamepadKey(0, key, down ? 1 : 0);
        } else {
            change(key, 0, down);
        }
    }

    private void change(Key key, int gamepad, boolean down) {
        if (held.get(KeySlots.of(key, gamepad)) != down) {
            held.set(KeySlots.of(key, gamepad), down);
            add(down ? Kind.PRESSED : Kind.RELEASED, key, gamepad, "", 0);
        }
    }

    public void repeat(Key key) {
        if (held.get(KeySlots.of(key, 0)) && events.size() < MAX_EVENTS) {
            add(Kind.REPEATED, key, 0, "", 0);
        }
    }

    public void mouse(float x, float y) {
        mouseX = x;
        mouseY = y;
    }

    public void wheel(float notches) {
        if (Float.isFinite(notches) && notches != 0 && events.size() < MAX_EVENTS) {
            add(Kind.SCROLLED, null, 0, "", notches);
        }
    }

    public void type(int codePoint) {
        if (events.size() < MAX_EVENTS) {
            add(Kind.TYPED, null, 0, Character.toString(codePoint), 0);
        }
    }

    public void connectGamepad(int number, String name) {
        if (!connected.get(InputState.requireGamepad(number))) {
            connected.set(number);
            add(Kind.GAMEPAD_CONNECTED, null, number, name, 0);
        }
    }

    public void disconnectGamepad(int number) {
        if (connected.get(InputState.requireGamepad(number))) {
            for (Key key : KeySlots.KEYS) {
                if (key.isOnGamepad()) {
                    gamepadKey(number, key, 0);
                    change(key, number, false);
                }
            }
            connected.clear(number);
            add(Kind.GAMEPAD_DISCONNECTED, null, number, "", 0);
        }
    }

    public void gamepadKey(int number, Key key, float amount) {
        if (!key.isOnGamepad()) {
            throw new IllegalArgumentException(key + " is not a key of a gamepad.");
        }
        connectGamepad(number, "gamepad");
        if (AnalogControls.KEYS.contains(key)) {
            analogMoved |= analog.set(number, key, Math.clamp(InputState.finite(amount), 0, 1));
        } else {
            change(key, number, amount >= DOWN_FROM);
        }
    }

    public void focus(boolean gained) {
        if (focused != gained) {
            focused = gained;
            for (Key key : KeySlots.KEYS) {
                if (!gained && !key.isOnGamepad()) {
                    change(key, 0, false);
                }
            }
            add(gained ? Kind.FOCUS_GAINED : Kind.FOCUS_LOST, null, 0, "", 0);
        }
    }

    /** Any thread. */
    public void quit() {
        quitRequested = true;
    }

    public boolean isQuitRequested() {
        return quitRequested;
    }

    private void add(Kind kind, @Nullable Key key, int gamepad, String text, float wheel) {
        updateViewport();
        InputEvent.Mouse mouse = new InputEvent.Mouse(
                mouseX(Anchor.TOP_LEFT), mouseY(Anchor.TOP_LEFT), mouseX(Anchor.WORLD), mouseY(Anchor.WORLD));
        events.add(new InputEvent(kind, key, gamepad, text, wheel, modifiers(), mouse));
    }

    private Set<Modifier> modifiers() {
        Set<Modifier> modifiers = EnumSet.allOf(Modifier.class);
        modifiers.removeIf(modifier -> !held.get(KeySlots.of(Key.valueOf("LEFT_" + modifier), 0))
                && !held.get(KeySlots.of(Key.valueOf("RIGHT_" + modifier), 0)));
        return modifiers;
    }

    /** Makes what has been collected the input of the next frame. */
    public void publish() {
        if (analogMoved) {
            analogMoved = false;
            readAnalogControls();
        }
        if (state.strengths() != strengths) {
            state.setStrengths(strengths);
        }
        for (int i = 0; i < events.size(); i++) {
            state.receive(events.get(i));
        }
        events.clear();
        publishMouseAndSize();
    }

    private void readAnalogControls() {
        float deadZone = settings.get().deadZone();
        Map<String, Float> next = null;
        for (int gamepad = 0; gamepad < Gamepad.MAX_COUNT; gamepad++) {
            for (int control = 0; control < AnalogControls.KEYS.size(); control++) {
                Key key = AnalogControls.KEYS.get(control);
                int slot = KeySlots.of(key, gamepad);
                float strength = analog.strength(gamepad, control, deadZone);
                change(key, gamepad, strength >= (held.get(slot) ? UP_BELOW : DOWN_FROM));
                if (strength > 0) {
                    next = next == null ? new TreeMap<>() : next;
                    next.put(KeySlots.name(slot), strength);
                }
            }
        }
        strengths = next == null ? Map.of() : next;
    }

    /**
     * Updates the screen's size, the mouse's position and the bindings. This also runs before the first frame, so that a game can
     * read them while it is set up.
     */
    public void publishMouseAndSize() {
        updateViewport();
        InputState.Size size = state.size();
        if (size.width() != surface.width()
                || size.height() != surface.height()
                || size.viewWidth() != viewport.width()
                || size.viewHeight() != viewport.height()) {
            state.setSize(new InputState.Size(surface.width(), surface.height(), viewport.width(), viewport.height()));
        }
        state.setMouse(mouseX(Anchor.TOP_LEFT), mouseY(Anchor.TOP_LEFT), mouseX(Anchor.WORLD), mouseY(Anchor.WORLD));
        state.setBindings(settings.get().bindings());
    }

    private void updateViewport() {
        Camera camera = cameras.isEmpty() ? defaultCamera : cameras.get(cameras.size() - 1);
        viewport.update(camera, surface.width(), surface.height());
    }

    private float mouseX(Anchor anchor) {
        return InputState.finite(viewport.unprojectX(anchor, mouseX));
    }

    private float mouseY(Anchor anchor) {
        return InputState.finite(viewport.unprojectY(anchor, mouseY));
    }
}
