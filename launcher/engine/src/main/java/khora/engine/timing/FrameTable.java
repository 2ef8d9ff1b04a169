package khora.engine.timing;

import java.util.ArrayList;
import java.util.List;
import khora.engine.frame.FrameStats;

/**
 * Flat arrays with a row for each frame, which are written without allocating. A row has the frame's figures, and room for
 * a fixed number of costs. Reading a row while it is being written gives nonsense, but never throws.
 */
final class FrameTable {
    // The places of a row's figures.
    private static final int NUMBER = 0;
    private static final int START_NANOS = 1;
    private static final int WORK_NANOS = 2;
    private static final int TARGET_NANOS = 3;
    private static final int MULTIPLIER_BITS = 4;
    private static final int COLLECTIONS = 5;
    private static final int COLLECTION_MILLIS = 6;
    private static final int REPACKS = 7;
    private static final int SWAPS = 8;
    private static final int FIGURES = 9;

    private final int width;
    private final long[] figures;
    private final int[] costCounts;
    private final String[] names;
    private final String[] bundles;
    private final long[] nanos;

    FrameTable(int rows, int width) {
        this.width = width;
        figures = new long[rows * FIGURES];
        costCounts = new int[rows];
        names = new String[rows * width];
        bundles = new String[rows * width];
        nanos = new long[rows * width];
    }

    /** Returns a copy with room for twice as many costs in a row. */
    FrameTable widened() {
        FrameTable wider = new FrameTable(costCounts.length, 2 * width);
        for (int row = 0; row < costCounts.length; row++) {
            copyRow(row, wider, row);
        }
        return wider;
    }

    void copyRow(int from, FrameTable target, int to) {
        System.arraycopy(figures, from * FIGURES, target.figures, to * FIGURES, FIGURES);
        System.arraycopy(names, from * width, target.names, to * target.width, costCounts[from]);
        System.arraycopy(bundles, from * width, target.bundles, to * target.width, costCounts[from]);
        System.arraycopy(nanos, from * width, target.nanos, to * target.width, costCounts[from]);
        target.costCounts[to] = costCounts[from];
    }

    /** Gives a row to a frame, with no costs yet. */
    void begin(int row, FrameStats frame) {
        int at = row * FIGURES;
        figures[at + NUMBER] = frame.number;
        figures[at + START_NANOS] = frame.startNanos;
        figures[at + WORK_NANOS] = frame.workNanos;
        figures[at + TARGET_NANOS] = frame.targetNanos;
        figures[at + MULTIPLIER_BITS] = Double.doubleToRawLongBits(frame.multiplier);
        costCounts[row] = 0;
    }

    void setMarks(int row, long collections, long collectionMillis, long repacks, long swaps) {
        int at = row * FIGURES;
        figures[at + COLLECTIONS] = collections;
        figures[at + COLLECTION_MILLIS] = collectionMillis;
        figures[at + REPACKS] = repacks;
        figures[at + SWAPS] = swaps;
    }

    boolean isFull(int row) {
        return costCounts[row] == width;
    }

    void addCost(int row, String name, String bundle, long time) {
        int at = row * width + costCounts[row]++;
        names[at] = name;
        bundles[at] = bundle;
        nanos[at] = time;
    }

    long workNanos(int row) {
        return figures[row * FIGURES + WORK_NANOS];
    }

    FrameFigures figures(int row) {
        int at = row * FIGURES;
        return new FrameFigures(
                figures[at + NUMBER],
                figures[at + START_NANOS],
                figures[at + WORK_NANOS],
                figures[at + TARGET_NANOS],
                Double.longBitsToDouble(figures[at + MULTIPLIER_BITS]),
                figures[at + COLLECTIONS],
                figures[at + COLLECTION_MILLIS],
                figures[at + REPACKS],
                figures[at + SWAPS]);
    }

    FrameCosts costs(int row) {
        List<FrameCosts.Cost> costs = new ArrayList<>();
        for (int at = row * width, end = at + costCounts[row]; at < end; at++) {
            costs.add(new FrameCosts.Cost(names[at], bundles[at], nanos[at]));
        }
        return new FrameCosts(figures(row), costs);
    }
}
