package khora.api.render;

import static java.util.Objects.requireNonNull;

/**
 * A view that says which part of the world is on the screen, with y pointing down. The last one
 * published counts; without any, the origin is in the middle.
 */
public final class Camera {
    private float x;
    private float y;
    private int background;
    private float zoom = 1;

    // Without a virtual size, the width is 0.
    int virtualWidth;
    int virtualHeight;
    Scaling scaling = Scaling.FIT;
    boolean snaps;

    /** Creates a camera on the origin, with a black background. */
    public Camera() {}

    /** Puts a point of the world in the middle of the screen. */
    public Camera lookAt(float worldX, float worldY) {
        x = worldX;
        y = worldY;
        return this;
    }

    /** Sets how many points of the screen a unit of the world takes; 1 at first. */
    public Camera zoom(float pointsPerUnit) {
        if (!(pointsPerUnit > 0 && Float.isFinite(pointsPerUnit))) {
            throw new IllegalArgumentException("A zoom must be finite and above 0, not " + pointsPerUnit + ".");
        }
        zoom = pointsPerUnit;
        return this;
    }

    /** Returns how many points a unit takes. */
    public float zoom() {
        return zoom;
    }

    /** Gives the screen a size of its own, which is scaled to the window. Every anchor and the mouse then count in its points. */
    public Camera virtualSize(int width, int height, Scaling how) {
        if (width < 1 || height < 1) {
            throw new IllegalArgumentException("A virtual screen cannot be " + width + " by " + height + ".");
        }
        scaling = requireNonNull(how, "The scaling is null.");
        virtualWidth = width;
        virtualHeight = height;
        return this;
    }

    /** Has the camera move by whole points of the window, so that things that stand still keep their distances as it glides. */
    public Camera snapToPixels(boolean on) {
        snaps = on;
        return this;
    }

    /** Sets the colour behind everything. */
    public Camera background(int colour) {
        background = colour;
        return this;
    }

    /** Returns the colour behind everything. */
    public int background() {
        return background;
    }

    /** Returns the world's x in the middle of the screen. */
    public float x() {
        return x;
    }

    /** Returns the world's y in the middle of the screen. */
    public float y() {
        return y;
    }
}
