package khora.ecs.storage;

import java.util.Arrays;

/** A bit for each row of a page. Unlike {@link java.util.BitSet} it exposes its words, which queries combine. */
public final class RowBitSet {
    private static final int WORD_BITS = 6;

    private long[] words;

    /** False only if no bit is set, so that an untouched page is skipped without a scan. */
    private boolean used;

    public RowBitSet(int rows) {
        words = new long[wordsFor(rows)];
    }

    public static int wordsFor(int rows) {
        return (rows + Long.SIZE - 1) / Long.SIZE;
    }

    public boolean mayHaveAny() {
        return used;
    }

    public long word(int index) {
        return words[index];
    }

    public boolean get(int row) {
        return (words[row >> WORD_BITS] >>> row & 1) != 0;
    }

    public void set(int row, boolean value) {
        if (value) {
            or(row >> WORD_BITS, 1L << row);
        } else {
            words[row >> WORD_BITS] &= ~(1L << row);
        }
    }

    /** Sets a bit, and says whether that changed it. */
    boolean add(int row) {
        long word = words[row >> WORD_BITS];
        or(row >> WORD_BITS, 1L << row);
        return (word >>> row & 1) == 0;
    }

    /** Clears a bit, and says whether that changed it. */
    boolean remove(int row) {
        long word = words[row >> WORD_BITS];
        words[row >> WORD_BITS] = word & ~(1L << row);
        return (word >>> row & 1) != 0;
    }

    void or(int index, long bits) {
        words[index] |= bits;
        used = true;
    }

    public void setAll(int start, int end) {
        for (int index = start / Long.SIZE; index < wordsFor(end); index++) {
            or(index, span(index, start, end));
        }
    }

    /** Returns the bits of one word that lie within a range of rows. */
    public static long span(int index, int start, int end) {
        int first = index * Long.SIZE;
        long fromStart = start > first ? -1L << start : -1L;
        return end < first + Long.SIZE ? fromStart & ~(-1L << end) : fromStart;
    }

    public void copy(RowBitSet from, int fromRow, int toRow, int rows) {
        int done = 0;
        if ((fromRow | toRow) % Long.SIZE == 0) {
            System.arraycopy(from.words, fromRow / Long.SIZE, words, toRow / Long.SIZE, rows / Long.SIZE);
            used |= from.used;
            done = rows - rows % Long.SIZE;
        }
        for (int i = done; i < rows; i++) {
            set(toRow + i, from.get(fromRow + i));
        }
    }

    public void clear() {
        if (used) {
            Arrays.fill(words, 0);
            used = false;
        }
    }

    void resize(int rows) {
        words = Arrays.copyOf(words, wordsFor(rows));
    }
}
