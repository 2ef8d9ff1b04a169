package khora.plugins.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import khora.api.render.Anchor;
import khora.api.render.Camera;
import khora.api.render.DrawList;
import khora.api.render.Painter;
import khora.api.render.Sprite;
import khora.api.render.SpriteBatch;
import khora.api.render.Surface;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaintingTest {
    private static final int RED = 0xFFFF_0000;
    private static final int BLUE = 0xFF00_00FF;
    private static final Map<Character, Integer> PALETTE =
            Map.of('r', RED, 'b', BLUE, 'w', Painter.WHITE, 'p', 0xFF80_007E);
    private static final Sprite FLAG = Sprite.drawn(PALETTE, "rrb\nw..");

    @SuppressWarnings("ArrayRecordComponent")
    private record PixelSurface(int width, int height, int[] pixels) implements Surface {}

    private final Camera camera = new Camera();
    private final DrawList list = new DrawList();

    /** Returns the picture with a character for each pixel, and a slash between rows. */
    private String paint(int width, int height, Detail detail, DrawList... lists) {
        PixelSurface surface = new PixelSurface(width, height, new int[width * height]);
        QuadPainter painter = new QuadPainter(surface);
        Rasteriser rasteriser = new Rasteriser(surface);
        painter.begin(rasteriser, camera, detail);
        new DrawCallSorter().replay(List.of(lists), painter);
        painter.end();
        Passes.finish(rasteriser);
        return IntStream.of(surface.pixels())
                .mapToObj(pixel -> PALETTE.entrySet().stream()
                        .filter(entry -> entry.getValue() == (pixel | Colours.OPAQUE))
                        .map(entry -> entry.getKey().toString())
                        .findFirst()
                        .orElse((pixel & 0xFF_FFFF) == 0 ? "." : "?"))
                .collect(Collectors.joining())
                .replaceAll("(.{" + width + "})(?=.)", "$1/");
    }

    private String paint(int width, int height) {
        return paint(width, height, Detail.SPRITES, list);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            1.5, 1,   0,   1,  1, rrb.../w...../....../......
            1.5, 1,   0,  -1,  1, brr.../..w.../....../......
            1.5, 1,   0,   1, -1, w...../rrb.../....../......
            3,   2,   0,   2,  2, rrrrbb/rrrrbb/ww..../ww....
            1,   1.5, 90,  1,  1, wr..../.r..../.b..../......
            1,   1.5, 90, -1,  1, .b..../.r..../wr..../......
            0,   0,   0,   1,  1, ....../....../....../......
            5.5, 4,   0,   1,  1, ....../....../....../....rr
            """)
    void aSpriteIsScaledThenTurnedAndClipped(
            float x, float y, float degrees, float scaleX, float scaleY, String expected) {
        list.sprite(Anchor.TOP_LEFT, FLAG, x, y, (float) Math.toRadians(degrees), scaleX, scaleY, Painter.WHITE);

        assertThat(paint(6, 4)).isEqualTo(expected);
    }

    @Test
    void aTintMultipliesAndAlphaBlends() {
        list.sprite(Anchor.TOP_LEFT, FLAG, 1.5f, 1, 0, 1, 1, BLUE);
        list.rectangle(Anchor.TOP_RIGHT, -1, 0, 1, 1, 0x80FF_0000);

        assertThat(paint(3, 2)).isEqualTo("..p/b..");
    }

    @Test
    void shapesFollowTheirAnchorsAndTheCamera() {
        camera.lookAt(100, 100).zoom(2);
        list.circle(Anchor.WORLD, 100, 100, 1, RED);
        list.line(Anchor.BOTTOM_LEFT, 0, -0.5f, 3, -0.5f, 1, BLUE);
        list.rectangle(Anchor.TOP_RIGHT, -1, -1e9f, 1e9f, 2e9f, Painter.WHITE);

        assertThat(paint(6, 6)).isEqualTo(".....w/..rr.w/.rrrrw/.rrrrw/..rr.w/bbb..w");
    }

    @Test
    void higherLayersCoverLowerOnesInAnyList() {
        DrawList later = new DrawList();
        for (int i = 0; i < 500; i++) {
            list.layer(i * 7 % 500 - 250)
                    .rectangle(Anchor.TOP_LEFT, 0, 0, 2, 1, i * 7 % 500 == 499 ? RED : Painter.WHITE);
        }
        later.rectangle(Anchor.TOP_LEFT, 0, 0, 3, 1, BLUE);
        later.layer(249).rectangle(Anchor.TOP_LEFT, 0, 0, 1, 1, BLUE);

        assertThat(paint(3, 1, Detail.SPRITES, list, later)).isEqualTo("brb");
    }

    @Test
    void textHasSmallLettersAndLinesAndLosesOnlyItsAccents() {
        list.text(Anchor.TOP_LEFT, 0, 0, 1, RED, "e?\nc");
        String plain = paint(12, 18);
        list.clear().text(Anchor.TOP_LEFT, 0, 0, 1, RED, "é😀\nc\u0327");

        assertThat(paint(12, 18)).isEqualTo(plain);
        assertThat(plain.split("/", -1)[4]).isEqualTo("rrrrr...r...");
        assertThat(plain.split("/", -1)[11]).isEqualTo(".rrrr.......");
    }

    @ParameterizedTest
    @CsvSource({"DOTS, 1, 1", "BLOCKS, 1, 9", "SPRITES, 1, 36", "SPRITES, 0.5, 9"})
    void onlyACrowdLosesDetail(Detail detail, float zoom, int pixelsPerCopy) {
        camera.zoom(zoom);
        Sprite box = Sprite.drawn(PALETTE, "rrrrrr\n".repeat(6));
        SpriteBatch crowd = new SpriteBatch(box).asCrowd();
        SpriteBatch few = new SpriteBatch(Sprite.drawn(PALETTE, "bbbbbb\n".repeat(6)));
        crowd.add(-10, 0);
        few.add(10, 0);
        list.sprites(Anchor.WORLD, crowd);
        list.sprites(Anchor.CENTRE, few);

        assertThat(paint(40, 10, detail, list)
                        .replaceAll("[./]", "")
                        .chars()
                        .sorted()
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()))
                .isEqualTo("b".repeat(36) + "r".repeat(pixelsPerCopy));
    }

    @ParameterizedTest
    @CsvSource({"DOTS, 1", "BLOCKS, 3", "SPRITES, 1", "SPRITES, 2", "SPRITES, 1.375"})
    void aStampDrawsWhatQuadsWould(Detail detail, float zoom) {
        camera.zoom(zoom);
        SpriteBatch crowd = new SpriteBatch(FLAG).asCrowd();
        new SplittableRandom(1).ints(300, -128, 128).forEach(i -> crowd.add(i / 8f, (i * 37 % 101) / 8f));
        crowd.add(1e9f, 0);
        crowd.add(Float.NaN, 0);
        crowd.add(65_536, Float.NEGATIVE_INFINITY);
        list.sprites(Anchor.WORLD, crowd);
        String stamped = paint(24, 20, detail, list);
        crowd.add(1e9f, 0, 1, 1, 1, RED);

        assertThat(stamped).containsPattern("[^./]").isEqualTo(paint(24, 20, detail, list));
    }
}
