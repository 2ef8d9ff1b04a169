package khora.ecs.storage;

/** Picks out the rows of a side column that have a value. The other rows hold leftovers, which no result may depend on. */
public final class PresentRows {
    private PresentRows() {}

    /** Returns how many rows of a range are present. */
    public static int count(RowBitSet presence, int start, int end) {
        int count = 0;
        for (int word = start / Long.SIZE; word < RowBitSet.wordsFor(end); word++) {
            count += Long.bitCount(presence.word(word) & RowBitSet.span(word, start, end));
        }
        return count;
    }

    /** Returns the present rows of a range, in order. */
    public static int[] of(RowBitSet presence, int start, int end) {
        int[] rows = new int[count(presence, start, end)];
        int next = 0;
        for (int word = start / Long.SIZE; next < rows.length; word++) {
            for (long bits = presence.word(word) & RowBitSet.span(word, start, end); bits != 0; bits &= bits - 1) {
                rows[next++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        return rows;
    }

    /** Returns a copy of some rows, each counted from an offset, with no gaps between them. */
    public static ColumnData gather(ColumnData from, int offset, int[] rows) {
        ColumnData values = new ColumnData(from.arrayLayout(), rows.length);
        for (int i = 0; i < rows.length; i++) {
            values.copyRow(from, offset + rows[i], i);
        }
        return values;
    }
}
