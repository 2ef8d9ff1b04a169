package khora.api.render;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A view that says what to draw. The renderer draws all published lists, in the order of their flows. A list that is
 * cleared and filled again allocates nothing.
 */
public final class DrawList implements Painter {
    private enum Kind {
        SPRITES,
        RECTANGLE,
        TEXT
    }

    private static final class Item {
        final StringBuilder text = new StringBuilder(64);
        Kind kind = Kind.RECTANGLE;
        Anchor anchor = Anchor.WORLD;

        @Nullable
        SpriteBatch batch;

        float x;
        float y;
        float width;
        float height;
        int scale;
        int colour;
    }

    private final List<Item> items = new ArrayList<>();
    private int size;

    /** Creates an empty list. */
    public DrawList() {}

    /** Removes everything. */
    public void clear() {
        size = 0;
    }

    /** Keeps the batch itself, not a copy. */
    @Override
    public void sprites(Anchor anchor, SpriteBatch batch) {
        add(Kind.SPRITES, anchor, 0, 0, 0).batch = batch;
    }

    @Override
    public void rectangle(Anchor anchor, float x, float y, float width, float height, int colour) {
        Item item = add(Kind.RECTANGLE, anchor, x, y, colour);
        item.width = width;
        item.height = height;
    }

    /** Keeps a copy of the text. */
    @Override
    public void text(Anchor anchor, float x, float y, int scale, int colour, CharSequence text) {
        Item item = add(Kind.TEXT, anchor, x, y, colour);
        item.scale = scale;
        item.text.setLength(0);
        item.text.append(text);
    }

    private Item add(Kind kind, Anchor anchor, float x, float y, int colour) {
        if (size == items.size()) {
            items.add(new Item());
        }
        Item item = items.get(size++);
        item.kind = kind;
        item.anchor = anchor;
        item.batch = null;
        item.x = x;
        item.y = y;
        item.colour = colour;
        return item;
    }

    /** Hands everything to a painter, in order. */
    public void replay(Painter painter) {
        for (int i = 0; i < size; i++) {
            Item item = items.get(i);
            if (item.batch != null) {
                painter.sprites(item.anchor, item.batch);
            } else if (item.kind == Kind.TEXT) {
                painter.text(item.anchor, item.x, item.y, item.scale, item.colour, item.text);
            } else {
                painter.rectangle(item.anchor, item.x, item.y, item.width, item.height, item.colour);
            }
        }
    }
}
