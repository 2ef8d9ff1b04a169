package khora.api.render;

/** Draws textured quads, many to a call. It is for renderers, and belongs to the frame thread. */
public interface QuadDevice {
    /**
     * The floats that describe a quad. First its centre, then the way from there to the middle of its right edge, then to
     * the middle of its bottom edge: each as x and y, in points. Then the left, top, width and height of the part of the
     * texture that it shows, in pixels.
     */
    int FLOATS_PER_QUAD = 10;

    /** The most quads in one call. */
    int MAX_QUADS = 4096;

    /** Begins a frame, which will be shown in place of the surface's pixels. */
    void begin(int background);

    /** Blends quads over what is there, in order, each multiplied by its tint. */
    void draw(Sprite texture, float[] quads, int[] tints, int count);

    /** Confines the quads that follow to a rectangle of points, and sets how they are drawn. A frame begins unconfined, normal and sharp. */
    default void setState(int left, int top, int right, int bottom, Blend blend, Filter filter) {}

    /** Returns how many pixels it draws along one point, which is more than 1 on a high-DPI display. */
    default float pixelsPerPoint() {
        return 1;
    }

    /** Ends the frame. */
    void end();

    /** Says whether a GPU does the work, and not a driver on the CPU. Any thread. */
    boolean isAccelerated();

    /** Returns how long the GPU took for a recent frame, or NaN if no new figure has come. */
    double takeGpuMillis();
}
