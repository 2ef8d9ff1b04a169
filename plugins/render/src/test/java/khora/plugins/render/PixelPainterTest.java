package khora.plugins.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import khora.api.render.Anchor;
import khora.api.render.Camera;
import khora.api.render.Sprite;
import khora.api.render.SpriteBatch;
import khora.api.render.Surface;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PixelPainterTest {
    private static final int RED = 0xFF_0000;
    private static final int GROUND = 0x80_8080;
    private static final Sprite BOX = Sprite.drawn(Map.of('r', 0xFF00_0000 | RED), "rrrrr\n".repeat(5));

    @SuppressWarnings("ArrayRecordComponent")
    private record Screen(int width, int height, int[] pixels) implements Surface {}

    private final Screen screen = new Screen(200, 100, new int[200 * 100]);

    private PixelPainter painter(Lane lane) {
        PixelPainter painter = new PixelPainter();
        painter.begin(screen, new Camera().background(GROUND), lane);
        return painter;
    }

    private long count(IntPredicate colour) {
        return IntStream.of(screen.pixels())
                .map(pixel -> pixel & 0xFF_FFFF)
                .filter(colour)
                .count();
    }

    @ParameterizedTest
    @CsvSource({"DOTS, 1, 0", "BLOCKS, 4, 0", "SPRITES, 25, 10"})
    void eachLaneDrawsACrowdInItsOwnDetail(Lane lane, int redPerCopy, int shadedPerCopy) {
        SpriteBatch crowd = new SpriteBatch(BOX);
        for (int copy = 0; copy < 100; copy++) {
            crowd.add(5 + copy % 20 * 10, 5 + Math.floorDiv(copy, 20) * 10);
        }
        painter(lane).sprites(Anchor.TOP_LEFT, crowd);

        assertThat(count(colour -> colour == RED)).isEqualTo(100L * redPerCopy);
        assertThat(count(colour -> colour < GROUND)).isEqualTo(100L * shadedPerCopy);
    }

    @Test
    void whatCrossesAnEdgeIsClippedAndWhatIsFarAwayIsNotDrawn() {
        SpriteBatch batch = new SpriteBatch(BOX);
        batch.add(0, 0);
        batch.add(199, 99);
        batch.add(1e9f, 50);
        batch.add(50, Float.NEGATIVE_INFINITY);
        batch.add(65_536 + 50, 50);
        painter(Lane.SPRITES).sprites(Anchor.TOP_LEFT, batch);

        assertThat(count(colour -> colour == RED)).isEqualTo(2 * 9);
    }

    @Test
    void textAndRectanglesFollowTheirAnchors() {
        PixelPainter painter = painter(Lane.DOTS);
        painter.rectangle(Anchor.BOTTOM_RIGHT, -2, -3, 10, 10, 0xFF00_0000 | RED);
        painter.text(Anchor.CENTRE, 0, 0, 2, 0xFFFF_FFFF, "l");

        assertThat(count(colour -> colour == RED)).isEqualTo(6);
        assertThat(count(colour -> colour == 0xFF_FFFF)).isEqualTo(11 * 4);
        assertThat(screen.pixels()[50 * 200 + 100]).isEqualTo(0xFF_FFFF);
    }
}
