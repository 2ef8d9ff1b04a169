package khora.tilemap;

import java.util.List;
import java.util.Optional;

/**
 * An object of a map, or a collision shape of a tile. It has what its template and its tile give it, unless it overrides that.
 *
 * <p>It may gain components, so use its methods, and neither its constructor nor a record pattern.
 *
 * @param type its class, or the empty text
 * @param x in pixels: of the top left corner before any rotation, which for a tile is not the corner that Tiled shows
 * @param degrees how far it is turned clockwise about that corner
 * @param points of a polygon or a polyline, from that corner
 * @param text of a text object, which the game draws itself
 */
public record MapObject(
        int id,
        String name,
        String type,
        Shape shape,
        float x,
        float y,
        float width,
        float height,
        float degrees,
        boolean visible,
        List<Point> points,
        String text,
        Optional<Tile> tile,
        MapProperties properties) {
    /** What an object is. More may be added. */
    public enum Shape {
        RECTANGLE,
        ELLIPSE,
        CAPSULE,
        POINT,
        POLYGON,
        POLYLINE,
        TEXT,
        TILE
    }

    /** A corner of a polygon or a polyline. */
    public record Point(float x, float y) {}
}
