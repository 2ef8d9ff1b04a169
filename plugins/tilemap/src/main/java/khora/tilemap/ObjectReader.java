package khora.tilemap;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an object whose template, if it has one, has been merged into it. */
final class ObjectReader {
    private ObjectReader() {}

    static MapObject read(XmlElement object, @Nullable Tile tile, Layer.Common layer) throws MapException {
        float x = object.number("x", 0) + layer.offsetX();
        float y = object.number("y", 0) + layer.offsetY();
        float width = object.number("width", 0);
        float height = object.number("height", 0);
        float degrees = object.number("rotation", 0);
        if (tile != null) {
            width = width == 0 ? tile.model.still().width() : width;
            height = height == 0 ? tile.model.still().height() : height;
            // A game may simulate with these, so they must be the same on every machine.
            double cos = StrictMath.cos(Math.toRadians(degrees));
            double sin = StrictMath.sin(Math.toRadians(degrees));
            float backX = tile.model.set().alignX * width;
            float backY = tile.model.set().alignY * height;
            x -= (float) (backX * cos - backY * sin);
            y -= (float) (backX * sin + backY * cos);
        }
        return new MapObject(
                object.whole("id", 0),
                object.text("name", ""),
                object.type(tile == null ? "" : tile.type()),
                tile == null ? shape(object) : MapObject.Shape.TILE,
                x,
                y,
                width,
                height,
                degrees,
                object.whole("visible", 1) != 0,
                points(object),
                object.child("text").map(text -> text.content.toString()).orElse(""),
                Optional.ofNullable(tile),
                (tile == null ? MapProperties.NONE : tile.properties()).with(MapProperties.of(object)));
    }

    private static MapObject.Shape shape(XmlElement object) {
        return Stream.of(MapObject.Shape.values())
                .filter(shape ->
                        object.child(shape.name().toLowerCase(Locale.ROOT)).isPresent())
                .findFirst()
                .orElse(MapObject.Shape.RECTANGLE);
    }

    private static List<MapObject.Point> points(XmlElement object) throws MapException {
        XmlElement outline =
                object.child("polygon").or(() -> object.child("polyline")).orElse(null);
        List<MapObject.Point> points = new ArrayList<>();
        for (String pair :
                outline == null ? new String[0] : outline.required("points").split("\\s+", -1)) {
            String[] parts = pair.split(",", 2);
            if (outline != null && !pair.isEmpty()) {
                points.add(new MapObject.Point(
                        outline.parseNumber("point", parts[0]),
                        outline.parseNumber("point", parts.length > 1 ? parts[1] : "")));
            }
        }
        return List.copyOf(points);
    }
}
