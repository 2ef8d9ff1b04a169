package khora.plugins.render;

import java.util.stream.IntStream;
import khora.simd.Kernels;

/** Runs the passes that the renderer's systems run after the calls have been recorded. */
final class Passes {
    private Passes() {}

    static void finish(Rasteriser rasteriser) {
        int[] scratch = new int[SpriteChunk.MAX_SPRITES];
        IntStream.range(0, rasteriser.chunks()).forEach(chunk -> rasteriser.cull(chunk, Kernels.scalar(), scratch));
        IntStream.range(0, rasteriser.tiles()).forEach(rasteriser::drawTile);
    }

    static void finishInParallel(Rasteriser rasteriser) {
        IntStream.range(0, rasteriser.chunks())
                .parallel()
                .forEach(chunk -> rasteriser.cull(chunk, Kernels.scalar(), new int[SpriteChunk.MAX_SPRITES]));
        IntStream.range(0, rasteriser.tiles()).parallel().forEach(rasteriser::drawTile);
    }
}
