package khora.tilemap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import khora.api.render.Animation;
import khora.api.render.Sprite;

/** A sheet of tiles, or a collection of images. A tile is made when the map first uses it. */
final class Tileset {
    final int offsetX;
    final int offsetY;

    /** Whether its tiles are scaled to the map's cells. */
    final boolean fillsCells;

    /** Which point of a tile object Tiled places, as shares of its size. */
    final float alignX;

    final float alignY;

    private final XmlElement element;
    private final MapAssets assets;
    private final boolean keepsProportions;
    private final Map<Integer, XmlElement> described = new HashMap<>();
    private final Map<Integer, Sprite> sprites = new HashMap<>();
    private final Map<Integer, Tile.Model> models = new HashMap<>();

    Tileset(XmlElement element, MapAssets assets) throws MapException {
        this.element = element;
        this.assets = assets;
        Optional<XmlElement> offset = element.child("tileoffset");
        offsetX = offset.isPresent() ? offset.get().wholeWithin("x", -Sprite.MAX_SIZE, Sprite.MAX_SIZE) : 0;
        offsetY = offset.isPresent() ? offset.get().wholeWithin("y", -Sprite.MAX_SIZE, Sprite.MAX_SIZE) : 0;
        fillsCells = element.text("tilerendersize", "").equals("grid");
        keepsProportions = element.text("fillmode", "").equals("preserve-aspect-fit");
        String alignment = element.text("objectalignment", "unspecified").replace("unspecified", "bottomleft");
        alignX = alignment.endsWith("left") ? 0 : alignment.endsWith("right") ? 1 : 0.5f;
        alignY = alignment.startsWith("top") ? 0 : alignment.startsWith("bottom") ? 1 : 0.5f;
        for (XmlElement tile : element.children("tile")) {
            described.put(tile.whole("id", 0), tile);
        }
    }

    /** Returns how much a sprite is stretched to fill a box. */
    float scaleX(Sprite sprite, float width, float height) {
        return keepsProportions ? Math.min(width / sprite.width(), height / sprite.height()) : width / sprite.width();
    }

    float scaleY(Sprite sprite, float width, float height) {
        return keepsProportions ? scaleX(sprite, width, height) : height / sprite.height();
    }

    /** Returns how far one of its sprites may stick out of a cell, however it is turned. */
    int overhang(Sprite sprite, TileLayer.Grid grid) {
        int side =
                fillsCells ? Math.max(grid.cellWidth(), grid.cellHeight()) : Math.max(sprite.width(), sprite.height());
        return Math.max(0, side - Math.min(grid.cellWidth(), grid.cellHeight()))
                + Math.max(Math.abs(offsetX), Math.abs(offsetY));
    }

    Tile.Model model(int id) throws MapException {
        Tile.Model model = models.get(id);
        if (model == null) {
            XmlElement tile = described.get(id);
            Sprite still = sprite(id);
            model = tile == null
                    ? new Tile.Model(
                            this, id, "", MapProperties.NONE, List.of(), still, Animation.of(List.of(still), 1))
                    : new Tile.Model(
                            this,
                            id,
                            tile.type(""),
                            MapProperties.of(tile),
                            shapes(tile),
                            still,
                            animation(tile, still));
            models.put(id, model);
        }
        return model;
    }

    private static List<MapObject> shapes(XmlElement tile) throws MapException {
        List<MapObject> shapes = new ArrayList<>();
        for (XmlElement group : tile.children("objectgroup")) {
            for (XmlElement shape : group.children("object")) {
                shapes.add(ObjectReader.read(shape, null, Layer.Common.ROOT));
            }
        }
        return List.copyOf(shapes);
    }

    private Animation animation(XmlElement tile, Sprite still) throws MapException {
        List<XmlElement> frames =
                tile.child("animation").map(list -> list.children("frame")).orElse(List.of());
        List<Sprite> pictures = new ArrayList<>();
        double[] seconds = new double[frames.size()];
        for (XmlElement frame : frames) {
            seconds[pictures.size()] = Math.max(1, frame.whole("duration", 0)) / 1e3;
            pictures.add(sprite(frame.whole("tileid", 0)));
        }
        return frames.isEmpty() ? Animation.of(List.of(still), 1) : Animation.of(pictures, seconds);
    }

    private Sprite sprite(int id) throws MapException {
        Sprite sprite = sprites.get(id);
        if (sprite == null) {
            Optional<XmlElement> sheet = element.child("image");
            sprite = sheet.isPresent() ? cut(assets.image(sheet.get()), id) : ownImage(id);
            assets.count(sprite, element);
            sprites.put(id, sprite);
        }
        return sprite;
    }

    private Sprite cut(Sprite sheet, int id) throws MapException {
        int width = element.wholeWithin("tilewidth", 1, Sprite.MAX_SIZE);
        int height = element.wholeWithin("tileheight", 1, Sprite.MAX_SIZE);
        int margin = element.wholeWithin("margin", 0, Sprite.MAX_SIZE);
        int spacing = element.wholeWithin("spacing", 0, Sprite.MAX_SIZE);
        int columns = Math.max(0, sheet.width() - margin + spacing) / (width + spacing);
        int rows = Math.max(0, sheet.height() - margin + spacing) / (height + spacing);
        if (id < 0 || id >= columns * rows) {
            throw element.bad("has no tile " + id + ", which the map uses. Its image has " + columns * rows);
        }
        return sheet.region(
                margin + id % columns * (width + spacing), margin + id / columns * (height + spacing), width, height);
    }

    private Sprite ownImage(int id) throws MapException {
        XmlElement tile = described.get(id);
        XmlElement source = tile == null ? null : tile.child("image").orElse(null);
        if (tile == null || source == null) {
            throw element.bad("has no tile " + id + ", which the map uses");
        }
        Sprite image = assets.image(source);
        if (!tile.has("width")) {
            return image;
        }
        int left = tile.wholeWithin("x", 0, image.width() - 1);
        int top = tile.wholeWithin("y", 0, image.height() - 1);
        return image.region(
                left,
                top,
                tile.wholeWithin("width", 1, image.width() - left),
                tile.wholeWithin("height", 1, image.height() - top));
    }
}
