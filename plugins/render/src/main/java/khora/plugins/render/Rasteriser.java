package khora.plugins.render;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import khora.api.render.Blend;
import khora.api.render.Filter;
import khora.api.render.QuadDevice;
import khora.api.render.Sprite;
import khora.api.render.SpriteBatch;
import khora.api.render.Surface;
import khora.simd.Kernels;
import org.jspecify.annotations.Nullable;

/**
 * Draws on the CPU, into a surface's pixels, in three passes. One thread records the frame's calls. Workers then {@linkplain
 * #cull cull} chunks of the plain batches, whose arrays are not copied. Last, workers {@linkplain #drawTile draw} tiles: each
 * clears its pixels and goes through all calls in order. So the picture is the same on any number of workers.
 */
final class Rasteriser implements QuadDevice {
    /** A range of the quads with their texture, or of the chunks with their stamp. */
    private static final class Call {
        final DrawState state = new DrawState();

        @Nullable
        Sprite texture;

        @Nullable
        Stamp stamp;

        int start;
        int end;
    }

    private final Surface surface;
    private final DrawState state = new DrawState();
    private final QuadList quads = new QuadList();

    // These three are reused from frame to frame, so only their first elements count.
    private final List<Call> calls = new ArrayList<>();
    private final List<SpriteChunk> chunks = new ArrayList<>();
    private final List<Tile> tiles = new ArrayList<>();

    private int callCount;
    private int chunkCount;
    private int tileCount;

    /** The corners of the stamps in view. Each chunk has a range of it. */
    private int[] corners = {};

    private int cornerCount;
    private int width;
    private int height;
    private int background;

    Rasteriser(Surface surface) {
        this.surface = surface;
    }

    @Override
    public void begin(int colour) {
        release();
        width = surface.width();
        height = surface.height();
        background = colour;
        state.set(0, 0, width, height, Blend.NORMAL, Filter.NEAREST);
        tileCount = Tile.countFor(height);
        int[] pixels = surface.pixels();
        for (int tile = 0; tile < tileCount; tile++) {
            if (tile == tiles.size()) {
                tiles.add(new Tile());
            }
            tiles.get(tile).pointAt(pixels, width, height, tile);
        }
    }

    @Override
    public void setState(int left, int top, int right, int bottom, Blend blend, Filter filter) {
        state.set(left, top, right, bottom, blend, filter);
    }

    @Override
    public void draw(Sprite texture, float[] moreQuads, int[] tints, int count) {
        quads.addAll(moreQuads, tints, count);
        addCall(quads.size() - count, quads.size()).texture = texture;
    }

    /** Records a batch that has no rotation, scale or tint. The pixels are the same as its quads would give. */
    void stamp(Stamp stamp, SpriteBatch batch, float originX, float originY, float scale) {
        stamp.prepareFor(width);
        int firstChunk = chunkCount;
        for (int first = 0; first < batch.size(); first += SpriteChunk.MAX_SPRITES) {
            if (chunkCount == chunks.size()) {
                chunks.add(new SpriteChunk());
            }
            cornerCount = chunks.get(chunkCount++).take(batch, first, stamp, originX, originY, scale, cornerCount);
        }
        addCall(firstChunk, chunkCount).stamp = stamp;
    }

    private Call addCall(int start, int end) {
        if (callCount == calls.size()) {
            calls.add(new Call());
        }
        Call call = calls.get(callCount++);
        call.state.copy(state);
        call.start = start;
        call.end = end;
        return call;
    }

    @Override
    public void end() {
        if (cornerCount > corners.length) {
            corners = new int[cornerCount + cornerCount / 2];
        }
    }

    int chunks() {
        return chunkCount;
    }

    /** The second pass. The scratch array is the worker's own, with room for {@link SpriteChunk#MAX_SPRITES}. */
    void cull(int chunk, Kernels kernels, int[] scratch) {
        chunks.get(chunk).cull(kernels, width, height, scratch, corners);
    }

    int tiles() {
        return tileCount;
    }

    /** The last pass. */
    void drawTile(int number) {
        Tile tile = tiles.get(number);
        Arrays.fill(tile.pixels, tile.top * width, tile.bottom * width, background);
        for (int i = 0; i < callCount; i++) {
            Call call = calls.get(i);
            tile.confineTo(call.state);
            if (call.texture != null) {
                quads.draw(tile, call.texture, call.start, call.end);
            }
            for (int chunk = call.start; call.stamp != null && chunk < call.end; chunk++) {
                chunks.get(chunk).draw(tile, call.stamp, corners);
            }
        }
    }

    /** Returns how many copies of the plain batches touched the picture. */
    int visibleStamps() {
        int visible = 0;
        for (int chunk = 0; chunk < chunkCount; chunk++) {
            visible += chunks.get(chunk).visible;
        }
        return visible;
    }

    /** Forgets the frame, so that nothing of a removed bundle is kept in memory. */
    void release() {
        for (int i = 0; i < callCount; i++) {
            calls.get(i).texture = null;
            calls.get(i).stamp = null;
        }
        for (int chunk = 0; chunk < chunkCount; chunk++) {
            chunks.get(chunk).release();
        }
        quads.clear();
        callCount = chunkCount = tileCount = cornerCount = 0;
    }

    @Override
    public boolean isAccelerated() {
        return false;
    }

    @Override
    public double takeGpuMillis() {
        return Double.NaN;
    }
}
