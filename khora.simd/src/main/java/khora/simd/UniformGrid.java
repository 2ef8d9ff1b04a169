package khora.simd;

/**
 * A spatial index for 2D points, which are called <em>items</em> and numbered from 0. A point outside the grid belongs
 * to the nearest cell.
 *
 * <p>The grid is rebuilt from scratch with a counting sort, in time linear in the number of items and cells. Call
 * {@link #resize}, then {@link #put} for all items, then {@link #sort}, or on several threads {@link #split}.
 *
 * <p>Several threads may put disjoint items at once, and any number may query a sorted grid. The items of a cell are in
 * ascending order, so results do not depend on which thread put which item.
 */
public final class UniformGrid {
    /** The largest number of cells that a grid can have. */
    public static final int MAX_CELLS = 1 << 26;

    /** What {@link #nearest} returns when no item is in range. */
    public static final int NONE = -1;

    /** With fewer items, a part takes less time than handing it to a thread. */
    private static final int MIN_ITEMS_PER_PART = 16_384;

    /** The counters of all parts together may outnumber the items by this factor. */
    private static final int MAX_CELLS_PER_ITEM = 4;

    private final float left;
    private final float top;
    private final float cellsPerUnit;
    private final int columns;
    private final int rows;

    /** Where each cell's items begin in {@link #sorted}. One more entry ends the last cell. */
    private final int[] cellStarts;

    private final CountingSort sorter;

    private float[] xs = {};
    private float[] ys = {};
    private int[] cells = {};
    /** The items in cell order. An index into this array is a <em>slot</em>. */
    private int[] sorted = {};

    private int size;

    /** Concurrent calls of one method race on this field, which is harmless because they all write the same. */
    private boolean isSorted = true;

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
        this.cellStarts = new int[columns * rows + 1];
        this.sorter = new CountingSort(cellStarts);
        sort();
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
        sorter.cancel();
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
        System.arraycopy(x, start, xs, firstItem, end - start);
        System.arraycopy(y, start, ys, firstItem, end - start);
        // Reading the copies lets all three arrays share one index, which the JIT needs to vectorise this loop.
        for (int item = firstItem; item < last; item++) {
            cells[item] = row(ys[item]) * columns + column(xs[item]);
        }
    }

    /** Finishes a rebuild by sorting the items into their cells. */
    public void sort() {
        split(1);
        count(0);
        sum(0);
        place(0);
    }

    /**
     * Prepares, after {@link #resize}, to sort in about so many parts, and returns how many it has chosen. Each part has a counter for every cell, so
     * it takes no more than pay for that. In place of {@link #sort}, then call {@link #count}, {@link #sum} and {@link #place},
     * each for all parts before the next. The parts of one pass may run at once. The result is the same for any number.
     */
    public int split(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("A grid cannot be sorted by " + threads + " threads.");
        }
        long worthwhile = Math.min(size / MIN_ITEMS_PER_PART, (long) MAX_CELLS_PER_ITEM * size / columns / rows);
        return sorter.begin(cells, sorted, size, Math.clamp(worthwhile, 1, threads));
    }

    /** The first pass of a {@linkplain #split split} sort. */
    public void count(int part) {
        sorter.count(part);
    }

    /** The second pass of a {@linkplain #split split} sort. */
    public void sum(int part) {
        sorter.sum(part);
    }

    /** The last pass of a {@linkplain #split split} sort. */
    public void place(int part) {
        sorter.place(part);
        isSorted = true;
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
        int count = 0;
        for (int row = row(y - radius), lastRow = row(y + radius); row <= lastRow; row++) {
            for (int cell = cell(x - radius, row), lastCell = cell(x + radius, row); cell <= lastCell; cell++) {
                for (int slot = cellStarts[cell], end = end(cell, perCell); slot < end; slot++) {
                    if (count == found.length) {
                        return count;
                    }
                    if (squaredDistance(sorted[slot], x, y) <= radius * radius) {
                        found[count++] = sorted[slot];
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
        int best = NONE;
        float bestSquared = Math.nextUp(radius * radius);
        for (int row = row(y - radius), lastRow = row(y + radius); row <= lastRow; row++) {
            for (int cell = cell(x - radius, row), lastCell = cell(x + radius, row); cell <= lastCell; cell++) {
                for (int slot = cellStarts[cell], end = end(cell, perCell); slot < end; slot++) {
                    float squared = squaredDistance(sorted[slot], x, y);
                    if (squared < bestSquared) {
                        best = sorted[slot];
                        bestSquared = squared;
                    }
                }
            }
        }
        return best;
    }

    boolean isSorted() {
        return isSorted && sorter.isDone();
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

    private int end(int cell, int perCell) {
        return cellStarts[cell] + Math.min(perCell, cellStarts[cell + 1] - cellStarts[cell]);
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
