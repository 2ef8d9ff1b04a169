package khora.ecs.layout;

import static java.util.Objects.requireNonNull;

import khora.ecs.storage.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the shapes that one component may be given: fields, rows, and two splits, so that the one in use can be
 * weighed against one with other hot fields.
 */
final class Arms {
    static final int COUNT = 4;
    static final int NONE = -1;

    private static final int FIRST_SPLIT = 2;

    private final @Nullable Shape[] shapes = new Shape[COUNT];

    int find(Shape shape) {
        for (int arm = 0; arm < COUNT; arm++) {
            Shape known = shapes[arm];
            if (known != null && known.isArrangedLike(shape)) {
                return arm;
            }
        }
        return NONE;
    }

    /** Gives a new shape a number other than that of the arm in use. A split may take over another's. */
    int add(Shape shape, int inUse) {
        int arm = switch (shape.layout()) {
            case AUTO, FIELDS -> 0;
            case ROWS -> 1;
            case SPLIT -> inUse == FIRST_SPLIT ? FIRST_SPLIT + 1 : FIRST_SPLIT;
        };
        shapes[arm] = shape;
        return arm;
    }

    Shape shape(int arm) {
        return requireNonNull(shapes[arm]);
    }
}
