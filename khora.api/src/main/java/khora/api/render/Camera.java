package khora.api.render;

/**
 * A view that says which part of the world is on the screen, with y pointing down. The last one
 * published counts; without any, the origin is in the middle.
 */
public final class Camera {
    private float x;
    private float y;
    private int background;
    private float zoom = 1;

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
