package khora.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.render.Font;
import khora.api.render.Sprite;
import khora.api.render.TextStyle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
    private record Glyph(Sprite image, float left, float top) {}

    /** At its size of 9, each dot of the platformer's font is one unit. An H is 6 wide with its gap, and a space 4. */
    private static TextStyle lantern() throws IOException {
        return Font.load(
                        Assets.class,
                        Assets.put("a.ttf", Assets.ofPlatformer("text/lantern.ttf")),
                        Assets.put("b.otf", Assets.ofPlatformer("text/lantern-cyrillic.otf")))
                .sized(9);
    }

    private static TextStyle dejaVu() throws IOException {
        return Font.load(Assets.class, Assets.put("dejavu.ttf", Assets.dejaVu()))
                .sized(20);
    }

    private static List<Glyph> glyphs(TextStyle style, String text) {
        List<Glyph> glyphs = new ArrayList<>();
        assertThat(style.rasterise(text, 1, (image, left, top, _) -> glyphs.add(new Glyph(image, left, top))))
                .isTrue();
        return glyphs;
    }

    private static List<Sprite> images(TextStyle style, String text) {
        return glyphs(style, text).stream().map(Glyph::image).toList();
    }

    @Test
    void aCharacterThatTheFirstFontLacksComesFromTheNext() throws IOException {
        Sprite letter = images(lantern(), "aГ").getLast();

        assertThat(IntStream.range(0, 5).map(x -> letter.pixel(x, 0) >>> 24)).containsOnly(0xFF);
        assertThat(IntStream.range(0, 5).map(x -> letter.pixel(x, 6) >>> 24)).containsExactly(0xFF, 0, 0, 0, 0);
    }

    @Test
    void linesAreBrokenBetweenWordsAndThenBetweenLetters() throws IOException {
        TextStyle style = lantern().wrappedAt(30);

        assertThat(glyphs(style, "HH HH HHHHHHH\r\nH").stream().map(Glyph::top))
                .containsExactly(0f, 0f, 0f, 0f, 11f, 11f, 11f, 11f, 11f, 22f, 22f, 33f);
        assertThat(style.width("HH HH HH")).isCloseTo(28, within(0.01f));
        assertThat(style.height("HH HH HH")).isCloseTo(22, within(0.01f));
    }

    @ParameterizedTest
    @CsvSource({"LEFT, 0, 0", "CENTRE, -6, -3", "RIGHT, -12, -6"})
    void eachLineIsAlignedByItself(TextStyle.Align align, float first, float second) throws IOException {
        assertThat(glyphs(lantern().aligned(align), "HH\nH").stream().map(Glyph::left))
                .containsExactly(first, first + 6, second);
    }

    @Test
    void lettersAreKernedAndComposed() throws IOException {
        TextStyle style = dejaVu();

        assertThat(style.width("AV")).isLessThan(style.width("A") + style.width("V") - 0.5f);
        assertThat(images(style, "o\u0308")).isEqualTo(images(style, "ö"));
    }

    @Test
    void arabicIsJoinedAndHebrewRunsFromTheRight() throws IOException {
        TextStyle style = dejaVu();

        assertThat(images(style, "\u0628\u0628\u0628"))
                .doesNotHaveDuplicates()
                .doesNotContainAnyElementsOf(images(style, "\u0628"));
        assertThat(images(style, "x \u05d0\u05d1 y"))
                .isEqualTo(Stream.of("x", "\u05d1", "\u05d0", "y")
                        .map(letter -> images(style, letter).getFirst())
                        .toList());
    }

    @Test
    void steadyTextAllocatesNothing() throws IOException {
        TextStyle style = lantern().wrappedAt(40);
        CharSequence text = CharBuffer.wrap("Score: 1200 and more");
        TextStyle.Glyphs nowhere = (_, _, _, _) -> {};
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        style.rasterise(text, 2, nowhere);

        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 10_000; i++) {
            style.rasterise(text, 2, nowhere);
            var _ = style.width(text);
        }

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(10_000);
    }

    @Test
    void theGlyphsThatWereUsedLongestAgoAreDropped() throws IOException {
        TextStyle style = lantern();
        List<Sprite> first = images(style, "H");
        assertThat(images(style, "H")).isEqualTo(first);

        IntStream.range(200, 256).forEach(size -> glyphs(style.font().sized(size), "ABCD"));

        assertThat(images(style, "H")).isNotEqualTo(first);
    }

    @Test
    void badFilesAreNamedAndTheBuiltInFontStandsIn() throws IOException {
        Font font = Font.load(
                Assets.class,
                Assets.put("cut.ttf", Arrays.copyOf(Assets.ofPlatformer("text/lantern.ttf"), 300)),
                Assets.put("web.woff", "wOFF....".getBytes(StandardCharsets.US_ASCII)));

        assertThat(font.problems())
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("cut.ttf", "damaged"),
                        problem -> assertThat(problem).contains("web.woff", "neither TrueType nor OpenType"));
        assertThat(font.sized(18).width("abc")).isEqualTo(36);
    }

    @Test
    void aFontWhoseOutlinesAreOverwrittenIsRefused() throws IOException {
        byte[] file = Assets.ofPlatformer("text/lantern.ttf");
        Arrays.fill(file, file.length / 2, file.length / 2 + 200, (byte) 0);

        assertThat(Font.load(Assets.class, Assets.put("zeroed.ttf", file)).problems())
                .singleElement()
                .asString()
                .contains("outlines are damaged");
    }

    @Test
    void oddTextsAreSetAndAnEndlessOneIsRefused() throws IOException {
        TextStyle style = lantern().wrappedAt(0.1f);

        assertThat(style.width("")).isZero();
        assertThat(style.height("\ud83d\ude00\ud83d\n\0")).isCloseTo(33, within(0.01f));
        assertThatThrownBy(() -> style.width("x".repeat(70_000))).hasMessageContaining("at most 65536");
    }
}
