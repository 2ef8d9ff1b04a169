package khora.plugins.render;

import java.util.Map;
import java.util.WeakHashMap;
import khora.api.render.Anchor;
import khora.api.render.Blend;
import khora.api.render.Camera;
import khora.api.render.Filter;
import khora.api.render.Painter;
import khora.api.render.QuadDevice;
import khora.api.render.Sprite;
import khora.api.render.SpriteBatch;
import khora.api.render.Surface;
import khora.api.render.TextStyle;
import khora.api.render.Viewport;
import org.jspecify.annotations.Nullable;

/**
 * Turns sprites, shapes and text into textured quads, for OpenGL or the CPU. Only the frame thread uses it.
 *
 * <p>An upright shape has each of its edges snapped to a whole point, and not a corner and a size. Two that share an edge in the
 * world then share it on the screen, at any zoom.
 */
final class QuadPainter implements Painter {
    /** An angle this near to a quarter turn is taken for one, since no float is exactly that. */
    private static final double QUARTER_TOLERANCE = 1e-4;

    private static final int TAB_COLUMNS = 4;

    private final Surface surface;
    private final QuadBatcher batcher;
    private final Viewport viewport = new Viewport();
    private final DrawState state = new DrawState();
    private final Map<Sprite, CrowdSpriteCache> crowdCaches = new WeakHashMap<>();
    private final TextStyle.Glyphs glyphs = this::addGlyph;
    private Detail crowdDetail = Detail.SPRITES;
    private float pixelsPerPoint = 1;
    private int visible;

    /** The device if it is the CPU rasteriser, which has a faster path than quads for crowds. Null otherwise. */
    private @Nullable Rasteriser rasteriser;

    // These are of the call that is being drawn.
    private float originX;
    private float originY;
    private float scale;
    private float textX;
    private float textY;
    private int textColour;

    QuadPainter(Surface surface) {
        this.surface = surface;
        batcher = new QuadBatcher(surface);
    }

    void begin(QuadDevice device, Camera camera, Detail detail) {
        viewport.update(camera, surface.width(), surface.height());
        crowdDetail = detail;
        visible = 0;
        pixelsPerPoint = device.pixelsPerPoint();
        rasteriser = device instanceof Rasteriser onCpu ? onCpu : null;
        state.set(viewport.left(), viewport.top(), viewport.right(), viewport.bottom(), Blend.NORMAL, Filter.NEAREST);
        boolean hasBars = state.right - state.left < surface.width() || state.bottom - state.top < surface.height();
        batcher.begin(device, hasBars ? 0 : camera.background());
        if (hasBars) {
            useSolidTexture();
            fill(state.left, state.top, state.right, state.bottom, Colours.OPAQUE | camera.background());
        }
    }

    void end() {
        batcher.end();
    }

    /** Returns how many of the sprites that became quads touched the picture. */
    int visibleQuads() {
        return visible;
    }

    @Override
    public void clip(Anchor anchor, float x, float y, float width, float height) {
        setAnchor(anchor);
        state.left = Math.clamp((long) pointX(Math.min(x, x + width)), viewport.left(), viewport.right());
        state.right = Math.clamp((long) pointX(Math.max(x, x + width)), state.left, viewport.right());
        state.top = Math.clamp((long) pointY(Math.min(y, y + height)), viewport.top(), viewport.bottom());
        state.bottom = Math.clamp((long) pointY(Math.max(y, y + height)), state.top, viewport.bottom());
    }

    @Override
    public void unclip() {
        state.set(viewport.left(), viewport.top(), viewport.right(), viewport.bottom(), state.blend, state.filter);
    }

    @Override
    public void blend(Blend blend) {
        state.blend = blend;
    }

    @Override
    public void filter(Filter filter) {
        state.filter = filter;
    }

    private void setAnchor(Anchor anchor) {
        originX = viewport.originX(anchor);
        originY = viewport.originY(anchor);
        scale = viewport.scale(anchor);
    }

    private void beginCall(Anchor anchor) {
        setAnchor(anchor);
        batcher.setState(state);
    }

    /** Returns the whole point nearest to an x. It works in doubles, in which a move of the origin by whole points changes no rounding. */
    private float pointX(double x) {
        return QuadBatcher.snap(originX + x * scale);
    }

