package khora.ecs.snapshot;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import khora.ecs.storage.Cells;
import khora.ecs.storage.Codecs;
import khora.ecs.storage.Component;
import khora.ecs.storage.Migration;
import khora.ecs.storage.RowSet;
import khora.ecs.storage.Values;
import khora.ecs.storage.Watcher;
import org.jspecify.annotations.Nullable;

/** A reusable copy of some rows of one component. */
final class ColumnImage {
    private final Map<String, RowSet> pendingByWatcher = new HashMap<>();
    private @Nullable Values values;
    private @Nullable RowSet present;
    private int capacity;
    private int rows;

    /** Whether the last capture found anything: a page may lack a transient column, and a world a singleton. */
    boolean filled;

    int rows() {
        return rows;
    }

    void captureValues(Values from, int start, int count) {
        if (count > capacity) {
            capacity = capacity == 0 ? count : count + count / 4;
            values = null;
            present = null;
            pendingByWatcher.clear();
        }
        if (values == null || values.shape() != from.shape()) {
            values = new Values(from.shape(), capacity);
        }
        values.copyRows(from, start, 0, count);
        values.dropReferences(count, capacity);
        rows = count;
        filled = true;
    }

    /** Copies values, presence and pending changes. The component's marks must have been harvested. */
    void capture(Cells from, int start, int count) {
        captureValues(from, start, count);
        Component component = from.component();
        if (component.isTransient()) {
            if (present == null) {
                present = new RowSet(capacity);
            }
            present.copy(from.presence(), start, 0, count);
        }
        for (Watcher watcher : component.watchers()) {
            RowSet pending = pendingByWatcher.get(watcher.name());
            if (pending == null) {
                pending = new RowSet(capacity);
                pendingByWatcher.put(watcher.name(), pending);
            }
            pending.copy(watcher.pending(from), start, 0, count);
        }
        if (pendingByWatcher.size() > component.watchers().length) {
            pendingByWatcher.keySet().removeIf(name -> component.watcher(name) == null);
        }
    }

    /** Returns the values in the component's present schema, which differs if it was dormant when they were taken. */
    Values valuesFor(Component component, Codecs codecs) {
        Values taken = requireNonNull(values);
        if (taken.schema() != component.schema()) {
            try {
                values = taken = new Migration(taken.schema(), component.schema(), codecs)
                        .convert(taken, rows, component.shape());
            } catch (IOException e) {
                throw new IllegalStateException("The snapshot does not fit: " + e.getMessage() + ".", e);
            }
        }
        return taken;
    }

    /** To a watcher that is newer than the image, every row is new. */
    void restore(Cells into, int start, Codecs codecs) {
        into.copyRows(valuesFor(into.component(), codecs), 0, start, rows);
        into.unmark(start, start + rows);
        if (present != null) {
            into.presence().copy(present, 0, start, rows);
        }
        for (Watcher watcher : into.component().watchers()) {
            RowSet pending = pendingByWatcher.get(watcher.name());
            if (pending == null) {
                watcher.pending(into).setAll(start, start + rows);
            } else {
                watcher.pending(into).copy(pending, 0, start, rows);
            }
        }
    }
}
