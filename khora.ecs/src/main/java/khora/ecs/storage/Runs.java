package khora.ecs.storage;

/**
 * Two runs of an archetype's rows that are sorted together. Their bounds count the archetype's rows across its pages, and an
 * <em>index</em> counts through the first run and then the second. It is mutable so that a sort in each step allocates nothing.
 */
public final class Runs {
    private int firstStart;
    private int firstRows;
    private int secondStart;
    private int secondRows;

    /** Selects all of so many rows. */
    public void selectAll(int rows) {
        firstStart = secondStart = secondRows = 0;
        firstRows = rows;
    }

    /** Returns how many turns a round of {@link #select} has. In a round each run is sorted once at most. */
    public static int turnsPerRound(int rows, int runLength) {
        return rows == 0 ? 0 : Math.max(1, Math.ceilDiv(rows, runLength) / 2);
    }

    /**
     * Cuts so many rows into runs, and selects two by the periodic balanced sorting network of Dowd, Perl, Rudolph and Saks. A
     * round pairs the runs of each group from both ends inward, and the groups halve from round to round. Of n runs, log n rounds
     * give a rough order and log² n a perfect one. The network repeats itself, so it needs no state and can be entered anywhere.
     */
    public void select(int rows, int runLength, long round, int turn) {
        int runs = Math.ceilDiv(rows, runLength);
        if (runs == 1) {
            selectAll(rows);
            return;
        }
        int levels = Integer.SIZE - Integer.numberOfLeadingZeros(runs - 1);
        int half = 1 << (levels - 1 - Math.floorMod(round, levels));
        int second = turn / half * 2 * half + half + turn % half;
        if (second >= runs) {
            selectAll(0);
            return;
        }
        firstStart = (second ^ (2 * half - 1)) * runLength;
        firstRows = runLength;
        secondStart = second * runLength;
        secondRows = Math.min(runLength, rows - secondStart);
    }

    public int firstStart() {
        return firstStart;
    }

    public int firstRows() {
        return firstRows;
    }

    public int secondStart() {
        return secondStart;
    }

    public int secondRows() {
        return secondRows;
    }

    int rows() {
        return firstRows + secondRows;
    }

    Page page(Archetype archetype, int index) {
        return archetype.pages[position(index) >>> Page.ROW_BITS];
    }

    /** Returns an index's row on its page, which must not be packed. */
    int row(int index) {
        return position(index) & (Page.MAX_ROWS - 1);
    }

    /** Returns how many rows from an index on lie in the same run and on the same page. */
    int rowsOnPage(int index) {
        return Math.min(Page.MAX_ROWS - row(index), (index < firstRows ? firstRows : rows()) - index);
    }

    private int position(int index) {
        return index < firstRows ? firstStart + index : secondStart + index - firstRows;
    }
}
