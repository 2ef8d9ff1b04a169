package khora.tilemap;

import java.util.List;
import khora.api.render.Anchor;
import khora.api.render.Painter;
import khora.api.render.Sprite;

/** Objects that lie anywhere. Those that are tiles are drawn; the others only tell the game something. */
public final class ObjectLayer extends Layer {
    private final List<MapObject> objects;
    private final List<MapObject> drawn;

    /** Takes the objects in the order of the file, and those that have a tile in the order of drawing. */
    ObjectLayer(Common common, List<MapObject> objects, List<MapObject> drawn) {
        super(common);
        this.objects = List.copyOf(objects);
        this.drawn = List.copyOf(drawn);
    }

    /** Returns the objects, in the order of the file. Their places include the layer's offset. */
    public List<MapObject> objects() {
        return objects;
    }

    @Override
    void draw(Painter painter, View view, double seconds) {
        for (int i = 0; i < drawn.size(); i++) {
            MapObject object = drawn.get(i);
            Tile tile = object.tile().orElseThrow();
            float left = object.x() - common.offsetX();
            float top = object.y() - common.offsetY();
            Sprite sprite = tile.sprite(seconds);
            Tileset set = tile.model.set();
            float scaleX = set.scaleX(sprite, object.width(), object.height());
            float scaleY = set.scaleY(sprite, object.width(), object.height());
            float alongX = object.width() / 2 + set.offsetX * scaleX;
            float alongY = object.height() / 2 + set.offsetY * scaleY;
            double angle = Math.toRadians(object.degrees());
            float x = (float) (left + alongX * Math.cos(angle) - alongY * Math.sin(angle));
            float y = (float) (top + alongX * Math.sin(angle) + alongY * Math.cos(angle));
            float reach = (Math.abs(object.width()) + Math.abs(object.height())) / 2;
            if (x + reach > view.left && x - reach < view.right && y + reach > view.top && y - reach < view.bottom) {
                painter.sprite(
                        Anchor.WORLD,
                        sprite,
                        view.originX + x,
                        view.originY + y,
                        (float) angle,
                        tile.isFlippedX() ? -scaleX : scaleX,
                        tile.isFlippedY() ? -scaleY : scaleY,
                        common.tint());
            }
        }
    }
}
