package khora.examples.swarm;

import java.util.Arrays;

/**
 * The enemies on the screen, at the positions where they are drawn, cut into tiles. It also keeps each enemy's offset,
 * from its true position to its drawn one, from frame to frame.
 *
 * <p>Each frame calls {@link #begin}, {@link #add} and {@link #cutIntoTiles}. The screen is a grid of square cells, in
 * bands of {@link #BAND_ROWS} rows. A counting sort puts the enemies in order by band, then column, then row, and a
 * position in that order is a <em>slot</em>. A tile is a run of slots within one band. It has a bounded number of
 * enemies, so tiles grow narrower as the crowd closes in, and none takes long.
 */
final class VisibleCrowd {
    /** The width of a cell in pixels, which is also the distance within which enemies push each other. */
    static final float CELL = 8;

    static final int BAND_ROWS = 8;
    static final int MAX_TILE_COLUMNS = 32;
    static final int MAX_TILE_ENEMIES = 512;

    /** The drawn position and the entity index of each visible enemy, in the order in which they were added. */
    float[] xs = {};

    float[] ys = {};
    int[] entities = {};

    /**
     * The x and the y of each offset, by entity index. A new enemy inherits the offset of a dead one, which nobody
     * sees, since it appears off the screen.
     */
    float[] offsets = {};

    /** The enemy in each slot. */
    int[] sorted = {};

    private int[] cells = {};

    /** The first slot of each cell. The sort needs two more entries than there are cells. */
    private int[] cellStarts = {};

    /** The first slot of each tile, and the one after its last. */
    private int[] tileStarts = {};

    private int[] tileEnds = {};

    private int size;
    private int tiles;
    private int columns;
    private int bands;
    private float reachX;
    private float reachY;
    private float centreX;
    private float centreY;

    /** Sets the greatest number of enemies, and how far from the centre they are visible. It allocates if they grow. */
    void makeRoom(int enemies, float halfWidth, float halfHeight) {
        if (enemies >= xs.length) {
            xs = new float[enemies + enemies / 8 + 1];
            ys = new float[xs.length];
            entities = new int[xs.length];
            cells = new int[xs.length];
            sorted = new int[xs.length];
            offsets = Arrays.copyOf(offsets, Math.max(offsets.length, 2 * xs.length));
        }
        reachX = halfWidth;
        reachY = halfHeight;
        columns = (int) (2 * reachX / CELL) + 1;
        bands = (int) (2 * reachY / (CELL * BAND_ROWS)) + 1;
        if (cellStarts.length < cellCount() + 2) {
            cellStarts = new int[cellCount() + 2];
        }
        int mostTiles = xs.length / MAX_TILE_ENEMIES + bands * (columns / MAX_TILE_COLUMNS + 1);
        if (tileStarts.length < mostTiles) {
            tileStarts = new int[mostTiles];
            tileEnds = new int[mostTiles];
        }
    }

    /** Empties the crowd, and sets the middle of the screen. */
    void begin(float x, float y) {
        centreX = x;
        centreY = y;
        size = 0;
        tiles = 0;
    }

    void forgetOffsets() {
        Arrays.fill(offsets, 0);
    }

    boolean isVisible(float x, float y) {
        return Math.abs(x - centreX) < reachX && Math.abs(y - centreY) < reachY;
    }

    /** Adds the visible ones among some rows. Their {@link #entities} are the rows, until the caller replaces them. */
    void add(float[] x, float[] y, int start, int end) {
        int count = size;
        for (int row = start; row < end; row++) {
            // The two tests are one branch, which the processor predicts far better.
            if (Math.max(Math.abs(x[row] - centreX) - reachX, Math.abs(y[row] - centreY) - reachY) < 0) {
                xs[count] = x[row];
                ys[count] = y[row];
                entities[count++] = row;
            }
        }
        size = count;
    }

    /**
     * Moves the enemies to their drawn positions, and makes tiles of every other band. Offsets last, so relaxing half of
     * the screen in each frame is enough.
     */
    void cutIntoTiles(long frame) {
        applyOffsets();
        sort();
        // The halves take turns evenly but with no period, which could fall into step with the scheduler's turns.
        for (int band = Long.bitCount(frame) % 2; band < bands; band += 2) {
            int row = band * BAND_ROWS;
            for (int slot = cellStarts[cell(0, row)]; slot < cellStarts[cell(columns, row)]; ) {
                tileStarts[tiles] = slot;
                int endColumn = Math.min(columns, columnOf(slot) + MAX_TILE_COLUMNS);
                slot = Math.min(slot + MAX_TILE_ENEMIES, cellStarts[cell(endColumn, row)]);
                tileEnds[tiles++] = slot;
            }
        }
    }

    private void applyOffsets() {
        for (int enemy = 0; enemy < size; enemy++) {
            int entity = entities[enemy];
            if (2 * entity >= offsets.length) {
                offsets = Arrays.copyOf(offsets, 2 * (entity + entity / 8 + 1));
            }
            xs[enemy] += offsets[2 * entity];
            ys[enemy] += offsets[2 * entity + 1];
        }
    }

    private void sort() {
        int[] starts = cellStarts;
        int lastRow = rows() - 1;
        float left = left();
        float top = top();
        Arrays.fill(starts, 0, cellCount() + 2, 0);
        for (int enemy = 0; enemy < size; enemy++) {
            int column = Math.max(0, Math.min(columns - 1, (int) ((xs[enemy] - left) / CELL)));
            int row = Math.max(0, Math.min(lastRow, (int) ((ys[enemy] - top) / CELL)));
            cells[enemy] = cell(column, row);
            starts[cells[enemy] + 2]++;
        }
        for (int cell = 2, end = cellCount() + 2, total = 0; cell < end; cell++) {
            total += starts[cell];
            starts[cell] = total;
        }
        // The entry after a cell's own serves as its write cursor, and so ends up at the start of the next cell.
        for (int enemy = 0; enemy < size; enemy++) {
            sorted[starts[cells[enemy] + 1]++] = enemy;
        }
    }

    int size() {
        return size;
    }

    int tiles() {
        return tiles;
    }

    int tileStart(int tile) {
        return tileStarts[tile];
    }

    int tileEnd(int tile) {
        return tileEnds[tile];
    }

    /** Returns the square of the distance from the middle of a tile to the middle of the screen. */
    double squaredDistance(int tile) {
        int first = tileStarts[tile];
        float x = (columnOf(first) + columnOf(tileEnds[tile] - 1) + 1) * CELL / 2 - reachX;
        float y = (bandOf(first) + 0.5f) * BAND_ROWS * CELL - reachY;
        return x * x + y * y;
    }

    int columnOf(int slot) {
        return cells[sorted[slot]] / BAND_ROWS % columns;
    }

    int bandOf(int slot) {
        return cells[sorted[slot]] / BAND_ROWS / columns;
    }

    int cell(int column, int row) {
        return (row / BAND_ROWS * columns + column) * BAND_ROWS + row % BAND_ROWS;
    }

    /** Returns a cell's first slot. That of the next cell is its end. */
    int cellStart(int cell) {
        return cellStarts[cell];
    }

    int columns() {
        return columns;
    }

    int rows() {
        return bands * BAND_ROWS;
    }

    float left() {
        return centreX - reachX;
    }

    float top() {
        return centreY - reachY;
    }

    private int cellCount() {
        return columns * rows();
    }
}
