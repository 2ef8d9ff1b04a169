package khora.tilemap;

import khora.api.render.Anchor;
import khora.api.render.Painter;
import khora.api.render.Sprite;
import org.jspecify.annotations.Nullable;

/** A grid of tiles. In an infinite map its columns and rows may be negative. */
public final class TileLayer extends Layer {
    /** The rectangle of cells that a layer or a chunk has. */
    record Area(int column, int row, int columns, int rows) {}

    /** The size of the map's cells, and the order in which Tiled draws them. */
    record Grid(int cellWidth, int cellHeight, boolean leftwards, boolean upwards) {}

    private final Grid grid;
    private final Area area;
    private final @Nullable Tile[] cells;

    /** How far a tile can stick out of its cell, in pixels. */
    private final int overhang;

    TileLayer(Common common, Grid grid, Area area, @Nullable Tile[] cells) {
        super(common);
        this.grid = grid;
        this.area = area;
        this.cells = cells;
        int most = 0;
        for (Tile tile : cells) {
            most = tile == null ? most : Math.max(most, tile.model.set().overhang(tile.model.still(), grid));
        }
        overhang = most;
    }

    /** Returns a cell's tile, or null if it is empty or outside the layer. */
    public @Nullable Tile tile(int column, int row) {
        long x = (long) column - area.column();
        long y = (long) row - area.row();
        return x >= 0 && x < area.columns() && y >= 0 && y < area.rows() ? cells[(int) (y * area.columns() + x)] : null;
    }

    @Override
    void draw(Painter painter, View view, double seconds) {
        int firstColumn = Math.max(area.column(), (int) Math.floor((view.left - overhang) / grid.cellWidth()));
        int lastColumn = Math.min(
                area.column() + area.columns() - 1, (int) Math.floor((view.right + overhang) / grid.cellWidth()));
        int firstRow = Math.max(area.row(), (int) Math.floor((view.top - overhang) / grid.cellHeight()));
        int lastRow =
                Math.min(area.row() + area.rows() - 1, (int) Math.floor((view.bottom + overhang) / grid.cellHeight()));
        for (int y = firstRow; y <= lastRow; y++) {
            for (int x = firstColumn; x <= lastColumn; x++) {
                int column = grid.leftwards() ? lastColumn - (x - firstColumn) : x;
                int row = grid.upwards() ? lastRow - (y - firstRow) : y;
                Tile tile = tile(column, row);
                if (tile != null) {
                    drawTile(
                            painter,
                            tile,
                            view.originX + (float) column * grid.cellWidth(),
                            view.originY + (row + 1f) * grid.cellHeight(),
                            seconds);
                }
            }
        }
    }

    /** A tile stands on the bottom left corner of its cell, whatever its size. */
    private void drawTile(Painter painter, Tile tile, float left, float bottom, double seconds) {
        Sprite sprite = tile.sprite(seconds);
        Tileset set = tile.model.set();
        float width = set.fillsCells ? grid.cellWidth() : sprite.width();
        float height = set.fillsCells ? grid.cellHeight() : sprite.height();
        float scaleX = set.scaleX(sprite, width, height);
        float scaleY = set.scaleY(sprite, width, height);
        boolean transposed = tile.isTransposed();
        float x = left + set.offsetX * scaleX + (transposed ? height : width) / 2;
        float y = bottom + set.offsetY * scaleY - (transposed ? width : height) / 2;
        if (transposed) {
            // Swapping x and y is a flip of the sprite's y, and then a quarter turn.
            painter.sprite(
                    Anchor.WORLD,
                    sprite,
                    x,
                    y,
                    (float) (Math.PI / 2),
                    tile.isFlippedY() ? -scaleX : scaleX,
                    tile.isFlippedX() ? scaleY : -scaleY,
                    common.tint());
        } else {
            painter.sprite(
                    Anchor.WORLD,
                    sprite,
                    x,
                    y,
                    0,
                    tile.isFlippedX() ? -scaleX : scaleX,
                    tile.isFlippedY() ? -scaleY : scaleY,
                    common.tint());
        }
    }
}