    private float pointY(double y) {
        return QuadBatcher.snap(originY + y * scale);
    }

    @Override
    public void sprites(Anchor anchor, SpriteBatch batch) {
        beginCall(anchor);
        Sprite sprite = batch.sprite();
        Detail detail = CrowdSpriteCache.usefulDetail(batch, crowdDetail, scale);
        CrowdSpriteCache cache = batch.isCrowd() ? crowdCaches.computeIfAbsent(sprite, CrowdSpriteCache::new) : null;
        boolean small = cache != null && CrowdSpriteCache.fitsAStamp(sprite, detail, scale);
        boolean stampable = small && batch.isPlain() && state.blend == Blend.NORMAL && state.filter == Filter.NEAREST;
        if (cache != null && stampable && rasteriser != null) {
            batcher.flush();
            rasteriser.stamp(cache.stamp(sprite, detail, scale), batch, originX, originY, scale);
        } else if (cache != null && detail != Detail.SPRITES) {
            useSolidTexture();
            int side = CrowdSpriteCache.side(sprite, detail, scale);
            for (int i = 0; i < batch.size(); i++) {
                addCrowdCopy(batch, i, side, side, cache.colour);
            }
        } else {
            batcher.setTexture(sprite, 0, 0, sprite.width(), sprite.height());
            for (int i = 0; i < batch.size(); i++) {
                if (small && batch.angle(i) == 0 && batch.scaleX(i) == 1 && batch.scaleY(i) == 1) {
                    addCrowdCopy(batch, i, sprite.width() * scale, sprite.height() * scale, WHITE);
                } else {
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
    }

    /** Adds a quad that covers the pixels that a stamp would. */
    private void addCrowdCopy(SpriteBatch batch, int copy, float across, float down, int colour) {
        float left = originX + batch.xs()[copy] * scale - across / 2;
        float top = originY + batch.ys()[copy] * scale - down / 2;
        int tint = Colours.multiply(colour, batch.tint(copy));
        visible += batcher.addAxisAligned(left, top, Stamp.cover(across), Stamp.cover(down), tint) ? 1 : 0;
    }

    @Override
    public void sprite(
            Anchor anchor, Sprite sprite, float x, float y, float angle, float scaleX, float scaleY, int tint) {
        beginCall(anchor);
        batcher.setTexture(sprite, 0, 0, sprite.width(), sprite.height());
        addSprite(sprite, x, y, angle, scaleX, scaleY, tint);
    }

    private void addSprite(Sprite sprite, float x, float y, float angle, float scaleX, float scaleY, int tint) {
        double halfWidth = sprite.width() * (double) scaleX / 2;
        double halfHeight = sprite.height() * (double) scaleY / 2;
        double quarters = angle / (Math.PI / 2);
        boolean kept;
        if (Math.abs(quarters - Math.rint(quarters)) < QUARTER_TOLERANCE) {
            kept = addUpright(x, y, halfWidth, halfHeight, Math.floorMod(Math.round(quarters), 4), tint);
        } else {
            double cos = Math.cos(angle) * scale;
            double sin = Math.sin(angle) * scale;
            kept = batcher.add(
                    originX + x * scale,
                    originY + y * scale,
                    (float) (cos * halfWidth),
                    (float) (sin * halfWidth),
                    (float) (-sin * halfHeight),
                    (float) (cos * halfHeight),
                    tint);
        }
        visible += kept ? 1 : 0;
    }

    /** Adds a sprite that is turned by whole quarters. One that would fall between two points still covers one. */
    private boolean addUpright(float x, float y, double halfWidth, double halfHeight, int quarters, int tint) {
        boolean sideways = quarters % 2 == 1;
        double reachX = Math.abs(sideways ? halfHeight : halfWidth);
        double reachY = Math.abs(sideways ? halfWidth : halfHeight);
        float left = pointX(x - reachX);
        float top = pointY(y - reachY);
        float across = Math.max(reachX * scale >= 0.25 ? 1 : 0, pointX(x + reachX) - left) / 2;
        float down = Math.max(reachY * scale >= 0.25 ? 1 : 0, pointY(y + reachY) - top) / 2;
        float rightSign = (float) Math.signum(quarters < 2 ? halfWidth : -halfWidth);
        float downSign = (float) Math.signum(quarters < 2 ? halfHeight : -halfHeight);
        return sideways
                ? batcher.add(left + across, top + down, 0, rightSign * down, -downSign * across, 0, tint)
                : batcher.add(left + across, top + down, rightSign * across, 0, 0, downSign * down, tint);
    }

    @Override
    public void rectangle(Anchor anchor, float x, float y, float width, float height, int colour) {
        beginCall(anchor);
        useSolidTexture();
        fill(
                pointX(Math.min(x, x + width)),
                pointY(Math.min(y, y + height)),
                pointX(Math.max(x, x + width)),
                pointY(Math.max(y, y + height)),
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
        beginCall(anchor);
        useSolidTexture();
        float centreX = originX + x * scale;
        float centreY = originY + y * scale;
        float reach = Math.abs(radius) * scale;
        for (int row = (int) Math.max(0, centreY - reach); row < Math.min(surface.height(), centreY + reach); row++) {
            float rise = row + 0.5f - centreY;
            float half = (float) Math.sqrt(reach * reach - rise * rise);
            fill(centreX - half, row, centreX + half, row + 1, colour);
        }
    }

    /** A line without length is a square dot. */
    @Override
    public void line(Anchor anchor, float fromX, float fromY, float toX, float toY, float thickness, int colour) {
        beginCall(anchor);
        useSolidTexture();
        float halfX = (toX - fromX) * scale / 2;
        float halfY = (toY - fromY) * scale / 2;
        float x = originX + fromX * scale + halfX;
        float y = originY + fromY * scale + halfY;
        float side = Math.max(1, Math.abs(thickness) * scale);
        if (halfX == 0 && halfY == 0) {
            batcher.addAxisAligned(x - side / 2, y - side / 2, side, side, colour);
        } else {
            float aside = side / 2 / (float) Math.hypot(halfX, halfY);
            batcher.add(x, y, halfX, halfY, -halfY * aside, halfX * aside, colour);
        }
    }

    @Override
    public void text(Anchor anchor, float x, float y, float size, int colour, CharSequence text) {
        beginCall(anchor);
        float dot = Math.abs(size) * scale;
        int column = 0;
        int line = 0;
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character == '\n') {
                column = 0;
                line++;
            } else if (character == '\t') {
                column += TAB_COLUMNS - column % TAB_COLUMNS;
            } else if (character != '\r'
                    && !Character.isLowSurrogate(character)
                    && Character.getType(character) != Character.NON_SPACING_MARK) {
                int glyph = PixelFont.glyph(character);
                float left = pointX(x) + column++ * PixelFont.WIDTH * dot;
                float top = pointY(y) + line * PixelFont.HEIGHT * dot;
                batcher.setTexture(
                        PixelFont.SHEET,
                        PixelFont.left(glyph),
                        PixelFont.top(glyph),
                        PixelFont.WIDTH - 1,
                        PixelFont.HEIGHT);
                batcher.addAxisAligned(left, top, (PixelFont.WIDTH - 1) * dot, PixelFont.HEIGHT * dot, colour);
            }
        }
    }

    /** Glyphs are made for the pixels that they will cover, so text is sharp at any scale. */
    @Override
    public void text(Anchor anchor, float x, float y, TextStyle style, int colour, CharSequence text) {
        beginCall(anchor);
        textX = pointX(x);
        textY = pointY(y);
        textColour = colour;
        if (!style.rasterise(text, scale * pixelsPerPoint, glyphs)) {
            Painter.super.text(anchor, x, y, style, colour, text);
        }
    }

    private void addGlyph(Sprite image, float left, float top, float magnification) {
        float across = image.width() * magnification / pixelsPerPoint / 2;
        float down = image.height() * magnification / pixelsPerPoint / 2;
        batcher.setTexture(image, 0, 0, image.width(), image.height());
        batcher.add(
                textX + left / pixelsPerPoint + across,
                textY + top / pixelsPerPoint + down,
                across,
                0,
                0,
                down,
                textColour);
    }

    private void useSolidTexture() {
        batcher.setTexture(PixelFont.SHEET, PixelFont.left(PixelFont.SOLID), PixelFont.top(PixelFont.SOLID), 1, 1);
    }
}
