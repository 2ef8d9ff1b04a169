package khora.tilemap;

import java.util.List;
import khora.api.render.Animation;
import khora.api.render.Sprite;

/** A tile of a tile set, as a cell or an object has it: perhaps flipped. Immutable. */
public final class Tile {
    // Tiled keeps the flips in the top bits of a tile's number.
    static final int FLIPPED_X = 1 << 31;
    static final int FLIPPED_Y = 1 << 30;
    static final int TRANSPOSED = 1 << 29;
    static final int FLAGS = 0xF << 28;

    /** What all flips of a tile share. */
    record Model(
            Tileset set,
            int id,
            String type,
            MapProperties properties,
            List<MapObject> shapes,
            Sprite still,
            Animation animation) {}

    final Model model;
    final int flips;

    Tile(Model model, int flips) {
        this.model = model;
        this.flips = flips;
    }

    /** Returns its number in its tile set. */
    public int id() {
        return model.id();
    }

    /** Returns its class, or the empty text. */
    public String type() {
        return model.type();
    }

    /** Returns its custom properties. */
    public MapProperties properties() {
        return model.properties();
    }

    /** Returns what Tiled's collision editor has drawn on it, unflipped and from its top left corner. */
    public List<MapObject> shapes() {
        return model.shapes();
    }

    /** Returns its picture at a time, unflipped. */
    public Sprite sprite(double seconds) {
        return model.animation().at(seconds);
    }

    /** Says whether left and right are swapped. */
    public boolean isFlippedX() {
        return (flips & FLIPPED_X) != 0;
    }

    /** Says whether top and bottom are swapped. */
    public boolean isFlippedY() {
        return (flips & FLIPPED_Y) != 0;
    }

    /** Says whether x and y are swapped, which comes before the other two. Tiled turns a tile by combining them. */
    public boolean isTransposed() {
        return (flips & TRANSPOSED) != 0;
    }
}
