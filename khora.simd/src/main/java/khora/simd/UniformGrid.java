package khora.simd;

import java.util.Arrays;

/**
 * A spatial index for 2D points, which are called <em>items</em> and numbered from 0. A point outside the grid belongs
 * to the nearest cell.
 *
 * <p>The grid is rebuilt from scratch, in time linear in the number of items and cells. Call
 * {@link #resize}, then {@link #put} for all items, then {@link #sort}. A grid that is only searched is finished faster, and on
 * several threads, by {@link #split} and {@link #link}.
 *
 * <p>Several threads may put disjoint items at once, and any number may search a finished grid. The items of a cell are in
 * ascending order, so results do not depend on which thread put which item.
 */
public final class UniformGrid {
    /** The largest number of cells that a grid can have. */
    public static final int MAX_CELLS = 1 << 26;

    /** What {@link #nearest} returns when no item is in range. */
    public static final int NONE = -1;

    /** With fewer items, a part takes less time than handing it to a thread. */
    private static final int MIN_ITEMS_PER_PART = 16_384;

    /** The list heads of all parts together may outnumber the items by this factor. */
    private static final int MAX_CELLS_PER_ITEM = 4;

    private final float left;
    private final float top;
    private final float cellsPerUnit;
    private final int columns;
    private final int rows;

    /** Where each cell's items begin in {@link #sorted}. The sort needs two more entries than there are cells. */
    private final int[] cellStarts;

    /** Takes the place of the slots while the grid is split. */
    private final CellLists lists;

    private float[] xs = {};
    private float[] ys = {};
    private int[] cells = {};
    /** The items in cell order. An index into this array is a <em>slot</em>. */
    private int[] sorted = {};

    private int size;

    /** Concurrent calls of {@link #put} race on this field, which is harmless because they all write false. */
    private boolean isSorted = true;

    private boolean everSplit;

    /** Creates an empty grid of square cells, whose first cell has its corner at (left, top). */
    public UniformGrid(float left, float top, float cellSize, int columns, int rows) {
        if (!(cellSize > 0) || columns < 1 || rows < 1 || (long) columns * rows > MAX_CELLS) {
            throw new IllegalArgumentException("A grid needs a positive cell size and 1 to " + MAX_CELLS
                    + " cells, not " + columns + " by " + rows + " of size " + cellSize + ".");
        }
        this.left = left;
        this.top = top;
        this.cellsPerUnit = 1 / cellSize;
        this.columns = columns;
        this.rows = rows;
        this.cellStarts = new int[columns * rows + 2];
        this.lists = new CellLists(columns * rows);
    }

    /** Starts a rebuild with this many items. */
    public void resize(int items) {
        if (items < 0) {
            throw new IllegalArgumentException("A grid cannot hold " + items + " items.");
        }
        if (items > cells.length) {
            int capacity = items + items / 8;
            xs = new float[capacity];
            ys = new float[capacity];
            cells = new int[capacity];
            sorted = new int[capacity];
        }
        size = items;
        isSorted = false;
        lists.split(items, cells.length, 0);
    }

    /** Returns the number of items. */
    public int size() {
        return size;
    }

    /**
     * Copies the points from {@code start} (inclusive) to {@code end} (exclusive) to the items from {@code firstItem}
     * on.
     */
    public void put(int firstItem, float[] x, float[] y, int start, int end) {
        int last = firstItem + end - start;
        if (last > size) {
            throw new IndexOutOfBoundsException("The grid has " + size + " items, not " + last + ". Resize it first.");
        }
        if (isSorted) {
            isSorted = false;
        }
        lists.unlink();
        System.arraycopy(x, start, xs, firstItem, end - start);
        System.arraycopy(y, start, ys, firstItem, end - start);
        // Reading the copies lets all three arrays share one index, which the JIT needs to vectorise this loop.
        for (int item = firstItem; item < last; item++) {
            cells[item] = row(ys[item]) * columns + column(xs[item]);
        }
    }

    /** Finishes a rebuild by sorting the items into their cells. */
    public void sort() {
        lists.split(size, cells.length, 0);
        int[] starts = cellStarts;
        Arrays.fill(starts, 0);
        for (int item = 0; item < size; item++) {
            starts[cells[item] + 2]++;
        }
        for (int cell = 2, total = 0; cell < starts.length; cell++) {
            total += starts[cell];
            starts[cell] = total;
        }
        // Here starts[c + 1] holds the start of cell c, and serves as its write cursor. Once the cell is full, the
        // cursor has reached the start of cell c + 1, which is the value that belongs at that index.
        for (int item = 0; item < size; item++) {
            sorted[starts[cells[item] + 1]++] = item;
        }
        isSorted = true;
    }

