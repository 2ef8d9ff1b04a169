package khora.api.render;

import static java.util.Objects.requireNonNull;

/**
 * How text is set. Measuring and drawing a text again allocates nothing.
 *
 * <p>It may gain components, so use its methods, and neither its constructor nor a record pattern.
 *
 * @param size the units to the em
 * @param align which point of each line lies at the text's x
 * @param wrapWidth the width past which a line is broken, or infinity
 */
public record TextStyle(Font font, float size, Align align, float wrapWidth) {
    /** The most characters in one text. */
    public static final int MAX_LENGTH = 1 << 16;

    // A character of the built-in font, which stands in for a font that was refused.
    private static final float BUILT_IN_WIDTH = 6;
    private static final float BUILT_IN_HEIGHT = 9;

    /** A point of a line. */
    public enum Align {
        LEFT(0),
        CENTRE(0.5f),
        RIGHT(1);

        private final float share;

        Align(float share) {
            this.share = share;
        }

        /** Returns the share of a line's width that lies to the left of this point. */
        public float share() {
            return share;
        }
    }

    /** For a renderer: receives a text's glyphs. */
    public interface Glyphs {
        /** Takes a white image, with its top left corner in pixels from the text's place, and the pixels that each of its own covers. */
        void glyph(Sprite image, float left, float top, float magnification);
    }

    /** Checks the values. */
    public TextStyle {
        requireNonNull(font, "The font is null.");
        requireNonNull(align, "The alignment is null.");
        if (!(size > 0 && Float.isFinite(size) && wrapWidth > 0)) {
            throw new IllegalArgumentException(
                    "Text needs a finite size and a wrapping width above 0, not " + size + " and " + wrapWidth + ".");
        }
    }

    /** Returns this style with another alignment. */
    public TextStyle aligned(Align point) {
        return new TextStyle(font, size, point, wrapWidth);
    }

    /** Returns this style with lines broken between words to fit a width. A longer word is broken between letters. */
    public TextStyle wrappedAt(float width) {
        return new TextStyle(font, size, align, width);
    }

    /** Returns the width of a text's longest line. */
    public float width(CharSequence text) {
        Typesetter typesetter = font.typesetter;
        if (typesetter != null) {
            return typesetter.width(checked(text), this);
        }
        int longest = 0;
        for (int i = 0, length = 0; i < text.length(); i++) {
            length = text.charAt(i) == '\n' ? 0 : length + 1;
            longest = Math.max(longest, length);
        }
        return longest * BUILT_IN_WIDTH * builtInScale();
    }

    /** Returns the height of a text's lines. An empty text has one. */
    public float height(CharSequence text) {
        Typesetter typesetter = font.typesetter;
        return typesetter != null
                ? typesetter.height(checked(text), this)
                : size * (1 + text.chars().filter(c -> c == '\n').count());
    }

    /** For a renderer: hands over a text's glyphs at a resolution. Returns false, and does nothing, if no font file could be used. */
    public boolean rasterise(CharSequence text, float pixelsPerUnit, Glyphs glyphs) {
        Typesetter typesetter = font.typesetter;
        if (typesetter != null) {
            typesetter.rasterise(checked(text), this, pixelsPerUnit, glyphs);
        }
        return typesetter != null;
    }

    float builtInScale() {
        return size / BUILT_IN_HEIGHT;
    }

    static CharSequence checked(CharSequence text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("A text has at most " + MAX_LENGTH + " characters, not " + text.length()
                    + ". Draw the part that is in view.");
        }
        return text;
    }
}
