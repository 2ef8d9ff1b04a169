package khora.media.text;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.util.freetype.FreeType.FT_Done_FreeType;
import static org.lwjgl.util.freetype.FreeType.FT_ENCODING_UNICODE;
import static org.lwjgl.util.freetype.FreeType.FT_Get_Char_Index;
import static org.lwjgl.util.freetype.FreeType.FT_IS_SCALABLE;
import static org.lwjgl.util.freetype.FreeType.FT_Init_FreeType;
import static org.lwjgl.util.freetype.FreeType.FT_LOAD_NO_BITMAP;
import static org.lwjgl.util.freetype.FreeType.FT_LOAD_NO_HINTING;
import static org.lwjgl.util.freetype.FreeType.FT_Load_Glyph;
import static org.lwjgl.util.freetype.FreeType.FT_New_Memory_Face;
import static org.lwjgl.util.freetype.FreeType.FT_RENDER_MODE_NORMAL;
import static org.lwjgl.util.freetype.FreeType.FT_Render_Glyph;
import static org.lwjgl.util.freetype.FreeType.FT_Select_Charmap;
import static org.lwjgl.util.freetype.FreeType.FT_Set_Char_Size;
import static org.lwjgl.util.harfbuzz.HarfBuzz.HB_DIRECTION_LTR;
import static org.lwjgl.util.harfbuzz.HarfBuzz.HB_DIRECTION_RTL;
import static org.lwjgl.util.harfbuzz.HarfBuzz.HB_MEMORY_MODE_READONLY;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_blob_create;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_blob_destroy;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_add_utf16;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_clear_contents;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_create;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_destroy;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_get_glyph_infos;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_get_glyph_positions;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_guess_segment_properties;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_set_direction;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_buffer_set_language;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_face_create;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_face_destroy;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_font_create;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_font_destroy;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_language_from_string;
import static org.lwjgl.util.harfbuzz.HarfBuzz.hb_shape;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import khora.api.render.Sprite;
import org.jspecify.annotations.Nullable;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.freetype.FT_Bitmap;
import org.lwjgl.util.freetype.FT_Face;
import org.lwjgl.util.freetype.FT_GlyphSlot;
import org.lwjgl.util.freetype.FreeType;
import org.lwjgl.util.harfbuzz.HarfBuzz;
import org.lwjgl.util.harfbuzz.hb_glyph_info_t;
import org.lwjgl.util.harfbuzz.hb_glyph_position_t;

/** One font file, open in FreeType and in HarfBuzz. All its measures are in ems. One thread at a time. */
final class Face implements AutoCloseable {
    /** A glyph's image, and where its top left corner lies from the pen, in pixels. A blank one has none. */
    record Bitmap(@Nullable Sprite image, int left, int top) {}

    /** Receives a shaped glyph: the index of its first character, its offset from the pen, and how far it moves the pen. */
    interface Shaped {
        void glyph(int glyph, int character, float x, float y, float advance);
    }

    private static final Bitmap BLANK = new Bitmap(null, 0, 0);

    /** FreeType's sizes count in 64ths of a pixel. */
    private static final int SUBPIXELS = 64;

    private final ByteBuffer file;
    private final long library;
    private final FT_Face outlines;
    private final long shaper;
    private final long buffer;
    private final float unitsPerEm;
    final float ascent;
    final float lineHeight;

    /** Loads both libraries, or throws a {@link LinkageError}. */
    static void loadLibraries() {
        var _ = FreeType.getLibrary();
        var _ = HarfBuzz.getLibrary();
    }

