package khora.api.render;

import java.io.IOException;

/** Lays text out and rasterises its glyphs, in a list of fonts of which the first that has a character draws it. Thread-safe.
 *
 * <p>It is public only for Khora's own modules, and may change in any release.
 *
 */
public interface Typesetter {
    /** The service through which {@link Font} gets a typesetter. {@code khora-media} provides it, and a game does not call it. */
    interface Factory {
        /** Returns a typesetter without fonts. */
        Typesetter newTypesetter() throws IOException;
    }

    /** Adds a font file to the end of the list. */
    void addFont(byte[] file) throws IOException;

    /** Returns the width of a text's longest line. There must be a font. */
    float width(CharSequence text, TextStyle style);

    /** Returns the height of a text's lines. */
    float height(CharSequence text, TextStyle style);

    /** Implements {@link TextStyle#rasterise}. */
    void rasterise(CharSequence text, TextStyle style, float pixelsPerUnit, TextStyle.Glyphs glyphs);
}
