package khora.ecs.state;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import khora.ecs.save.SaveWriter;
import khora.ecs.storage.ChangeWatcher;
import khora.ecs.storage.CodecRegistry;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;
import khora.ecs.storage.PresentRows;
import khora.ecs.storage.RowBitSet;

/**
 * A reusable copy of one sparse component on one page. The column is copied and restored whole, like any other. A save
 * gets only the rows that have a value, each with its entity.
 */
final class SideColumnImage {
    private final ColumnImage column;

    /** The bit sets count from the page's first row, and have room for so many rows. */
    private int capacity;

    private RowBitSet present = new RowBitSet(0);
    private final Map<String, RowBitSet> pendingByWatcher = new HashMap<>();

    /** The page image's entities, and where the page's rows begin among them and among borrowed values. */
    private long[] entities = {};

    private int start;

    SideColumnImage(Component component, boolean borrows) {
        this.column = new ColumnImage(component, borrows);
    }

    Component component() {
        return column.component();
    }

    ColumnImage column() {
        return column;
    }

    /** Says whether any row had a value. A side column without one counts as no side column. */
    boolean isFilled() {
        return column.isFilled();
    }

    long bytes() {
        return (long) column.rows() * column.values().arrayLayout().bytesPerRow();
    }

    void clear() {
        column.clear();
    }

    void capture(Page page, PageColumn from, boolean sameRows, long[] pageEntities, int firstRow) {
        if (PresentRows.count(from.presence(), page.start(), page.end()) == 0) {
            clear();
            return;
        }
        column.capture(page, from, sameRows);
        entities = pageEntities;
        start = firstRow;
        if (page.count() > capacity) {
            capacity = Math.min(Page.MAX_ROWS, 2 * page.count());
            present = new RowBitSet(capacity);
            pendingByWatcher.clear();
        }
        present.copy(from.presence(), page.start(), 0, page.count());
        ChangeWatcher[] watchers = component().changes().watchers();
        for (ChangeWatcher watcher : watchers) {
            RowBitSet pending = pendingByWatcher.get(watcher.name());
            if (pending == null) {
                pending = new RowBitSet(capacity);
                pendingByWatcher.put(watcher.name(), pending);
            }
            pending.copy(watcher.pending(from), page.start(), 0, page.count());
        }
        if (pendingByWatcher.size() > watchers.length) {
            pendingByWatcher.keySet().removeIf(name -> component().changes().watcher(name) == null);
        }
    }

    void prepare(CodecRegistry codecs) throws IOException {
        column.prepare(codecs);
    }

    void restore(Page page, PageColumn into, boolean sameRows) {
        column.restore(page, into, sameRows);
    }

    /** Writes the entities that have a value, their values, and which of them each watcher has yet to see. */
    void write(SaveWriter out) throws IOException {
        int[] rows = PresentRows.of(present, 0, column.rows());
        out.integer(rows.length);
        for (int row : rows) {
            out.integer(EntityIndex.index(entities[start + row]));
        }
        out.values(component(), PresentRows.gather(column.values(), start, rows), 0, rows.length);
        for (String watcher : out.typeOf(component()).watchers()) {
            // To a watcher that is newer than the image, every row counts as changed.
            RowBitSet pending = pendingByWatcher.getOrDefault(watcher, present);
            RowBitSet gathered = new RowBitSet(rows.length);
            for (int i = 0; i < rows.length; i++) {
                gathered.set(i, pending.get(rows[i]));
            }
            out.rowBits(gathered, rows.length);
        }
    }
}
