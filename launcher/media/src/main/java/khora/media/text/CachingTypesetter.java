package khora.media.text;

import java.io.IOException;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.List;
import khora.api.render.Sprite;
import khora.api.render.TextStyle;
import khora.api.render.Typesetter;
import org.jspecify.annotations.Nullable;

/** Implements a font. It keeps the layouts and the glyphs that were used last, so that steady text allocates nothing. */
public final class CachingTypesetter implements Typesetter {
    private static final int MAX_GLYPH_BYTES = 8 << 20;
    private static final int MAX_LAYOUT_BYTES = 4 << 20;

    // What a cache's entry weighs besides its content, and a layout's glyph.
    private static final int ENTRY_BYTES = 200;
    private static final int GLYPH_BYTES = 40;

    /** Larger text is magnified, or a few glyphs would fill the cache. */
    private static final float MAX_PIXELS_PER_EM = 256;

    /** Sizes are rounded to this many steps a pixel, so that a zoom does not make glyphs anew in every frame. */
    private static final float SIZE_STEPS = 4;

    private static final Cleaner CLEANER = Cleaner.create(Thread.ofPlatform()
            .name("khora-fonts")
            .daemon()
            .inheritInheritableThreadLocals(false)
            .factory());

    /** A text and a number. One instance is filled in again for every lookup. */
    private static final class Key {
        CharSequence text;
        long number;

        Key(CharSequence text, long number) {
            this.text = text;
            this.number = number;
        }

        Key set(CharSequence newText, long newNumber) {
            text = newText;
            number = newNumber;
            return this;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && number == key.number && CharSequence.compare(text, key.text) == 0;
        }

        @Override
        public int hashCode() {
            int hash = Long.hashCode(number * 0x9E37_79B9_7F4A_7C15L);
            for (int i = 0; i < text.length(); i++) {
                hash = 31 * hash + text.charAt(i);
            }
            return hash;
        }
    }

    private final List<Face> faces = new ArrayList<>();
    private final BoundedCache<Key, TextLayout> layouts = new BoundedCache<>(MAX_LAYOUT_BYTES);
    private final BoundedCache<Key, Face.Bitmap> bitmaps = new BoundedCache<>(MAX_GLYPH_BYTES);
    private final Key probe = new Key("", 0);

    public CachingTypesetter() {
        Face.loadLibraries();
    }

    @Override
    public synchronized void addFont(byte[] file) throws IOException {
        Face face = new Face(file);
        faces.add(face);
        CLEANER.register(this, face::close);
    }

    @Override
    public synchronized float width(CharSequence text, TextStyle style) {
        return layout(text, style).width * style.size();
    }

    @Override
    public synchronized float height(CharSequence text, TextStyle style) {
        return layout(text, style).lines.size() * faces.getFirst().lineHeight * style.size();
    }

    @Override
    public synchronized void rasterise(CharSequence text, TextStyle style, float pixelsPerUnit, TextStyle.Glyphs sink) {
        float em = style.size() * pixelsPerUnit;
        int steps = Math.round(Math.min(em, MAX_PIXELS_PER_EM) * SIZE_STEPS);
        float magnification = Math.max(1, em / MAX_PIXELS_PER_EM);
        List<TextLayout.Line> lines = layout(text, style).lines;
        for (int row = 0; row < lines.size() && steps > 0; row++) {
            TextLayout.Line line = lines.get(row);
            int left = Math.round(-line.width() * style.align().share() * em);
            int baseline = Math.round((faces.getFirst().ascent + row * faces.getFirst().lineHeight) * em);
            for (int i = 0; i < line.glyphs().size(); i++) {
                TextLayout.Glyph glyph = line.glyphs().get(i);
                Face.Bitmap bitmap = bitmap(glyph, steps);
                if (bitmap.image() != null) {
                    sink.glyph(
                            bitmap.image(),
                            left + Math.round(glyph.x() * em) + bitmap.left() * magnification,
                            baseline + Math.round(glyph.y() * em) + bitmap.top() * magnification,
                            magnification);
                }
            }
        }
    }

    private TextLayout layout(CharSequence text, TextStyle style) {
        float wrapWidth = style.wrapWidth() / style.size();
        TextLayout layout = layouts.get(probe.set(text, Float.floatToIntBits(wrapWidth)));
        if (layout == null) {
            layout = new TextLayout(text.toString(), faces, wrapWidth);
            layouts.put(
                    new Key(text.toString(), probe.number),
                    layout,
                    (1 + layout.lines.size()) * ENTRY_BYTES + text.length() * GLYPH_BYTES);
        }
        probe.text = "";
        return layout;
    }

    private Face.Bitmap bitmap(TextLayout.Glyph glyph, int sizeSteps) {
        Face.Bitmap bitmap =
                bitmaps.get(probe.set("", (long) sizeSteps << 48 | (long) glyph.face() << 32 | glyph.id()));
        if (bitmap == null) {
            bitmap = faces.get(glyph.face()).rasterise(glyph.id(), sizeSteps / SIZE_STEPS);
            Sprite image = bitmap.image();
            bitmaps.put(
                    new Key("", probe.number),
                    bitmap,
                    ENTRY_BYTES + (image == null ? 0 : image.width() * image.height() * Integer.BYTES));
        }
        return bitmap;
    }
}
