package khora.engine;

import java.util.List;
import khora.api.game.Key;
import khora.api.game.Screen;
import khora.api.render.Anchor;
import khora.api.render.Camera;
import khora.api.render.Surface;
import khora.engine.agent.InputState;
import khora.engine.agent.Workshop;

/** Stands between the display and the game: gathers what the user does into frames, and passes the game's wishes back. */
@SuppressWarnings("EnumOrdinal") // A place in an array of this run alone.
final class Desk implements InputSink, Screen {
    private static final Key[] KEYS = Key.values();

    /** While the game hangs, a user may tap on. More than this would take long to play back. */
    private static final int MAX_PENDING_FLIPS = 8;

    private final Display display;
    private final InputState input;
    private final Errands errands;
    private final List<Camera> cameras;
    private final Camera defaultCamera = new Camera();

    /** A frame takes one flip of each key, so that quick taps neither vanish nor merge. */
    private final int[] pendingFlips = new int[KEYS.length];

    private final StringBuilder typed = new StringBuilder();
    private float mouseX;
    private float mouseY;
    private float wheel;
    private volatile boolean quitting;

    Desk(Display display, Workshop workshop, Errands errands) {
        this.display = display;
        this.input = workshop.input();
        this.errands = errands;
        cameras = workshop.world().views(Camera.class);
        locateMouse();
    }

    /** Lets the display answer its desktop, whether or not its input will be used. */
    void poll() {
        display.poll(this);
    }

    /** Makes what has been gathered the input of the coming frame. */
    void deliver() {
        for (Key key : KEYS) {
            if (pendingFlips[key.ordinal()] > 0) {
                pendingFlips[key.ordinal()]--;
                input.setDown(key, !input.isDown(key));
            }
        }
        input.add(wheel, typed.isEmpty() ? "" : typed.toString());
        wheel = 0;
        typed.setLength(0);
        locateMouse();
    }

    /** Also before the first frame, so that a game can read the size as it is set up. */
    void locateMouse() {
        Camera camera = cameras.isEmpty() ? defaultCamera : cameras.get(cameras.size() - 1);
        Surface surface = display.surface();
        input.setSize(surface.width(), surface.height());
        input.setMouse(
                mouseX,
                mouseY,
                (mouseX - Anchor.WORLD.originX(camera, surface.width())) / camera.zoom(),
                (mouseY - Anchor.WORLD.originY(camera, surface.height())) / camera.zoom());
    }

    long present() {
        return display.present();
    }

    boolean isQuitting() {
        return quitting;
    }

    @Override
    public void key(Key key, boolean down) {
        int flips = pendingFlips[key.ordinal()];
        if (down != (input.isDown(key) ^ (flips % 2 == 1))) {
            pendingFlips[key.ordinal()] = flips < MAX_PENDING_FLIPS ? flips + 1 : flips - 1;
        }
    }

    @Override
    public void mouse(float x, float y) {
        mouseX = x;
        mouseY = y;
    }

    @Override
    public void wheel(float notches) {
        wheel += Float.isFinite(notches) ? notches : 0;
    }

    @Override
    public void type(int codePoint) {
        typed.appendCodePoint(codePoint);
    }

    /** Any thread. */
    @Override
    public void quit() {
        quitting = true;
    }

    @Override
    public void setTitle(String title) {
        String shown = title.replaceAll("\\p{Cntrl}", " ");
        errands.post(() -> display.setTitle(shown));
    }

    @Override
    public void setSize(int width, int height) {
        if (width < 1 || height < 1 || width > MAX_SIZE || height > MAX_SIZE) {
            throw new IllegalArgumentException(
                    "A screen has 1 to " + MAX_SIZE + " points a side, not " + width + " by " + height + ".");
        }
        errands.post(() -> display.setSize(width, height));
    }

    @Override
    public void setFullScreen(boolean on) {
        errands.post(() -> display.setFullScreen(on));
    }

    @Override
    public void setVsync(boolean on) {
        errands.post(() -> display.setVsync(on));
    }

    @Override
    public int width() {
        return input.width();
    }

    @Override
    public int height() {
        return input.height();
    }
}
