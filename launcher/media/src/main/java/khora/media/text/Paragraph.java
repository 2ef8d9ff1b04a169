package khora.media.text;

import java.text.Bidi;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A text without line breaks, cut into runs that each have one font, one script and one direction. */
final class Paragraph {
    /** Characters from {@code start} to before {@code end}. An odd level is right to left. */
    record Run(int start, int end, int face, byte level) {}

    final String text;
    private final List<Face> faces;
    private final Bidi bidi;

    Paragraph(String text, List<Face> faces) {
        this.text = text;
        this.faces = faces;
        bidi = new Bidi(text, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT);
    }

    /** Returns the runs of a line, from the left to the right. */
    List<Run> runs(int start, int end) {
        List<Run> runs = new ArrayList<>();
        Character.UnicodeScript script = null;
        for (int at = start; at < end; at = text.offsetByCodePoints(at, 1)) {
            int codePoint = text.codePointAt(at);
            Run last = runs.isEmpty() ? null : runs.getLast();
            Character.UnicodeScript own = Character.UnicodeScript.of(codePoint);
            boolean neutral = own == Character.UnicodeScript.COMMON || own == Character.UnicodeScript.INHERITED;
            int face = faceFor(codePoint, last);
            byte level = (byte) bidi.getLevelAt(at);
            int next = Math.min(end, at + Character.charCount(codePoint));
            if (last != null
                    && last.face() == face
                    && last.level() == level
                    && (neutral || script == null || own == script)) {
                runs.set(runs.size() - 1, new Run(last.start(), next, face, level));
                script = neutral ? script : own;
            } else {
                runs.add(new Run(at, next, face, level));
                script = neutral ? null : own;
            }
        }
        Run[] visual = runs.toArray(Run[]::new);
        byte[] levels = new byte[visual.length];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = visual[i].level();
        }
        if (visual.length > 0) {
            Bidi.reorderVisually(levels, 0, visual, 0, visual.length);
        }
        return List.of(visual);
    }

    /** A mark or a joiner stays with its letter where it can, since only one font can place it. */
    private int faceFor(int codePoint, @Nullable Run last) {
        int type = Character.getType(codePoint);
        boolean isMark = type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
        if (last != null
                && (type == Character.FORMAT
                        || (isMark && faces.get(last.face()).has(codePoint)))) {
            return last.face();
        }
        for (int face = 0; face < faces.size(); face++) {
            if (faces.get(face).has(codePoint)) {
                return face;
            }
        }
        return last != null && isMark ? last.face() : 0;
    }

    void shape(Run run, Face.Shaped shaped) {
        faces.get(run.face()).shape(text, run.start(), run.end(), run.level() % 2 == 1, shaped);
    }

    /** Returns where each line ends, if none is to be wider than so many ems. */
    List<Integer> lineEnds(float width) {
        if (width == Float.POSITIVE_INFINITY) {
            return List.of(text.length());
        }
        double[] before = new double[text.length() + 1];
        for (Run run : runs(0, text.length())) {
            shape(run, (_, character, _, _, advance) -> before[character + 1] += advance);
        }
        for (int i = 1; i < before.length; i++) {
            before[i] += before[i - 1];
        }
        BitSet words = boundaries(BreakIterator.getLineInstance(Locale.ROOT));
        BitSet letters = boundaries(BreakIterator.getCharacterInstance(Locale.ROOT));
        List<Integer> ends = new ArrayList<>();
        for (int start = 0; start < text.length() || ends.isEmpty(); start = ends.getLast()) {
            ends.add(lineEnd(start, before[start] + width * (1 + 1e-5), before, words, letters));
        }
        return ends;
    }

    /** Spaces may hang over the limit. A line has at least one letter. */
    private int lineEnd(int start, double limit, double[] before, BitSet words, BitSet letters) {
        int afterWord = start;
        int afterLetter = start;
        for (int at = start + 1; at <= text.length(); at++) {
            if (before[at] > limit && text.charAt(at - 1) != ' ' && afterLetter > start) {
                return afterWord > start ? afterWord : afterLetter;
            }
            afterWord = words.get(at) ? at : afterWord;
            afterLetter = letters.get(at) ? at : afterLetter;
        }
        return text.length();
    }

    private BitSet boundaries(BreakIterator breaks) {
        breaks.setText(text);
        BitSet found = new BitSet();
        for (int at; (at = breaks.next()) != BreakIterator.DONE; ) {
            found.set(at);
        }
        return found;
    }
}
