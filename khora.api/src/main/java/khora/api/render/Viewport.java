package khora.api.render;

/** Where a camera's picture lies in the window, and how each anchor's units become the window's points. One thread at a time. */
public final class Viewport {
    private int left;
    private int top;
    private int across = 1;
    private int down = 1;
    private float width = 1;
    private float height = 1;
    private float scale = 1;
    private float worldScale = 1;
    private float worldX;
    private float worldY;

    /** Creates a viewport that has yet to be {@linkplain #update updated}. */
    public Viewport() {}

    /** Follows a camera as it is now, in a window of a size in points. */
    public Viewport update(Camera camera, int windowWidth, int windowHeight) {
        boolean virtual = camera.virtualWidth > 0;
        boolean barred = virtual && camera.scaling != Scaling.FILL;
        scale = virtual ? scaleFor(camera, windowWidth, windowHeight) : 1;
        across = barred ? Math.clamp(Math.round(camera.virtualWidth * scale), 1, windowWidth) : windowWidth;
        down = barred ? Math.clamp(Math.round(camera.virtualHeight * scale), 1, windowHeight) : windowHeight;
        width = barred ? camera.virtualWidth : across / scale;
        height = barred ? camera.virtualHeight : down / scale;
        left = (windowWidth - across) / 2;
        top = (windowHeight - down) / 2;
        worldScale = scale * camera.zoom();
        worldX = origin(left + across / 2f, camera.x(), camera.snaps);
        worldY = origin(top + down / 2f, camera.y(), camera.snaps);
        return this;
    }

    private static float scaleFor(Camera camera, int windowWidth, int windowHeight) {
        float byWidth = (float) windowWidth / camera.virtualWidth;
        float byHeight = (float) windowHeight / camera.virtualHeight;
        float fitted = Math.min(byWidth, byHeight);
        return switch (camera.scaling) {
            case FIT -> fitted;
            case FILL -> Math.max(byWidth, byHeight);
            case INTEGER -> fitted < 1 ? fitted : (float) Math.floor(fitted);
        };
    }

    private float origin(float middle, float place, boolean snaps) {
        return snaps
                ? (float) (Math.floor(middle) - Math.floor((double) place * worldScale + 0.5))
                : middle - place * worldScale;
    }

    /** Returns the picture's left edge, in the window's points. */
    public int left() {
        return left;
    }

    /** Returns the picture's top edge. */
    public int top() {
        return top;
    }

    /** Returns the picture's right edge. */
    public int right() {
        return left + across;
    }

    /** Returns the picture's bottom edge. */
    public int bottom() {
        return top + down;
    }

    /** Returns how wide the picture is in the units of the screen's anchors. */
    public float width() {
        return width;
    }

    /** Returns how high the picture is in the units of the screen's anchors. */
    public float height() {
        return height;
    }

    /** Returns the x of an anchor's origin in the window. */
    public float originX(Anchor anchor) {
        return anchor == Anchor.WORLD ? worldX : left + anchor.across * across;
    }

    /** Returns the y of an anchor's origin in the window. */
    public float originY(Anchor anchor) {
        return anchor == Anchor.WORLD ? worldY : top + anchor.down * down;
    }

    /** Returns how many of the window's points an anchor's unit takes. */
    public float scale(Anchor anchor) {
        return anchor == Anchor.WORLD ? worldScale : scale;
    }

    /** Returns an x in the window as measured from an anchor. */
    public float unprojectX(Anchor anchor, float x) {
        return (x - originX(anchor)) / scale(anchor);
    }

    /** Returns a y in the window as measured from an anchor. */
    public float unprojectY(Anchor anchor, float y) {
        return (y - originY(anchor)) / scale(anchor);
    }
}
