package khora.plugins.render;

import khora.api.render.Blend;
import khora.api.render.Filter;

/** How quads are drawn: within which rectangle of pixels, and with which blend and filter. */
final class DrawState {
    int left;
    int top;
    int right;
    int bottom;
    Blend blend = Blend.NORMAL;
    Filter filter = Filter.NEAREST;

    void set(int newLeft, int newTop, int newRight, int newBottom, Blend newBlend, Filter newFilter) {
        left = newLeft;
        top = newTop;
        right = newRight;
        bottom = newBottom;
        blend = newBlend;
        filter = newFilter;
    }

    void copy(DrawState other) {
        set(other.left, other.top, other.right, other.bottom, other.blend, other.filter);
    }

    boolean isSameAs(DrawState other) {
        return left == other.left
                && top == other.top
                && right == other.right
                && bottom == other.bottom
                && blend == other.blend
                && filter == other.filter;
    }
}
