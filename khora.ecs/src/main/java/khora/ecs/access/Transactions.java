package khora.ecs.access;

import java.util.Arrays;
import khora.ecs.storage.Cells;

/**
 * One worker's writes to versioned components during one run of a system.
 *
 * <p>A block's rows are copied to the column's draft when it first touches them, and it works there. Everybody else
 * reads the original, which nothing writes until the run ends; then the ranges that were not rolled back are copied
 * over it.
 */
public final class Transactions {
    private Cells[] originals = new Cells[8];
    private Cells[] drafts = new Cells[8];
    private int[] starts = new int[8];
    private int[] ends = new int[8];
    private boolean[] written = new boolean[8];
    private int count;

    /** Where the current block's entries begin. */
    private int first;

    public void beginBlock() {
        first = count;
    }

    /** Returns the cells in which the current block reads and writes its rows. */
    public Cells open(Cells original, int start, int end, boolean writing) {
        int entry = find(original);
        if (entry < 0) {
            entry = add(original, start, end);
        }
        written[entry] |= writing;
        return drafts[entry];
    }

    private int add(Cells original, int start, int end) {
        if (count == originals.length) {
            originals = Arrays.copyOf(originals, count * 2);
            drafts = Arrays.copyOf(drafts, count * 2);
            starts = Arrays.copyOf(starts, count * 2);
            ends = Arrays.copyOf(ends, count * 2);
            written = Arrays.copyOf(written, count * 2);
        }
        Cells draft = original.draft();
        draft.copyRows(original, start, start, end - start);
        draft.unmark(start, end);
        originals[count] = original;
        drafts[count] = draft;
        starts[count] = start;
        ends[count] = end;
        written[count] = false;
        return count++;
    }

    /** Returns the cells in which the current block sees a row: its draft if the row is its own. */
    Cells visible(Cells original, int row) {
        int entry = find(original);
        return entry >= 0 && row >= starts[entry] && row < ends[entry] ? drafts[entry] : original;
    }

    private int find(Cells original) {
        for (int entry = first; entry < count; entry++) {
            if (originals[entry] == original) {
                return entry;
            }
        }
        return -1;
    }

    public void rollBackBlock() {
        Arrays.fill(written, first, count, false);
    }

    /** Publishes the writes, once no block of the run is left. */
    public void commit() {
        for (int entry = 0; entry < count; entry++) {
            if (written[entry]) {
                originals[entry].commit(drafts[entry], starts[entry], ends[entry]);
                originals[entry].component().domain().bump();
            }
            drafts[entry].dropReferences(starts[entry], ends[entry]);
        }
        Arrays.fill(originals, 0, count, null);
        Arrays.fill(drafts, 0, count, null);
        count = first = 0;
    }
}