    Face(byte[] bytes) throws IOException {
        FontTables.check(bytes);
        file = MemoryUtil.memAlloc(bytes.length).put(bytes).flip();
        PointerBuffer out = BufferUtils.createPointerBuffer(1);
        FT_Init_FreeType(out);
        library = out.get(0);
        FT_Face opened = FT_New_Memory_Face(library, file, 0, out) == 0 ? FT_Face.create(out.get(0)) : null;
        if (opened == null || !FT_IS_SCALABLE(opened) || FT_Select_Charmap(opened, FT_ENCODING_UNICODE) != 0) {
            FT_Done_FreeType(library);
            MemoryUtil.memFree(file);
            throw new IOException("it is damaged, or has no outlines for Unicode characters");
        }
        outlines = opened;
        unitsPerEm = Short.toUnsignedInt(outlines.units_per_EM());
        ascent = outlines.ascender() / unitsPerEm;
        lineHeight = outlines.height() / unitsPerEm;
        long blob = hb_blob_create(file, HB_MEMORY_MODE_READONLY, MemoryUtil.NULL, null);
        long face = hb_face_create(blob, 0);
        shaper = hb_font_create(face);
        hb_face_destroy(face);
        hb_blob_destroy(blob);
        buffer = hb_buffer_create();
    }

    boolean has(int codePoint) {
        return FT_Get_Char_Index(outlines, codePoint) != 0;
    }

    /** Shapes characters of one script and one direction, and hands over their glyphs from the left to the right. */
    void shape(String text, int start, int end, boolean rightToLeft, Shaped shaped) {
        hb_buffer_clear_contents(buffer);
        ByteBuffer characters = MemoryUtil.memUTF16(text.substring(start, end), false);
        hb_buffer_add_utf16(buffer, characters, 0, end - start);
        MemoryUtil.memFree(characters);
        hb_buffer_set_direction(buffer, rightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        // Left alone, HarfBuzz takes the language from the machine's locale, and text would measure differently there.
        hb_buffer_set_language(buffer, hb_language_from_string("und"));
        hb_buffer_guess_segment_properties(buffer);
        hb_shape(shaper, buffer, null);
        hb_glyph_info_t.Buffer glyphs = hb_buffer_get_glyph_infos(buffer);
        hb_glyph_position_t.Buffer places = hb_buffer_get_glyph_positions(buffer);
        for (int i = 0; glyphs != null && places != null && i < glyphs.limit(); i++) {
            hb_glyph_position_t place = places.get(i);
            shaped.glyph(
                    glyphs.get(i).codepoint(),
                    start + glyphs.get(i).cluster(),
                    place.x_offset() / unitsPerEm,
                    -place.y_offset() / unitsPerEm,
                    place.x_advance() / unitsPerEm);
        }
    }

    /** Returns a glyph in white, with its coverage as alpha. One that is damaged is blank. */
    Bitmap rasterise(int glyph, float pixelsPerEm) {
        if (FT_Set_Char_Size(outlines, 0, Math.round(pixelsPerEm * SUBPIXELS), 72, 72) != 0
                || FT_Load_Glyph(outlines, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) {
            return BLANK;
        }
        FT_GlyphSlot slot = requireNonNull(outlines.glyph());
        long side = Math.max(slot.metrics().width(), slot.metrics().height()) / SUBPIXELS;
        if (side >= Sprite.MAX_SIZE / 2 || FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) {
            return BLANK;
        }
        FT_Bitmap bitmap = slot.bitmap();
        int width = bitmap.width();
        int pitch = bitmap.pitch();
        ByteBuffer coverage = bitmap.buffer(pitch * bitmap.rows());
        if (coverage == null || width == 0 || bitmap.rows() == 0) {
            return BLANK;
        }
        int[] argb = new int[width * bitmap.rows()];
        Arrays.setAll(argb, i -> coverage.get(i / width * pitch + i % width) << 24 | 0xFF_FFFF);
        return new Bitmap(Sprite.of(width, bitmap.rows(), argb), slot.bitmap_left(), -slot.bitmap_top());
    }

    @Override
    public void close() {
        hb_buffer_destroy(buffer);
        hb_font_destroy(shaper);
        FT_Done_FreeType(library);
        MemoryUtil.memFree(file);
    }
}
