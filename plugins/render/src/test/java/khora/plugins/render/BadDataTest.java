package khora.plugins.render;

import static khora.api.render.Anchor.WORLD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import khora.api.render.Anchor;
import khora.api.render.Camera;
import khora.api.render.DrawList;
import khora.api.render.Painter;
import khora.api.render.Sprite;
import khora.api.render.SpriteBatch;
import khora.api.render.Surface;
import org.junit.jupiter.api.Test;

/** Nothing that a game hands over can make the renderer throw, which would get it quarantined. */
class BadDataTest {
    private static final Sprite SPRITE = Sprite.of(3, 2, new int[] {-1, -2, -3, -4, -5, -6});
    private static final float[] NUMBERS = {
        Float.NaN,
        Float.POSITIVE_INFINITY,
        Float.MAX_VALUE,
        Float.MIN_VALUE,
        0,
        1e-20f,
        1e-6f,
        0.5f,
        1,
        7,
        65_536,
        3e9f,
        1e19f
    };

    @SuppressWarnings("ArrayRecordComponent")
    private record PixelSurface(int width, int height, int[] pixels) implements Surface {}

    private final SplittableRandom random = new SplittableRandom(1);
    private final DrawList list = new DrawList();
    private final Surface surface = new PixelSurface(16, 12, new int[16 * 12]);
    private final QuadPainter painter = new QuadPainter(surface);

    @Test
    void aNullIsRefusedAtTheCallAndAddsNothing() {
        assertThatThrownBy(() -> list.sprite(WORLD, null, 0, 0)).hasMessageContaining("sprite to draw is null");
        assertThatThrownBy(() -> list.sprites(WORLD, null)).hasMessageContaining("batch to draw is null");
        assertThatThrownBy(() -> list.circle(null, 0, 0, 1, 0)).hasMessageContaining("anchor is null");
        assertThatThrownBy(() -> new SpriteBatch(null)).hasMessageContaining("sprite of a batch is null");
        assertThat(list.size()).isZero();
    }

    private float odd() {
        return NUMBERS[random.nextInt(NUMBERS.length)] * (random.nextBoolean() ? 1 : -1);
    }

    @Test
    void anyNumbersCanBeDrawn() {
        Rasteriser rasteriser = new Rasteriser(surface);
        DrawCallSorter sorter = new DrawCallSorter();
        List<Detail> details = List.of(Detail.values());
        for (int round = 0; round < 10_000; round++) {
            Anchor anchor = random.nextBoolean() ? WORLD : Anchor.TOP_LEFT;
            SpriteBatch batch = new SpriteBatch(SPRITE).asCrowd();
            batch.add(odd(), odd());
            if (random.nextBoolean()) {
                batch.add(odd(), odd(), odd(), odd(), odd(), Painter.WHITE);
            }
            list.clear().layer(random.nextInt()).sprites(anchor, batch);
            list.sprite(anchor, SPRITE, odd(), odd(), odd(), odd(), odd(), Painter.WHITE);
            list.rectangle(anchor, odd(), odd(), odd(), odd(), Painter.WHITE);
            list.circle(anchor, odd(), odd(), odd(), Painter.WHITE);
            list.line(anchor, odd(), odd(), odd(), odd(), odd(), Painter.WHITE);
            list.text(anchor, odd(), odd(), odd(), Painter.WHITE, "a" + (char) random.nextInt(0x1_0000));
            Camera camera = new Camera()
                    .lookAt(odd(), odd())
                    .zoom(Math.max(Float.MIN_VALUE, NUMBERS[random.nextInt(2, NUMBERS.length)]));
            painter.begin(rasteriser, camera, details.get(round % details.size()));

            assertThatCode(() -> {
                        sorter.replay(List.of(list), painter);
                        painter.end();
                        Passes.finish(rasteriser);
                    })
                    .as("round %d", round)
                    .doesNotThrowAnyException();
        }
    }

    /** The surface stands in for another thread of the game, since the painter asks for its width in every call. */
    @Test
    void aListThatIsClearedWhileItIsDrawnCostsOnlyThatPicture() {
        QuadPainter disturbed = new QuadPainter(new Surface() {
            @Override
            public int width() {
                list.clear();
                return surface.width();
            }

            @Override
            public int height() {
                return surface.height();
            }

            @Override
            public int[] pixels() {
                return surface.pixels();
            }
        });
        Rasteriser rasteriser = new Rasteriser(surface);
        disturbed.begin(rasteriser, new Camera(), Detail.SPRITES);
        list.rectangle(Anchor.TOP_LEFT, 0, 0, 1, 1, Painter.WHITE);
        list.rectangle(Anchor.TOP_LEFT, 1, 0, 1, 1, Painter.WHITE);

        new RenderAgent().replay(new DrawCallSorter(), List.of(list), disturbed);
        disturbed.end();
        Passes.finish(rasteriser);

        assertThat(IntStream.of(surface.pixels()).map(pixel -> pixel & 0xFF_FFFF))
                .startsWith(0xFF_FFFF, 0);
    }
}
