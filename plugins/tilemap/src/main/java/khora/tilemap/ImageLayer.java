package khora.tilemap;

import khora.api.render.Anchor;
import khora.api.render.Painter;
import khora.api.render.Sprite;

/** One picture, which may repeat along either axis. */
final class ImageLayer extends Layer {
    /** A tiny picture that repeats under a far camera would otherwise be drawn millions of times. */
    private static final int MAX_REPEATS = 512;

    private final Sprite image;
    private final boolean repeatsX;
    private final boolean repeatsY;

    ImageLayer(Common common, Sprite image, boolean repeatsX, boolean repeatsY) {
        super(common);
        this.image = image;
        this.repeatsX = repeatsX;
        this.repeatsY = repeatsY;
    }

    @Override
    void draw(Painter painter, View view, double seconds) {
        float firstX = repeatsX ? (float) Math.floor(view.left / image.width()) * image.width() : 0;
        float firstY = repeatsY ? (float) Math.floor(view.top / image.height()) * image.height() : 0;
        for (int row = 0; row < (repeatsY ? MAX_REPEATS : 1) && firstY + row * image.height() < view.bottom; row++) {
            for (int column = 0;
                    column < (repeatsX ? MAX_REPEATS : 1) && firstX + column * image.width() < view.right;
                    column++) {
                painter.sprite(
                        Anchor.WORLD,
                        image,
                        view.originX + firstX + (column + 0.5f) * image.width(),
                        view.originY + firstY + (row + 0.5f) * image.height(),
                        0,
                        1,
                        1,
                        common.tint());
            }
        }
    }
}
