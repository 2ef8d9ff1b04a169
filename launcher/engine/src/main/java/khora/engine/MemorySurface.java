package khora.engine;

import khora.api.render.Surface;

/** A surface that nobody sees unless its pixels are saved. */
final class MemorySurface implements Surface {
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 720;

    private final int[] pixels = new int[WIDTH * HEIGHT];

    @Override
    public int width() {
        return WIDTH;
    }

    @Override
    public int height() {
        return HEIGHT;
    }

    @Override
    public int[] pixels() {
        return pixels;
    }
}
