package khora.window;

import java.util.Optional;
import khora.api.render.QuadDevice;
import khora.api.render.Surface;

/**
 * What a window shows: pixels on the heap, one for each point, or else what the quad device has drawn at the display's
 * full resolution. Needs the OpenGL context's thread.
 */
final class Framebuffer implements Surface {
    private final Picture uploaded = new Picture();
    private final Picture drawn = new Picture();
    private final InstancedQuads quads = new InstancedQuads(drawn, this);
    private final Optional<QuadDevice> device = Optional.of(quads);
    private int[] pixels = {};
    private boolean showsQuads;

    void resize(int pointsAcross, int pointsDown, int pixelsAcross, int pixelsDown) {
        if (pointsAcross != width() || pointsDown != height()) {
            pixels = new int[pointsAcross * pointsDown];
        }
        uploaded.resize(pointsAcross, pointsDown);
        drawn.resize(pixelsAcross, pixelsDown);
    }

    void show() {
        showsQuads = quads.takeFrame();
        if (!showsQuads) {
            uploaded.upload(pixels);
        }
        (showsQuads ? drawn : uploaded).show(drawn.width, drawn.height);
    }

    /** Brings the last frame into {@link #pixels}, however it was drawn. */
    void capture() {
        if (showsQuads) {
            drawn.copyTo(uploaded);
            uploaded.download(pixels);
        }
    }

    boolean isAccelerated() {
        return quads.isAccelerated();
    }

    @Override
    public int width() {
        return uploaded.width;
    }

    @Override
    public int height() {
        return uploaded.height;
    }

    @Override
    public int[] pixels() {
        return pixels;
    }

    @Override
    public Optional<QuadDevice> device() {
        return device;
    }
}
