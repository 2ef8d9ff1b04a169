package khora.api.render;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A view that says what to draw. The renderer draws all published lists: the lowest layer first and, within a layer, in
 * the order of the flows and of the calls. A list that is cleared and filled again allocates nothing. One thread at a time.
 *
 * <p>A null argument is refused, and adds nothing. What has a place or a size that is not a number is not drawn.
 */
public final class DrawList implements Painter {
    private enum Kind {
        SPRITES,
        SPRITE,
        RECTANGLE,
        CIRCLE,
        LINE,
        TEXT,
        STYLED_TEXT
    }

    /** How calls are drawn. Without an anchor nothing is clipped. */
    private static final class State {
        @Nullable
        Anchor clipAnchor;

        float clipX;
        float clipY;
        float clipWidth;
        float clipHeight;
        Blend blend = Blend.NORMAL;
        Filter filter = Filter.NEAREST;

        void copy(State other) {
            clipAnchor = other.clipAnchor;
            clipX = other.clipX;
            clipY = other.clipY;
            clipWidth = other.clipWidth;
            clipHeight = other.clipHeight;
            blend = other.blend;
            filter = other.filter;
        }

        void applyTo(Painter painter) {
            if (clipAnchor == null) {
                painter.unclip();
            } else {
                painter.clip(clipAnchor, clipX, clipY, clipWidth, clipHeight);
            }
            painter.blend(blend);
            painter.filter(filter);
        }
    }

    /** The arguments of one call. */
    private static final class Item {
        final StringBuilder text = new StringBuilder(64);
        final State state = new State();
        Kind kind = Kind.RECTANGLE;
        Anchor anchor = Anchor.WORLD;

        @Nullable
        SpriteBatch batch;

        @Nullable
        Sprite sprite;

        @Nullable
        TextStyle style;

        int layer;
        int colour;
        float x;
        float y;
        float a;
        float b;
        float c;

        Item with(float first, float second, float third) {
            a = first;
            b = second;
            c = third;
            return this;
        }
    }

    private final List<Item> items = new ArrayList<>();
    private final State state = new State();
    private int size;
    private int layer;

    /** Creates an empty list. */
    public DrawList() {}

    /** Removes everything, and goes back to layer 0 and to drawing unclipped, normal and sharp. */
    public DrawList clear() {
        size = layer = 0;
        unclip();
        blend(Blend.NORMAL);
        filter(Filter.NEAREST);
        return this;
    }

    /** Sets the layer of what is added from now on. A higher one covers a lower one, in any list. */
    public DrawList layer(int number) {
        layer = number;
        return this;
    }

    /** Keeps the batch itself, not a copy. */
    @Override
    public void sprites(Anchor anchor, SpriteBatch batch) {
        requireNonNull(batch, "The batch to draw is null.");
        add(Kind.SPRITES, anchor, 0, 0, 0).batch = batch;
    }

    @Override
    public void sprite(
            Anchor anchor, Sprite sprite, float x, float y, float angle, float scaleX, float scaleY, int tint) {
        requireNonNull(sprite, "The sprite to draw is null.");
        add(Kind.SPRITE, anchor, x, y, tint).with(angle, scaleX, scaleY).sprite = sprite;
    }

    @Override
    public void rectangle(Anchor anchor, float x, float y, float width, float height, int colour) {
        add(Kind.RECTANGLE, anchor, x, y, colour).with(width, height, 0);
    }

    @Override
    public void circle(Anchor anchor, float x, float y, float radius, int colour) {
        add(Kind.CIRCLE, anchor, x, y, colour).with(radius, 0, 0);
    }

    @Override
    public void line(Anchor anchor, float fromX, float fromY, float toX, float toY, float thickness, int colour) {
        add(Kind.LINE, anchor, fromX, fromY, colour).with(toX, toY, thickness);
    }

    /** Keeps a copy of the text. */
    @Override
    public void text(Anchor anchor, float x, float y, float scale, int colour, CharSequence text) {

        StringBuilder copy = add(Kind.TEXT, anchor, x, y, colour).with(scale, 0, 0).text;
        copy.setLength(0);
        copy.append(text);
    }

    /** Keeps a copy of the text. */
    @Override
    public void text(Anchor anchor, float x, float y, TextStyle style, int colour, CharSequence text) {
        requireNonNull(style, "The text's style is null.");
        TextStyle.checked(text);
        Item item = add(Kind.STYLED_TEXT, anchor, x, y, colour);
        item.style = style;
        item.text.setLength(0);
        item.text.append(text);
    }

    @Override
    public void clip(Anchor anchor, float x, float y, float width, float height) {
        state.clipAnchor = requireNonNull(anchor, "The anchor to clip from is null.");
        state.clipX = x;
        state.clipY = y;
        state.clipWidth = width;
        state.clipHeight = height;
    }

    @Override
    public void unclip() {
        state.clipAnchor = null;
    }

    @Override
    public void blend(Blend blend) {
        state.blend = requireNonNull(blend, "The blend is null.");
    }

    @Override
    public void filter(Filter filter) {
        state.filter = requireNonNull(filter, "The filter is null.");
    }

    private Item add(Kind kind, Anchor anchor, float x, float y, int colour) {
        requireNonNull(anchor, "The anchor is null. Use Anchor.WORLD, or a place on the screen.");
        if (size == items.size()) {
            items.add(new Item());
        }
        Item item = items.get(size++);
        item.kind = kind;
        item.anchor = anchor;
        item.batch = null;
        item.sprite = null;
        item.style = null;
        item.state.copy(state);
        item.layer = layer;
        item.x = x;
        item.y = y;
        item.colour = colour;
        return item;
    }

    /** Returns the number of calls recorded. */
    public int size() {
        return size;
    }

    /** Returns the layer of a call. */
    public int layerOf(int call) {
        return items.get(Objects.checkIndex(call, size)).layer;
    }

    /** Repeats a call on a painter, after giving it the clipping, the blend and the filter that the call was made with. */
    public void replay(int call, Painter painter) {
        Item it = items.get(Objects.checkIndex(call, size));
        it.state.applyTo(painter);
        switch (it.kind) {
            case SPRITES -> painter.sprites(it.anchor, requireNonNull(it.batch));
            case SPRITE ->
                painter.sprite(it.anchor, requireNonNull(it.sprite), it.x, it.y, it.a, it.b, it.c, it.colour);
            case RECTANGLE -> painter.rectangle(it.anchor, it.x, it.y, it.a, it.b, it.colour);
            case CIRCLE -> painter.circle(it.anchor, it.x, it.y, it.a, it.colour);
            case LINE -> painter.line(it.anchor, it.x, it.y, it.a, it.b, it.c, it.colour);
            case TEXT -> painter.text(it.anchor, it.x, it.y, it.a, it.colour, it.text);
            case STYLED_TEXT -> painter.text(it.anchor, it.x, it.y, requireNonNull(it.style), it.colour, it.text);
        }
    }
}
