package khora.tilemap;

import java.util.stream.IntStream;
import khora.api.render.Painter;

/** A layer of a map, with what the groups around it pass on to it. Immutable. */
public abstract sealed class Layer permits TileLayer, ObjectLayer, ImageLayer {
    /** What every kind of layer, and a group, has. The opacity is the alpha of the tint. */
    record Common(
            String name,
            boolean visible,
            int tint,
            float offsetX,
            float offsetY,
            float parallaxX,
            float parallaxY,
            MapProperties properties) {
        static final Common ROOT = new Common("", true, Painter.WHITE, 0, 0, 1, 1, MapProperties.NONE);

        /** Reads a layer that lies in this group. */
        Common child(XmlElement layer) throws MapException {
            int opacity = Math.round(Math.clamp(layer.number("opacity", 1), 0, 1) * 0xFF) << 24 | 0xFF_FFFF;
            return new Common(
                    layer.text("name", ""),
                    visible && layer.whole("visible", 1) != 0,
                    multiply(tint, multiply(opacity, layer.colour("tintcolor", Painter.WHITE))),
                    offsetX + layer.number("offsetx", 0),
                    offsetY + layer.number("offsety", 0),
                    parallaxX * layer.number("parallaxx", 1),
                    parallaxY * layer.number("parallaxy", 1),
                    properties.with(MapProperties.of(layer)));
        }

        private static int multiply(int colour, int other) {
            return IntStream.of(0, 8, 16, 24)
                    .map(shift -> Math.round((colour >>> shift & 0xFF) * (other >>> shift & 0xFF) / 255f) << shift)
                    .sum();
        }
    }

    final Common common;

    Layer(Common common) {
        this.common = common;
    }

    /** Returns its name, without those of its groups. */
    public final String name() {
        return common.name();
    }

    /** Returns its custom properties, with those of its groups. */
    public final MapProperties properties() {
        return common.properties();
    }

    /** Draws what lies in a view, whose edges and origin are those of this layer. */
    abstract void draw(Painter painter, View view, double seconds);

    /** The part of a layer that can be seen, in its own pixels, and where its origin lies in the world. */
    static final class View {
        float originX;
        float originY;
        float left;
        float top;
        float right;
        float bottom;
    }
}
