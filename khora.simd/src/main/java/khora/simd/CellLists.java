package khora.simd;

import java.util.Arrays;
import java.util.Objects;

/**
 * The items of each cell as linked lists, which threads build side by side in a single pass.
 *
 * <p>A part owns a range of the items, and has a list head for every cell. It pushes its items from the last to the first, so
 * each of its lists ascends. A search goes through the parts in turn, and so meets a cell's items in ascending order, however
 * many parts there are. A counting sort gives the same order, but needs three passes and scatters its writes over memory that
 * all threads share. The {@code grid_} benchmarks measure both.
 *
 * <p>The lists are built anew each time. To move one item to another list costs as much as to link a hundred, and in a
 * walking crowd one in twenty changes its cell in each step. What does help is that neighbours have consecutive numbers, which
 * keeps the heads in the cache.
 */
final class CellLists {
    private static final int END = UniformGrid.NONE;

    private final int cellCount;

    /** By part and cell, the first item. */
    private int[][] heads = {};

    /** By item, the next one of its part and cell. */
    private int[] next = {};

    private boolean[] linked = {};
    private int size;
    private int parts;

    CellLists(int cellCount) {
        this.cellCount = cellCount;
    }

    /** Prepares for so many items in so many parts. With no parts it is not in use. */
    void split(int items, int capacity, int partCount) {
        size = items;
        parts = partCount;
        if (heads.length < parts) {
            heads = new int[parts][cellCount];
            linked = new boolean[parts];
        }
        if (parts > 0 && next.length < items) {
            next = new int[capacity];
        }
        Arrays.fill(linked, false);
    }

    int parts() {
        return parts;
    }

    void link(int part, int[] cells) {
        if (parts == 0) {
            throw new IllegalStateException(
                    "The grid has not been split since it was resized or sorted. Call split first.");
        }
        int[] first = heads[Objects.checkIndex(part, parts)];
        int[] links = next;
        Arrays.fill(first, END);
        for (int item = boundary(part + 1) - 1, start = boundary(part); item >= start; item--) {
            int cell = cells[item];
            links[item] = first[cell];
            first[cell] = item;
        }
        linked[part] = true;
    }

    /** Records that items have moved. Threads call this side by side, so it stores only if that changes something. */
    void unlink() {
        for (int part = 0; part < parts; part++) {
            if (linked[part]) {
                linked[part] = false;
            }
        }
    }

    private int boundary(int part) {
        return (int) ((long) size * part / parts);
    }

    void requireLinked() {
        for (int part = 0; part < parts; part++) {
            if (!linked[part]) {
                throw new IllegalStateException(
                        "Part " + part + " of the grid is not linked. Call link for every part before a search.");
            }
        }
    }

    /** Returns a cell's first item, or {@link UniformGrid#NONE}. */
    int first(int cell) {
        return firstAbove(END, cell);
    }

    /** Returns the item after one of a cell's, or {@link UniformGrid#NONE}. */
    int next(int item, int cell) {
        return next[item] != END ? next[item] : firstAbove(item, cell);
    }

    /** Returns the first head of a cell that comes after an item, which is that of a later part. */
    private int firstAbove(int item, int cell) {
        for (int part = 0; part < parts; part++) {
            if (heads[part][cell] > item) {
                return heads[part][cell];
            }
        }
        return END;
    }
}
