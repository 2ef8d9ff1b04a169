package khora.media.text;

import java.util.ArrayList;
import java.util.List;

/** A text's glyphs, in lines. It is in ems, so it serves every size and every alignment. */
final class TextLayout {
    /** A glyph, with the pen's place from the start of its line's baseline. */
    record Glyph(int face, int id, float x, float y) {}

    record Line(List<Glyph> glyphs, float width) {}

    final List<Line> lines = new ArrayList<>();
    final float width;

    TextLayout(String text, List<Face> faces, float wrapWidth) {
        for (String part : text.replace("\t", "    ").split("\\R", -1)) {
            Paragraph paragraph = new Paragraph(part, faces);
            int start = 0;
            for (int end : paragraph.lineEnds(wrapWidth)) {
                int visibleEnd = end;
                while (wrapWidth != Float.POSITIVE_INFINITY
                        && visibleEnd > start
                        && part.charAt(visibleEnd - 1) == ' ') {
                    visibleEnd--;
                }
                lines.add(shape(paragraph, start, visibleEnd));
                start = end;
            }
        }
        width = (float) lines.stream().mapToDouble(Line::width).max().orElse(0);
    }

    private static Line shape(Paragraph paragraph, int start, int end) {
        List<Glyph> glyphs = new ArrayList<>();
        float[] pen = {0};
        for (Paragraph.Run run : paragraph.runs(start, end)) {
            paragraph.shape(run, (id, _, x, y, advance) -> {
                glyphs.add(new Glyph(run.face(), id, pen[0] + x, y));
                pen[0] += advance;
            });
        }
        return new Line(glyphs, pen[0]);
    }
}
