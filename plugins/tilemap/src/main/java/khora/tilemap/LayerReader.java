package khora.tilemap;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import khora.api.render.Sprite;
import org.jspecify.annotations.Nullable;

/** Reads the layers of one map. */
final class LayerReader {
    /** No cell lies further from the origin, so that its place in pixels is still near enough in a float. */
    private static final int MAX_COORDINATE = 1 << 20;

    final TileLayer.Grid grid;
    final Set<String> ignored = new LinkedHashSet<>();

    private final XmlElement map;
    private final MapAssets assets = new MapAssets();
    private final TileNumbers numbers;
    private final List<Layer> layers = new ArrayList<>();
    private long cellCount;

    LayerReader(XmlElement map) throws MapException {
        this.map = map;
        String orientation = map.text("orientation", "orthogonal");
        if (!orientation.equals("orthogonal")) {
            throw map.bad("is " + orientation + ", and only orthogonal maps are supported");
        }
        String order = map.text("renderorder", "right-down");
        grid = new TileLayer.Grid(
                map.wholeWithin("tilewidth", 1, Sprite.MAX_SIZE),
                map.wholeWithin("tileheight", 1, Sprite.MAX_SIZE),
                order.startsWith("left"),
                order.endsWith("up"));
        numbers = new TileNumbers(map, assets);
    }

    List<Layer> readLayers() throws MapException {
        readGroup(map, Layer.Common.ROOT);
        return layers;
    }

    private void readGroup(XmlElement group, Layer.Common inherited) throws MapException {
        for (XmlElement child : group.children) {
            switch (child.name) {
                case "group" -> readGroup(child, inherited.child(child));
                case "layer" -> layers.add(readTiles(child, inherited.child(child)));
                case "objectgroup" -> layers.add(readObjects(child, inherited.child(child)));
                case "imagelayer" -> readImage(child, inherited.child(child));
                case "tileset", "properties", "editorsettings" -> {}
                default -> ignored.add("the element <" + child.name + ">");
            }
            if (!child.text("mode", "normal").equals("normal")) {
                ignored.add("the blend mode " + child.text("mode", "") + " of the layer " + child.text("name", ""));
            }
        }
    }

    private void readImage(XmlElement layer, Layer.Common common) throws MapException {
        Optional<XmlElement> image = layer.child("image")
                .filter(found -> !found.text("source", "embedded").isEmpty());
        if (image.isPresent()) {
            layers.add(new ImageLayer(
                    common, assets.image(image.get()), layer.whole("repeatx", 0) != 0, layer.whole("repeaty", 0) != 0));
        }
    }

    private TileLayer readTiles(XmlElement layer, Layer.Common common) throws MapException {
        XmlElement data = layer.child("data").orElseThrow(() -> layer.bad("has no <data>"));
        Map<XmlElement, TileLayer.Area> parts = new LinkedHashMap<>();
        for (XmlElement chunk : data.children("chunk")) {
            parts.put(chunk, areaOf(chunk));
        }
        if (parts.isEmpty()
                && (map.whole("infinite", 0) == 0 || !data.content.toString().isBlank())) {
            parts.put(data, areaOf(layer));
        }
        TileLayer.Area whole = boundsOf(parts.values());
        cellCount += Math.max(
                size(whole),
                parts.values().stream().mapToLong(LayerReader::size).sum());
        if (cellCount > TileMap.MAX_CELLS) {
            throw layer.bad("takes the map past its limit of " + TileMap.MAX_CELLS + " cells in all layers");
        }
        @Nullable Tile[] cells = new Tile[(int) size(whole)];
        for (Map.Entry<XmlElement, TileLayer.Area> part : parts.entrySet()) {
            TileLayer.Area area = part.getValue();
            int[] decoded = CellData.decode(data, part.getKey(), (int) size(area));
            int first = (area.row() - whole.row()) * whole.columns() + area.column() - whole.column();
            for (int i = 0; i < decoded.length; i++) {
                cells[first + i / area.columns() * whole.columns() + i % area.columns()] =
                        numbers.find(decoded[i], layer);
            }
        }
        return new TileLayer(common, grid, whole, cells);
    }

    private static TileLayer.Area areaOf(XmlElement element) throws MapException {
        return new TileLayer.Area(
                element.wholeWithin("x", -MAX_COORDINATE, MAX_COORDINATE),
                        element.wholeWithin("y", -MAX_COORDINATE, MAX_COORDINATE),
                element.wholeWithin("width", 1, MAX_COORDINATE), element.wholeWithin("height", 1, MAX_COORDINATE));
    }

    private static long size(TileLayer.Area area) {
        return (long) area.columns() * area.rows();
    }

    private static TileLayer.Area boundsOf(Collection<TileLayer.Area> areas) {
        int column = areas.stream().mapToInt(TileLayer.Area::column).min().orElse(0);
        int row = areas.stream().mapToInt(TileLayer.Area::row).min().orElse(0);
        return new TileLayer.Area(
                column,
                row,
                areas.stream()
                                .mapToInt(area -> area.column() + area.columns())
                                .max()
                                .orElse(0)
                        - column,
                areas.stream().mapToInt(area -> area.row() + area.rows()).max().orElse(0) - row);
    }

    private ObjectLayer readObjects(XmlElement layer, Layer.Common common) throws MapException {
        record Placed(MapObject object, float depth) {}
        boolean byDepth = layer.text("draworder", "topdown").equals("topdown");
        List<Placed> placed = new ArrayList<>();
        for (XmlElement element : layer.children("object")) {
            MapObject object = readObject(element, common);
            placed.add(new Placed(object, byDepth ? element.number("y", 0) : 0));
            if (object.shape() == MapObject.Shape.TEXT) {
                ignored.add("the text objects of the layer " + common.name());
            }
        }
        return new ObjectLayer(
                common,
                placed.stream().map(Placed::object).toList(),
                placed.stream()
                        .sorted(Comparator.comparingDouble(Placed::depth))
                        .map(Placed::object)
                        .filter(object -> object.visible() && object.tile().isPresent())
                        .toList());
    }

    /** A tile's number counts in the file that gives it: the map, or else the template. */
    private MapObject readObject(XmlElement own, Layer.Common common) throws MapException {
        if (!own.has("template")) {
            return ObjectReader.read(own, numbers.find(own.whole("gid", 0), own), common);
        }
        XmlElement template = assets.template(own.fileNamedBy("template"));
        XmlElement object = own.over(template.child("object").orElseThrow(() -> template.bad("has no <object>")));
        TileNumbers source = own.has("gid") ? numbers : new TileNumbers(template, assets);
        return ObjectReader.read(object, source.find(object.whole("gid", 0), object), common);
    }
}
