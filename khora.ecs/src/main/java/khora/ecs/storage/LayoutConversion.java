package khora.ecs.storage;

import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Converts a component's columns to another layout of the same schema, a page at a time. It bumps no epoch and leaves
 * change marks alone.
 *
 * <p>The world keeps working while a conversion is unfinished: each column knows its own layout, rows are converted as
 * they move between pages, and accessors are {@linkplain khora.api.generated.Fold compiled for both}.
 */
public final class LayoutConversion {
    /** Enough rows for the JIT to compile the copying loops fully. */
    private static final int WARM_UP_ROUNDS = 100;

    private static final int WARM_UP_ROWS = 1024;

    private final Component component;
    private final ArrayLayout target;
    private boolean begun;

    public LayoutConversion(Component component, ArrayLayout target) {
        this.component = component;
        this.target = target;
    }

    /** Converts scratch rows there and back, so that a real conversion does not spend its budget in the interpreter. Any thread. */
    public static void warmUp(ArrayLayout from, ArrayLayout to) {
        ColumnData source = new ColumnData(from, WARM_UP_ROWS);
        ColumnData target = new ColumnData(to, WARM_UP_ROWS);
        for (int i = 0; i < WARM_UP_ROUNDS; i++) {
            target.copyRows(source, 0, 0, WARM_UP_ROWS);
            source.copyRows(target, 0, 0, WARM_UP_ROWS);
        }
    }

    public Component component() {
        return component;
    }

    public ArrayLayout target() {
        return target;
    }

    public void finish() {
        advance(() -> true, false);
    }

    /**
     * Converts one column, and more while there is time. Returns true if none is left, or if a later conversion has
     * replaced this one.
     */
    public boolean advance(BooleanSupplier hasTime) {
        return advance(hasTime, true);
    }

    private boolean advance(BooleanSupplier hasTime, boolean keepsOldArrays) {
        if (begun && component.arrayLayout() != target) {
            return true;
        }
        begun = true;
        List<Page> pages = component.pages();
        List<PageColumn> standalone = component.standaloneColumns();
        boolean convertedAny = false;
        for (int i = 0; i < standalone.size() + pages.size(); i++) {
            PageColumn column =
                    i < standalone.size() ? standalone.get(i) : component.on(pages.get(i - standalone.size()));
            if (column.arrayLayout() == target) {
                continue;
            }
            if (convertedAny && !hasTime.getAsBoolean()) {
                component.layoutState().setTarget(target, true);
                return false;
            }
            column.convertTo(target, keepsOldArrays);
            // A singleton or a scratch row is too little to count as this call's progress.
            convertedAny |= column.capacity() > 1;
        }
        component.layoutState().setTarget(target, false);
        return true;
    }
}
