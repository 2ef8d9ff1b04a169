package khora.examples.swarm;

import static khora.examples.swarm.VisibleCrowd.BAND_ROWS;
import static khora.examples.swarm.VisibleCrowd.CELL;
import static khora.examples.swarm.VisibleCrowd.MAX_TILE_COLUMNS;
import static khora.examples.swarm.VisibleCrowd.MAX_TILE_ENEMIES;

import khora.simd.Separation;
import khora.simd.UniformGrid;

/**
 * Pushes apart the enemies of one tile of a {@link VisibleCrowd}.
 *
 * <p>A pass moves each enemy a short step away from its neighbours, and lets its offset shrink a little. It starts from
 * the offsets of the last frame, so over a few frames they settle where the two balance. The enemies around the tile
 * push too, but stay where they are. The balance is therefore the same on both sides of a tile's edge, whichever tile
 * was relaxed last, and no seam shows.
 */
final class TileRelaxer {
    /** The farthest that one pass pushes an enemy, in pixels. A longer step overshoots, and the crowd trembles. */
    private static final float STEP = 0.5f;

    /** How far an offset can grow for each pass that a tile gets, in pixels. */
    private static final float REACH_PER_PASS = 2.5f;

    /** How many of a cell's enemies push their neighbours, which bounds the cost in a dense crowd. */
    private static final int PER_CELL = 8;

    /** The widest tile, with a border of one cell. */
    private static final int COLUMNS = MAX_TILE_COLUMNS + 2;

    private static final int ROWS = BAND_ROWS + 2;
    private static final int CAPACITY = MAX_TILE_ENEMIES + COLUMNS * ROWS * PER_CELL;

    private final VisibleCrowd crowd;
    private final UniformGrid grid = new UniformGrid(0, 0, CELL, COLUMNS, ROWS);

    /** Positions from the corner of the border: first the neighbours', and then those of the tile's own enemies. */
    private final float[] xs = new float[CAPACITY];

    private final float[] ys = new float[CAPACITY];
    private final float[] trueXs = new float[CAPACITY];
    private final float[] trueYs = new float[CAPACITY];
    private final float[] pushX = new float[CAPACITY];
    private final float[] pushY = new float[CAPACITY];
    private float cornerX;
    private float cornerY;

    /** The fraction of a pass that earlier tiles have left over. */
    private double owedPasses;

    TileRelaxer(VisibleCrowd crowd) {
        this.crowd = crowd;
        grid.resize(CAPACITY);
    }

    /** Relaxes a tile. If the number of passes is not whole, tiles take turns at making one more. */
    void relax(int tile, double passes, Separation separation) {
        int first = crowd.tileStart(tile);
        int end = crowd.tileEnd(tile);
        int neighbours = loadNeighbours(first, end);
        int count = neighbours + end - first;
        load(first, end, neighbours);
        float kept = 1 - STEP / (REACH_PER_PASS * (float) passes);
        for (owedPasses += passes; owedPasses >= 1; owedPasses--) {
            grid.resize(count);
            grid.put(0, xs, ys, 0, count);
            grid.sort();
            separation.push(grid, CELL, PER_CELL, pushX, pushY, 0, count);
            move(neighbours, count, kept);
        }
        store(first, end, neighbours);
    }

    /** Copies the enemies of other tiles that push this one's, and returns their number. */
    private int loadNeighbours(int first, int end) {
        int firstColumn = crowd.columnOf(first) - 1;
        int lastColumn = Math.min(crowd.columns() - 1, crowd.columnOf(end - 1) + 1);
        int firstRow = crowd.bandOf(first) * BAND_ROWS - 1;
        cornerX = crowd.left() + firstColumn * CELL;
        cornerY = crowd.top() + firstRow * CELL;
        int count = 0;
        for (int row = Math.max(0, firstRow); row < Math.min(crowd.rows(), firstRow + ROWS); row++) {
            boolean isBorder = row == firstRow || row == firstRow + ROWS - 1;
            for (int column = Math.max(0, firstColumn); column <= lastColumn; column++) {
                // A tile may share its first and last columns with others, but those between are all its own.
                if (!isBorder && column == firstColumn + 2) {
                    column = Math.max(column, lastColumn - 1);
                }
                int cell = crowd.cell(column, row);
                int stop = Math.min(crowd.cellStart(cell) + PER_CELL, crowd.cellStart(cell + 1));
                for (int slot = crowd.cellStart(cell); slot < stop; slot++) {
                    if (slot < first || slot >= end) {
                        xs[count] = crowd.xs[crowd.sorted[slot]] - cornerX;
                        ys[count++] = crowd.ys[crowd.sorted[slot]] - cornerY;
                    }
                }
            }
        }
        return count;
    }

    private void load(int first, int end, int position) {
        for (int slot = first, i = position; slot < end; slot++, i++) {
            int enemy = crowd.sorted[slot];
            xs[i] = crowd.xs[enemy] - cornerX;
            ys[i] = crowd.ys[enemy] - cornerY;
            trueXs[i] = xs[i] - crowd.offsets[2 * crowd.entities[enemy]];
            trueYs[i] = ys[i] - crowd.offsets[2 * crowd.entities[enemy] + 1];
        }
    }

    private void move(int start, int end, float kept) {
        for (int i = start; i < end; i++) {
            float scale = STEP / Math.max(1, (float) Math.sqrt(pushX[i] * pushX[i] + pushY[i] * pushY[i]));
            xs[i] = trueXs[i] + (xs[i] - trueXs[i]) * kept + pushX[i] * scale;
            ys[i] = trueYs[i] + (ys[i] - trueYs[i]) * kept + pushY[i] * scale;
        }
    }

    private void store(int first, int end, int position) {
        for (int slot = first, i = position; slot < end; slot++, i++) {
            int enemy = crowd.sorted[slot];
            crowd.xs[enemy] = cornerX + xs[i];
            crowd.ys[enemy] = cornerY + ys[i];
            crowd.offsets[2 * crowd.entities[enemy]] = xs[i] - trueXs[i];
            crowd.offsets[2 * crowd.entities[enemy] + 1] = ys[i] - trueYs[i];
        }
    }
}
