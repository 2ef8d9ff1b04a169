package khora.api.spi;

import java.io.IOException;
import khora.api.render.TextStyle;

/** Lays text out and rasterises its glyphs, in a list of fonts of which the first that has a character draws it. Thread-safe. */
public interface Typesetter {
    /** Adds a font file to the end of the list. */
    void addFont(byte[] file) throws IOException;

    /** Returns the width of a text's longest line. There must be a font. */
    float width(CharSequence text, TextStyle style);

    /** Returns the height of a text's lines. */
    float height(CharSequence text, TextStyle style);

    /** Implements {@link TextStyle#rasterise}. */
    void rasterise(CharSequence text, TextStyle style, float pixelsPerUnit, TextStyle.Glyphs glyphs);
}
