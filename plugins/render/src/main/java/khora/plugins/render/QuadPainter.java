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

/** Turns sprites, shapes and text into textured quads, for OpenGL or the CPU. Only the frame thread uses it. */
final class QuadPainter implements Painter {
    private final Surface surface;
    private final QuadBatcher batcher;
    private final Map<Sprite, CrowdSpriteCache> crowdCaches = new WeakHashMap<>();
    private Camera camera = new Camera();
    private Detail crowdDetail = Detail.SPRITES;

    private int visible;

    /** The device if it is the CPU rasteriser, which has a faster path than quads for crowds. Null otherwise. */
    private @Nullable Rasteriser rasteriser;

    private float originX;
    private float originY;
    private float scale;

    QuadPainter(Surface surface) {
        this.surface = surface;
        batcher = new QuadBatcher(surface);
    }

    void begin(QuadDevice device, Camera view, Detail detail) {
        camera = view;
        crowdDetail = detail;
        visible = 0;
        rasteriser = device instanceof Rasteriser onCpu ? onCpu : null;
        batcher.begin(device, view.background());
    }

    void end() {
        batcher.end();
    }

    /** Returns how many of the sprites that became quads touched the picture. */
    int visibleQuads() {
        return visible;
    }

    private void setAnchor(Anchor anchor) {
        originX = anchor.originX(camera, surface.width());
        originY = anchor.originY(camera, surface.height());
        scale = anchor.scale(camera);
    }

    @Override
    public void sprites(Anchor anchor, SpriteBatch batch) {
        setAnchor(anchor);
        Sprite sprite = batch.sprite();
        Detail detail = CrowdSpriteCache.usefulDetail(batch, crowdDetail, scale);

        CrowdSpriteCache cache = batch.isCrowd() ? crowdCaches.computeIfAbsent(sprite, CrowdSpriteCache::new) : null;
        if (cache != null
                && rasteriser != null
                && batch.isPlain()
                && CrowdSpriteCache.fitsAStamp(sprite, detail, scale)) {
            batcher.flush();
            rasteriser.stamp(cache.stamp(sprite, detail, scale), batch, originX, originY, scale);
        } else if (cache != null && detail != Detail.SPRITES) {
            addSquares(batch, CrowdSpriteCache.side(sprite, detail, scale), cache.colour);
        } else {
            batcher.setTexture(sprite, 0, 0, sprite.width(), sprite.height());
            for (int i = 0; i < batch.size(); i++) {
                addSprite(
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

    private void addSquares(SpriteBatch batch, int side, int colour) {
        useSolidTexture();
        for (int i = 0; i < batch.size(); i++) {
            float left = originX + batch.xs()[i] * scale - side / 2f;
            float top = originY + batch.ys()[i] * scale - side / 2f;
            visible += batcher.addAxisAligned(left, top, side, side, Colours.multiply(colour, batch.tint(i))) ? 1 : 0;
        }
    }

    @Override
    public void sprite(
            Anchor anchor, Sprite sprite, float x, float y, float angle, float scaleX, float scaleY, int tint) {
        setAnchor(anchor);
        batcher.setTexture(sprite, 0, 0, sprite.width(), sprite.height());
        addSprite(sprite, x, y, angle, scaleX, scaleY, tint);
    }

    private void addSprite(Sprite sprite, float x, float y, float angle, float scaleX, float scaleY, int tint) {
        float centreX = originX + x * scale;
        float centreY = originY + y * scale;
        float across = sprite.width() * scaleX * scale;
        float down = sprite.height() * scaleY * scale;
        if (angle == 0) {
            visible += batcher.addAxisAligned(
                            centreX - Math.abs(across) / 2, centreY - Math.abs(down) / 2, across, down, tint)
                    ? 1
                    : 0;
        } else {
            float cos = (float) Math.cos(angle) / 2;
            float sin = (float) Math.sin(angle) / 2;
            visible += batcher.add(centreX, centreY, cos * across, sin * across, -sin * down, cos * down, tint) ? 1 : 0;
        }
    }

    /** Each edge is rounded separately, so that adjacent rectangles leave no gap. */
    @Override
    public void rectangle(Anchor anchor, float x, float y, float width, float height, int colour) {
        setAnchor(anchor);
        useSolidTexture();
        fill(
                originX + x * scale,
                originY + y * scale,
                originX + (x + width) * scale,
                originY + (y + height) * scale,
                colour);
    }

    /** Clips first, because a float is too coarse to recover the edge of a huge rectangle from its centre and size. */
    private void fill(float left, float top, float right, float bottom, int colour) {
        float x = QuadBatcher.snap(Math.max(0, left));
        float y = QuadBatcher.snap(Math.max(0, top));
        float across = QuadBatcher.snap(Math.min(surface.width(), right)) - x;
        float down = QuadBatcher.snap(Math.min(surface.height(), bottom)) - y;
        if (across > 0 && down > 0) {
            batcher.addAxisAligned(x, y, across, down, colour);
        }
    }

    @Override
    public void circle(Anchor anchor, float x, float y, float radius, int colour) {
        setAnchor(anchor);
        useSolidTexture();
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
        setAnchor(anchor);
        useSolidTexture();
        float halfX = (toX - fromX) * scale / 2;
        float halfY = (toY - fromY) * scale / 2;
        float aside = Math.max(1, thickness * scale) / 2 / (float) Math.hypot(halfX, halfY);
        batcher.add(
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
        setAnchor(anchor);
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
                batcher.setTexture(Font.SHEET, Font.left(glyph), Font.top(glyph), Font.WIDTH - 1, Font.HEIGHT);
                batcher.addAxisAligned(left, top, (Font.WIDTH - 1) * dot, Font.HEIGHT * dot, colour);
            }
        }
    }

    private void useSolidTexture() {
        batcher.setTexture(Font.SHEET, Font.left(Font.SOLID), Font.top(Font.SOLID), 1, 1);
    }
}
