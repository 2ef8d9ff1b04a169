package khora.plugins.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import khora.api.render.Anchor;
import khora.api.render.Camera;
import khora.api.render.DrawList;
import khora.api.render.Sprite;
import khora.api.render.SpriteBatch;
import khora.api.render.Surface;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The picture must not show where chunks and tiles end. */
class TilesTest {
    private static final int WIDTH = 150;
    private static final int HEIGHT = 3 * Tile.ROWS + 5;

    @SuppressWarnings("ArrayRecordComponent")
    private record PixelSurface(int width, int height, int[] pixels) implements Surface {}

    private final SplittableRandom random = new SplittableRandom(5);
    private int visible;

    private int[] paint(DrawList list, Camera camera) {
        PixelSurface surface = new PixelSurface(WIDTH, HEIGHT, new int[WIDTH * HEIGHT]);
        Rasteriser rasteriser = new Rasteriser(surface);
        QuadPainter painter = new QuadPainter(surface);
        painter.begin(rasteriser, camera, Detail.SPRITES);
        new DrawCallSorter().replay(List.of(list), painter);
        painter.end();
        Passes.finishInParallel(rasteriser);
        visible = painter.visibleQuads() + rasteriser.visibleStamps();
        return IntStream.of(surface.pixels()).map(pixel -> pixel & 0xFF_FFFF).toArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, Tile.ROWS})
    void aCrowdLooksAsIfItsTranslucentSpritesWereDrawnOneByOne(int side) {
        Sprite sprite = Sprite.of(
                side,
                side,
                random.ints((long) side * side).map(colour -> colour | 1 << 24).toArray());
        SpriteBatch crowd = new SpriteBatch(sprite).asCrowd();
        int[] expected = new int[WIDTH * HEIGHT];
        int touching = 0;
        for (int copy = 0; copy < (side > 7 ? 300 : 2 * SpriteChunk.MAX_SPRITES + 9); copy++) {
            int left = random.nextInt(-side - 9, WIDTH + 9);
            int top = random.nextInt(-side - 9, HEIGHT + 9);
            crowd.add(left + side / 2f, top + side / 2f);
            touching += drawNaively(sprite, left, top, expected) ? 1 : 0;
        }
        DrawList list = new DrawList();
        list.sprites(Anchor.TOP_LEFT, crowd);

        assertThat(paint(list, new Camera())).isEqualTo(expected);
        assertThat(visible).isEqualTo(touching);
    }

    private static boolean drawNaively(Sprite sprite, int left, int top, int[] pixels) {
        boolean touched = false;
        for (int y = Math.max(0, top); y < Math.min(HEIGHT, top + sprite.height()); y++) {
            for (int x = Math.max(0, left); x < Math.min(WIDTH, left + sprite.width()); x++) {
                pixels[y * WIDTH + x] = Colours.blend(pixels[y * WIDTH + x], sprite.pixel(x - left, y - top));
                touched = true;
            }
        }
        return touched;
    }

    @Test
    void aTurnedQuadAcrossTilesIsTheSameAsOneWithinATile() {
        Sprite sprite = Sprite.of(9, 9, random.ints(81).toArray());
        DrawList list = new DrawList();
        list.sprite(Anchor.TOP_LEFT, sprite, 40, Tile.ROWS / 2f, 0.5f, 3, 3, -1);
        list.sprite(Anchor.TOP_LEFT, sprite, 40, 2 * Tile.ROWS, 0.5f, 3, 3, -1);

        int[] pixels = paint(list, new Camera());

        int[] within =
                IntStream.range(0, Tile.ROWS * WIDTH).map(at -> pixels[at]).toArray();
        assertThat(IntStream.of(within).filter(pixel -> pixel != 0).count()).isGreaterThan(500);
        assertThat(IntStream.range(0, Tile.ROWS * WIDTH)
                        .map(at -> pixels[at + Tile.ROWS * 3 / 2 * WIDTH])
                        .toArray())
                .isEqualTo(within);
    }

    @Test
    void aCrowdSpriteThatIsSmallerThanAPixelStillShows() {
        SpriteBatch crowd = new SpriteBatch(Sprite.of(1, 1, new int[] {-1})).asCrowd();
        crowd.add(0, 0);
        DrawList list = new DrawList();
        list.sprites(Anchor.WORLD, crowd);

        assertThat(IntStream.of(paint(list, new Camera().zoom(0.1f))).filter(pixel -> pixel != 0))
                .containsExactly(0xFF_FFFF);
    }

    @Test
    void aThinSpriteKeepsItsLengthWhenZoomedOutAndCountsOnlyInView() {
        SpriteBatch rain = new SpriteBatch(
                        Sprite.of(60, 1, IntStream.generate(() -> -1).limit(60).toArray()))
                .asCrowd();
        rain.add(0, 0);
        rain.add(0, -HEIGHT / 2f - 30);
        DrawList list = new DrawList();
        list.sprites(Anchor.WORLD, rain);

        assertThat(IntStream.of(paint(list, new Camera().zoom(0.99f))).filter(pixel -> pixel != 0))
                .hasSize(60);
        assertThat(visible).isOne();
    }
}