    /**
     * Divides the items, after {@link #resize}, into parts for about so many threads, and returns the number of parts. Each has a
     * list for every cell, so it makes no more than pay for that. Searches find the same with any number, and after {@link #sort}.
     */
    public int split(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("A grid cannot be built by " + threads + " threads.");
        }
        long worthwhile = Math.min(size / MIN_ITEMS_PER_PART, (long) MAX_CELLS_PER_ITEM * size / columns / rows);
        isSorted = false;
        everSplit = true;
        lists.split(size, cells.length, Math.clamp(worthwhile, 1, threads));
        return lists.parts();
    }

    /** Finishes one part of a rebuild, once all items have been put. Several threads may link different parts at once. */
    public void link(int part) {
        lists.link(part, cells);
    }

    /** Returns an item's x. */
    public float x(int item) {
        return xs[item];
    }

    /** Returns an item's y. */
    public float y(int item) {
        return ys[item];
    }

    /**
     * Finds items within a distance of a point, cell by cell, and stops when {@code found} is full.
     *
     * @param perCell how many items of each cell to examine, which bounds the cost in a dense crowd
     * @return the number of items written to {@code found}
     */
    public int within(float x, float y, float radius, int perCell, int[] found) {
        if (radius < 0) {
            return 0;
        }
        requireFinished();
        int count = 0;
        for (int row = row(y - radius), lastRow = row(y + radius); row <= lastRow; row++) {
            for (int cell = cell(x - radius, row), lastCell = cell(x + radius, row); cell <= lastCell; cell++) {
                for (int seen = 0, item = first(cell);
                        item != NONE && seen < perCell;
                        item = next(cell, item, ++seen)) {
                    if (count == found.length) {
                        return count;
                    }
                    if (squaredDistance(item, x, y) <= radius * radius) {
                        found[count++] = item;
                    }
                }
            }
        }
        return count;
    }

    /**
     * Returns the item nearest to a point and within a distance of it, or {@link #NONE}.
     *
     * @param perCell how many items of each cell to examine, which bounds the cost in a dense crowd
     */
    public int nearest(float x, float y, float radius, int perCell) {
        if (radius < 0) {
            return NONE;
        }
        requireFinished();
        int best = NONE;
        float bestSquared = Math.nextUp(radius * radius);
        for (int row = row(y - radius), lastRow = row(y + radius); row <= lastRow; row++) {
            for (int cell = cell(x - radius, row), lastCell = cell(x + radius, row); cell <= lastCell; cell++) {
                for (int seen = 0, item = first(cell);
                        item != NONE && seen < perCell;
                        item = next(cell, item, ++seen)) {
                    float squared = squaredDistance(item, x, y);
                    if (squared < bestSquared) {
                        best = item;
                        bestSquared = squared;
                    }
                }
            }
        }
        return best;
    }

    /** A grid that is only ever sorted may be searched with its old order, as it always could. */
    private void requireFinished() {
        if (everSplit && !isSorted && lists.parts() == 0) {
            throw new IllegalStateException(
                    "The grid has been resized. Split and link it, or sort it, before a search.");
        }
        lists.requireLinked();
    }

    boolean isSorted() {
        return isSorted;
    }

    /** Returns the item in a slot. Adjacent cells of one row occupy consecutive slots. */
    int item(int slot) {
        return sorted[slot];
    }

    /** Returns the first slot of a cell. The column after a row's last gives the end of that row. */
    int firstSlot(int column, int row) {
        return cellStarts[row * columns + column];
    }

    /** Returns the first slot after the row of cells that contains this slot. */
    int endOfRow(int slot) {
        return firstSlot(columns, row(ys[sorted[slot]]));
    }

    /** Returns the next slot that is among the first {@code perCell} of its cell. */
    int nextSlot(int slot, int perCell) {
        int cell = cells[sorted[slot]];
        return slot + 1 - cellStarts[cell] < perCell ? slot + 1 : cellStarts[cell + 1];
    }

    /** Returns a cell's first item, or {@link #NONE}. */
    private int first(int cell) {
        return lists.parts() > 0 ? lists.first(cell) : inCell(cell, 0);
    }

    /** Returns the item after another, which has a position in its cell, or {@link #NONE}. */
    private int next(int cell, int previous, int position) {
        return lists.parts() > 0 ? lists.next(previous, cell) : inCell(cell, position);
    }

    private int inCell(int cell, int position) {
        int slot = cellStarts[cell] + position;
        return slot < cellStarts[cell + 1] ? sorted[slot] : NONE;
    }

    private float squaredDistance(int item, float x, float y) {
        float dx = xs[item] - x;
        float dy = ys[item] - y;
        return dx * dx + dy * dy;
    }

    private int cell(float x, int row) {
        return row * columns + column(x);
    }

    int column(float x) {
        return Math.max(0, Math.min(columns - 1, (int) ((x - left) * cellsPerUnit)));
    }

    int row(float y) {
        return Math.max(0, Math.min(rows - 1, (int) ((y - top) * cellsPerUnit)));
    }
}
