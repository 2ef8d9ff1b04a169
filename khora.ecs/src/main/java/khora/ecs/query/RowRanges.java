package khora.ecs.query;

import java.util.Arrays;
import khora.ecs.storage.Page;

/**
 * A reusable list of row ranges, in the order of iteration. Each range refers to the page on which it begins; in packed
 * memory it may run on through the slices that follow.
 */
public final class RowRanges {
    private static final int FIRST_CAPACITY = 8;

    Page[] pages = new Page[FIRST_CAPACITY];
    int[] starts = new int[FIRST_CAPACITY];
    int[] ends = new int[FIRST_CAPACITY];

    /** How many rows come before each range. */
    int[] offsets = new int[FIRST_CAPACITY];

    private int count;
    private int rows;

    public int count() {
        return count;
    }

    public int rows() {
        return rows;
    }

    /** Returns the first range that starts at or after a position among all rows. */
    public int at(int position) {
        int found = Arrays.binarySearch(offsets, 0, count, position);
        return found >= 0 ? found : -found - 1;
    }

    void clear() {
        count = 0;
        rows = 0;
    }

    void add(Page page, int start, int end) {
        if (count == pages.length) {
            pages = Arrays.copyOf(pages, count * 2);
            starts = Arrays.copyOf(starts, count * 2);
            ends = Arrays.copyOf(ends, count * 2);
            offsets = Arrays.copyOf(offsets, count * 2);
        }
        pages[count] = page;
        starts[count] = start;
        ends[count] = end;
        offsets[count] = rows;
        count++;
        rows += end - start;
    }

    /** Adds so many of another list's rows, from a position on. They keep their offsets in that list. */
    void addSlice(RowRanges from, int position, int length) {
        for (int end = position + length; position < end; ) {
            int range = from.at(position + 1) - 1;
            int start = from.starts[range] + position - from.offsets[range];
            int taken = Math.min(end - position, from.ends[range] - start);
            add(from.pages[range], start, start + taken);
            offsets[count - 1] = position;
            position += taken;
        }
    }

    boolean lastEndsAt(Page page, int row) {
        return count > 0 && pages[count - 1] == page && ends[count - 1] == row;
    }

    void extendLast(int more) {
        ends[count - 1] += more;
        rows += more;
    }

    /** Fills this list with another's ranges, cut so that none is longer than a limit. */
    public void cut(RowRanges from, int maxRows) {
        clear();
        for (int range = 0; range < from.count; range++) {
            for (int start = from.starts[range]; start < from.ends[range]; start += maxRows) {
                add(from.pages[range], start, Math.min(start + maxRows, from.ends[range]));
            }
        }
    }
}
