package khora.tilemap;

import java.nio.file.Path;
import java.util.List;
import khora.api.render.Anchor;
import khora.api.render.Painter;
import khora.api.render.Viewport;

/**
 * A map from Tiled. One of its pixels is one unit of the world. Any thread may read it, and one at a time draw it.
 *
 * {@snippet :
 * TileMap map = TileMap.load(MyGame.class, "levels/first.tmx");
 * map.draw(list, viewport.update(camera, screen.width(), screen.height()), seconds);
 * }
 */
public final class TileMap {
    /** The most cells in all layers together. */
    public static final int MAX_CELLS = 1 << 24;

    private final int columns;
    private final int rows;
    private final TileLayer.Grid grid;
    private final int background;
    private final float parallaxOriginX;
    private final float parallaxOriginY;
    private final MapProperties properties;
    private final List<Layer> layers;
    private final List<String> ignored;
    private final Layer.View view = new Layer.View();

    private TileMap(MapFile file) throws MapException {
        XmlElement map = XmlElement.read(file, "map");
        LayerReader reader = new LayerReader(map);
        columns = map.whole("width", 0);
        rows = map.whole("height", 0);
        grid = reader.grid;
        background = map.colour("backgroundcolor", 0);
        parallaxOriginX = map.number("parallaxoriginx", 0);
        parallaxOriginY = map.number("parallaxoriginy", 0);
        properties = MapProperties.of(map);
        layers = List.copyOf(reader.readLayers());
        ignored = List.copyOf(reader.ignored);
    }

    /**
     * Reads a TMX file, and the files that it names, from the jar of a class.
     *
     * @param resource its path from the class's package or, with a leading slash, from the jar's root
     */
    public static TileMap load(Class<?> owner, String resource) throws MapException {
        return new TileMap(MapFile.inJarOf(owner, resource));
    }

    /** Reads a TMX file, and the files that it names, from the disk. */
    public static TileMap load(Path file) throws MapException {
        return new TileMap(MapFile.onDisk(file));
    }

    /** Returns its width in cells. */
    public int columns() {
        return columns;
    }

    /** Returns its height in cells. */
    public int rows() {
        return rows;
    }

    /** Returns a cell's width in pixels. */
    public int cellWidth() {
        return grid.cellWidth();
    }

    /** Returns a cell's height in pixels. */
    public int cellHeight() {
        return grid.cellHeight();
    }

    /** Returns its background colour, for the camera; 0 if it has none. */
    public int background() {
        return background;
    }

    /** Returns its custom properties. */
    public MapProperties properties() {
        return properties;
    }

    /** Returns its layers from the back to the front, with those of its groups in their place. */
    public List<Layer> layers() {
        return layers;
    }

    /** Returns the first layer that has a name and is of a kind, or throws to say which there are. */
    public <L extends Layer> L layer(String name, Class<L> kind) {
        List<L> ofKind =
                layers.stream().filter(kind::isInstance).map(kind::cast).toList();
        return ofKind.stream()
                .filter(layer -> layer.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The map has no " + kind.getSimpleName() + " \"" + name
                        + "\". It has " + ofKind.stream().map(Layer::name).toList() + "."));
    }

    /** Names what the map has and is not drawn as Tiled draws it. */
    public List<String> ignored() {
        return ignored;
    }

    /** Draws what a viewport shows of the layers that are visible in Tiled, with animations at a time. It allocates nothing. */
    public void draw(Painter painter, Viewport viewport, double seconds) {
        for (int i = 0; i < layers.size(); i++) {
            if (layers.get(i).common.visible()) {
                draw(layers.get(i), painter, viewport, seconds);
            }
        }
    }

    /** Draws one layer in the same way, visible or not, so that a game can put its own sprites between two. */
    public void draw(Layer layer, Painter painter, Viewport viewport, double seconds) {
        float left = viewport.unprojectX(Anchor.WORLD, viewport.left());
        float right = viewport.unprojectX(Anchor.WORLD, viewport.right());
        float top = viewport.unprojectY(Anchor.WORLD, viewport.top());
        float bottom = viewport.unprojectY(Anchor.WORLD, viewport.bottom());
        view.originX =
                layer.common.offsetX() + parallax(layer.common.parallaxX(), (left + right) / 2 - parallaxOriginX);
        view.originY =
                layer.common.offsetY() + parallax(layer.common.parallaxY(), (top + bottom) / 2 - parallaxOriginY);
        view.left = left - view.originX;
        view.right = right - view.originX;
        view.top = top - view.originY;
        view.bottom = bottom - view.originY;
        layer.draw(painter, view, seconds);
    }

    /** Returns a layer's shift in 16ths of a pixel. Sums of those are exact, so neighbouring tiles still agree on their edge. */
    private static float parallax(float factor, float distance) {
        return (float) Math.rint((1 - factor) * distance * 16) / 16;
    }
}
