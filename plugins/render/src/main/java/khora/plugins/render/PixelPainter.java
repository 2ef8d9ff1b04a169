package khora.plugins.render;

import java.util.EnumMap;
import java.util.Map;
import java.util.WeakHashMap;
import khora.api.render.Anchor;
import khora.api.render.Camera;
import khora.api.render.Painter;
import khora.api.render.Sprite;
import khora.api.render.SpriteBatch;
import khora.api.render.Surface;

/** Draws on the CPU. One thread at a time. */
final class PixelPainter implements Painter {
    /** A batch this small costs nothing to draw in full, and may well be the player. */
    private static final int ALWAYS_IN_FULL = 64;

    /** Copies are culled and then drawn this many at a time, which keeps the list in the first-level cache. */
    private static final int STRIDE = 2048;

    private final Canvas canvas = new Canvas();
    private final Map<Sprite, Map<Lane, Stamp>> stamps = new WeakHashMap<>();
    private final int[] places = new int[STRIDE];
    private Lane lane = Lane.DOTS;
    private float cameraX;
    private float cameraY;

    void begin(Surface surface, Camera camera, Lane newLane) {
        canvas.begin(surface, camera.background());
        lane = newLane;
        cameraX = camera.x();
        cameraY = camera.y();
    }

    @Override
    public void sprites(Anchor anchor, SpriteBatch batch) {
        Stamp stamp = stampsOf(batch.sprite()).get(batch.size() <= ALWAYS_IN_FULL ? Lane.SPRITES : lane);
        for (int start = 0; stamp != null && start < batch.size(); start += STRIDE) {
            stamp.draw(canvas, places, cull(anchor, batch, start, stamp.reach));
        }
    }

    /** Makes the stamps of all lanes at once, so that a change of lane allocates nothing. */
    private Map<Lane, Stamp> stampsOf(Sprite sprite) {
        return stamps.computeIfAbsent(sprite, key -> {
            Map<Lane, Stamp> byLane = new EnumMap<>(Lane.class);
            for (Lane each : Lane.values()) {
                byLane.put(each, new Stamp(key, each));
            }
            return byLane;
        });
    }

    /** Lists the copies that touch the canvas. Which do is unpredictable, so the loop has no branch on it. */
    private int cull(Anchor anchor, SpriteBatch batch, int start, int reach) {
        float[] xs = batch.xs();
        float[] ys = batch.ys();
        // One more than the reach, and taken off again, so that the cast rounds down just outside the edge too.
        float left = originX(anchor) + reach + 1;
        float top = originY(anchor) + reach + 1;
        int lastX = canvas.width + 2 * reach - 1;
        int lastY = canvas.height + 2 * reach - 1;
        int count = 0;
        for (int i = start, end = Math.min(batch.size(), start + STRIDE); i < end; i++) {
            int x = (int) (xs[i] + left) - 1;
            int y = (int) (ys[i] + top) - 1;
            places[count] = y << 16 | x;
            count += ~(x | y | lastX - x | lastY - y) >>> 31;
        }
        return count;
    }

    @Override
    public void rectangle(Anchor anchor, float x, float y, float width, float height, int colour) {
        float left = originX(anchor) + x;
        float top = originY(anchor) + y;
        canvas.fill(Math.round(left), Math.round(top), Math.round(left + width), Math.round(top + height), colour);
    }

    @Override
    public void text(Anchor anchor, float x, float y, int scale, int colour, CharSequence text) {
        int left = Math.round(originX(anchor) + x);
        int top = Math.round(originY(anchor) + y);
        for (int i = 0; i < text.length(); i++) {
            Font.draw(canvas, text.charAt(i), left + i * Font.ADVANCE * scale, top, scale, colour);
        }
    }

    private float originX(Anchor anchor) {
        return switch (anchor) {
            case WORLD -> canvas.width / 2f - cameraX;
            case TOP_LEFT, BOTTOM_LEFT -> 0;
            case TOP_RIGHT, BOTTOM_RIGHT -> canvas.width;
            case CENTRE -> canvas.width / 2f;
        };
    }

    private float originY(Anchor anchor) {
        return switch (anchor) {
            case WORLD -> canvas.height / 2f - cameraY;
            case TOP_LEFT, TOP_RIGHT -> 0;
            case BOTTOM_LEFT, BOTTOM_RIGHT -> canvas.height;
            case CENTRE -> canvas.height / 2f;
        };
    }
}
