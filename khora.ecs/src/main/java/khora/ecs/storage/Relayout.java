package khora.ecs.storage;

import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Moves a component's values into another shape of its schema, a page at a time. It bumps no epoch and leaves change
 * marks alone.
 *
 * <p>While it is unfinished the world works as ever: each page's cells know their own shape, rows are converted as they
 * move between pages, and accessors are in their mixed state. That state is slow and costs a second recompilation, so
 * a move that ends within its first call never enters it.
 */
public final class Relayout {
    /** Enough rows for the JIT to compile the copying loops fully. */
    private static final int REHEARSALS = 200;

    private static final int REHEARSAL_ROWS = 1024;

    private final Component component;
    private final Shape target;
    private boolean begun;

    public Relayout(Component component, Shape target) {
        this.component = component;
        this.target = target;
    }

    /** Converts scratch rows, so that a real move does not spend its budget in the interpreter. Any thread. */
    public static void rehearse(Shape from, Shape to) {
        Values source = new Values(from, REHEARSAL_ROWS);
        Values target = new Values(to, REHEARSAL_ROWS);
        for (int i = 0; i < REHEARSALS; i++) {
            target.copyRows(source, 0, 0, REHEARSAL_ROWS);
        }
    }

    public void finish() {
        advance(() -> true);
    }

    /** Converts one page, and more while there is time. Returns true if none is left, or another move has taken over. */
    public boolean advance(BooleanSupplier hasTime) {
        if (begun && component.shape() != target) {
            return true;
        }
        begun = true;
        List<Page> pages = component.pages();
        List<Cells> loose = component.looseCells();
        boolean convertedAny = false;
        for (int i = 0; i < loose.size() + pages.size(); i++) {
            Cells cells = i < loose.size() ? loose.get(i) : component.on(pages.get(i - loose.size()));
            if (cells.shape() == target) {
                continue;
            }
            if (convertedAny && !hasTime.getAsBoolean()) {
                component.aimAt(target, true);
                return false;
            }
            Values converted = new Values(target, cells.capacity());
            converted.copyRows(cells, 0, 0, cells.capacity());
            cells.become(converted);
            convertedAny = true;
        }
        component.aimAt(target, false);
        return true;
    }
}
