package khora.plugins.render;

import java.util.Map;
import java.util.WeakHashMap;
import khora.api.render.Anchor;
import khora.api.render.Camera;
import khora.api.render.Painter;
import khora.api.render.QuadDevice;
import khora.api.render.Sprite;
import khora.api.render.SpriteBatch;
import khora.api.render.Surface;
import org.jspecify.annotations.Nullable;

/** Turns everything that can be drawn into quads, for OpenGL and the CPU alike. Frame thread. */
final class QuadPainter implements Painter {
    private final Surface surface;
    private final QuadRun run;
    private final Map<Sprite, Look> looks = new WeakHashMap<>();
    private Camera camera = new Camera();
    private Detail detail = Detail.SPRITES;

    /** There if the CPU draws, which has a quicker way than quads for a crowd. */
    private @Nullable Rasteriser rasteriser;

    private float originX;
    private float originY;
    private float scale;

    QuadPainter(Surface surface) {
        this.surface = surface;
        run = new QuadRun(surface);
    }

    void begin(QuadDevice device, Camera view, Detail ofCrowds) {
        camera = view;
        detail = ofCrowds;
        rasteriser = device instanceof Rasteriser onCpu ? onCpu : null;
        run.begin(device, view.background());
    }

    void end() {
        run.end();
    }

    private void measureFrom(Anchor anchor) {
        originX = anchor.originX(camera, surface.width());
        originY = anchor.originY(camera, surface.height());
        scale = anchor.scale(camera);
    }

    @Override
    public void sprites(Anchor anchor, SpriteBatch batch) {
        measureFrom(anchor);
        Sprite sprite = batch.sprite();
        Look look = batch.isCrowd() ? looks.computeIfAbsent(sprite, Look::new) : null;
        if (look != null && rasteriser != null && batch.isPlain() && Look.fitsAStamp(sprite, detail, scale)) {
            run.flush();
            rasteriser.stamp(look.stamp(sprite, detail, scale), batch, originX, originY, scale);
        } else if (look != null && detail != Detail.SPRITES) {
            squares(batch, Look.side(sprite, detail, scale), look.colour);
        } else {
            run.show(sprite, 0, 0, sprite.width(), sprite.height());
            for (int i = 0; i < batch.size(); i++) {
                place(
                        sprite,
                        batch.xs()[i],
                        batch.ys()[i],
                        batch.angle(i),
                        batch.scaleX(i),
                        batch.scaleY(i),
                        batch.tint(i));
            }
        }
    }

    private void squares(SpriteBatch batch, int side, int colour) {
        showSolid();
        for (int i = 0; i < batch.size(); i++) {
            float left = originX + batch.xs()[i] * scale - side / 2f;
            float top = originY + batch.ys()[i] * scale - side / 2f;
            run.addUpright(left, top, side, side, Colours.multiply(colour, batch.tint(i)));
        }
    }

    @Override
    public void sprite(
            Anchor anchor, Sprite sprite, float x, float y, float angle, float scaleX, float scaleY, int tint) {
        measureFrom(anchor);
        run.show(sprite, 0, 0, sprite.width(), sprite.height());
        place(sprite, x, y, angle, scaleX, scaleY, tint);
    }

    private void place(Sprite sprite, float x, float y, float angle, float scaleX, float scaleY, int tint) {
        float centreX = originX + x * scale;
        float centreY = originY + y * scale;
        float across = sprite.width() * scaleX * scale;
        float down = sprite.height() * scaleY * scale;
        if (angle == 0) {
            run.addUpright(centreX - Math.abs(across) / 2, centreY - Math.abs(down) / 2, across, down, tint);
        } else {
            float cos = (float) Math.cos(angle) / 2;
            float sin = (float) Math.sin(angle) / 2;
            run.add(centreX, centreY, cos * across, sin * across, -sin * down, cos * down, tint);
        }
    }

    /** Each edge is rounded by itself, so that rectangles which touch leave no gap. */
    @Override
    public void rectangle(Anchor anchor, float x, float y, float width, float height, int colour) {
        measureFrom(anchor);
        showSolid();
        fill(
                originX + x * scale,
                originY + y * scale,
                originX + (x + width) * scale,
                originY + (y + height) * scale,
                colour);
    }

    /** Clips first, since a float cannot hold both the middle of a vast rectangle and its edge. */
    private void fill(float left, float top, float right, float bottom, int colour) {
        float x = QuadRun.snap(Math.max(0, left));
        float y = QuadRun.snap(Math.max(0, top));
        float across = QuadRun.snap(Math.min(surface.width(), right)) - x;
        float down = QuadRun.snap(Math.min(surface.height(), bottom)) - y;
        if (across > 0 && down > 0) {
            run.addUpright(x, y, across, down, colour);
        }
    }

    @Override
    public void circle(Anchor anchor, float x, float y, float radius, int colour) {
        measureFrom(anchor);
        showSolid();
        float centreX = originX + x * scale;
        float centreY = originY + y * scale;
        float reach = radius * scale;
        for (int row = (int) Math.max(0, centreY - reach); row < Math.min(surface.height(), centreY + reach); row++) {
            float rise = row + 0.5f - centreY;
            float half = (float) Math.sqrt(reach * reach - rise * rise);
            fill(centreX - half, row, centreX + half, row + 1, colour);
        }
    }

    @Override
    public void line(Anchor anchor, float fromX, float fromY, float toX, float toY, float thickness, int colour) {
        measureFrom(anchor);
        showSolid();
        float halfX = (toX - fromX) * scale / 2;
        float halfY = (toY - fromY) * scale / 2;
        float aside = Math.max(1, thickness * scale) / 2 / (float) Math.hypot(halfX, halfY);
        run.add(
                originX + fromX * scale + halfX,
                originY + fromY * scale + halfY,
                halfX,
                halfY,
                -halfY * aside,
                halfX * aside,
                colour);
    }

    @Override
    public void text(Anchor anchor, float x, float y, float size, int colour, CharSequence text) {
        measureFrom(anchor);
        float dot = size * scale;
        int column = 0;
        int line = 0;
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character == '\n') {
                column = 0;
                line++;
            } else if (!Character.isLowSurrogate(character)
                    && Character.getType(character) != Character.NON_SPACING_MARK) {
                int glyph = Font.glyph(character);
                float left = originX + x * scale + column++ * Font.WIDTH * dot;
                float top = originY + y * scale + line * Font.HEIGHT * dot;
                run.show(Font.SHEET, Font.left(glyph), Font.top(glyph), Font.WIDTH - 1, Font.HEIGHT);
                run.addUpright(left, top, (Font.WIDTH - 1) * dot, Font.HEIGHT * dot, colour);
            }
        }
    }

    private void showSolid() {
        run.show(Font.SHEET, Font.left(Font.SOLID), Font.top(Font.SOLID), 1, 1);
    }
}
