package khora.plugins.render;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Map;
import java.util.stream.IntStream;
import khora.api.render.Painter;
import khora.api.render.Sprite;

/** A pixel font of printable ASCII. A letter with an accent is drawn without it, and anything else as "?". */
final class PixelFont {
    static final int WIDTH = 6;
    static final int HEIGHT = 9;

    /** The glyphs, starting with the space. The last one is solid white, and is the texture of untextured shapes. */
    static final Sprite SHEET = read();

    static final int SOLID = 0x7F - ' ';

    private static final int COLUMNS = 16;
    private static final int END_OF_LATIN = 0x250;
    private static final int[] GLYPHS = IntStream.range(0, END_OF_LATIN)
            .map(c -> Normalizer.normalize(Character.toString(c), Normalizer.Form.NFKD)
                    .charAt(0))
            .map(c -> (c >= ' ' && c <= '~' ? c : '?') - ' ')
            .toArray();

    private PixelFont() {}

    private static Sprite read() {
        try (InputStream in = requireNonNull(PixelFont.class.getResourceAsStream("font.txt"))) {
            return Sprite.drawn(Map.of('#', Painter.WHITE), new String(in.readAllBytes(), StandardCharsets.US_ASCII));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static int glyph(char character) {
        return GLYPHS[character < END_OF_LATIN ? character : '?'];
    }

    static int left(int glyph) {
        return glyph % COLUMNS * WIDTH;
    }

    static int top(int glyph) {
        return glyph / COLUMNS * HEIGHT;
    }
}
