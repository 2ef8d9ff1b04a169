package khora.ecs.state;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import khora.ecs.save.SaveWriter;
import khora.ecs.storage.ChangeWatcher;
import khora.ecs.storage.CodecRegistry;
import khora.ecs.storage.ColumnData;
import khora.ecs.storage.Component;
import khora.ecs.storage.ObjectCopier;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;
import khora.ecs.storage.RowBitSet;
import khora.ecs.storage.SchemaMigration;
import khora.ecs.storage.WriteStamp;
import org.jspecify.annotations.Nullable;

/**
 * A reusable copy of some rows of one component.
 *
 * <p>It owns the objects of {@linkplain khora.api.ecs.Copied copied} fields: a capture copies them in, and each restore
 * is given new copies. An object can be changed in place without write access, which moves no stamp, so a column with
 * such fields always counts as written.
 */
public final class ColumnImage {
    private final Component component;
    private final boolean borrows;
    private final Map<String, RowBitSet> pendingByWatcher = new HashMap<>();
    private @Nullable ColumnData values;

    /** The values with new copies of their objects, from {@link #prepare} until a restore takes them. */
    private @Nullable ColumnData prepared;

    private @Nullable RowBitSet present;

    @SuppressWarnings("UnnecessaryLambda") // A method reference would be allocated at each use.
    private final IntPredicate isPresent = row -> present == null || present.get(row);

    private int capacity;

    /** Where the rows begin in {@link #values}. It is 0 unless they are borrowed. */
    private int start;

    private int rows;
    private long captures;

    /** The {@link WriteStamp} of the column when its values were copied. */
    private long stamp;

    /** Whether objects have been replaced by their bytes, so that they must be decoded before a restore. */
    private boolean holdsEncoded;

    /** Whether the last capture found anything: a page may lack a side column, and a world a singleton. */
    private boolean filled;

    ColumnImage(Component component, boolean borrows) {
        this.component = component;
        this.borrows = borrows;
    }

    public Component component() {
        return component;
    }

    public ColumnData values() {
        return requireNonNull(values);
    }

    /** Returns the values for the one restore that follows a {@link #prepare}. The world may keep their objects. */
    ColumnData takeValuesToRestore() {
        ColumnData taken = prepared != null ? prepared : values();
        prepared = null;
        return taken;
    }

    public int rows() {
        return rows;
    }

    boolean isFilled() {
        return filled;
    }

    /** Records that there was nothing to capture, and lets go of any objects. */
    void clear() {
        if (filled && !borrows) {
            values().dropReferences(0, rows);
        }
        filled = false;
        prepared = null;
        stamp = WriteStamp.WRITTEN;
    }

    /** Copies values alone, whether or not they have been written. */
    void captureValues(ColumnData from, int fromRow, int count) {
        if (count > capacity) {
            capacity = capacity == 0 ? count : count + count / 4;
            values = null;
            present = null;
            pendingByWatcher.clear();
        }
        if (borrows) {
            values = from;
            start = fromRow;
        } else {
            if (values == null || values.arrayLayout() != from.arrayLayout()) {
                values = new ColumnData(from.arrayLayout(), capacity);
            }
            values.copyRows(from, fromRow, 0, count);
            values.dropReferences(count, capacity);
        }
        rows = count;
        captures++;
        filled = true;
        holdsEncoded = component.isDormant();
        prepared = null;
        if (!borrows) {
            values().copyObjects(component, 0, count);
        }
    }

    /**
     * Copies a page's values if they have been written, and always its pending changes, which must have been collected.
     *
     * @param sameRows whether the page has the same entities in the same rows as at the last capture
     */
    void capture(Page page, PageColumn from, boolean sameRows) {
        long current = from.sealStamp();
        if (!sameRows || current != stamp || from.arrayLayout().hasCopiedFields()) {
            captureValues(from, page.start(), page.count());
            stamp = current;
            if (component.isSparse()) {
                present = present == null ? new RowBitSet(capacity) : present;
                present.copy(from.presence(), page.start(), 0, rows);
            }
        }
        ChangeWatcher[] watchers = component.changes().watchers();
        for (ChangeWatcher watcher : watchers) {
            RowBitSet pending = pendingByWatcher.get(watcher.name());
            if (pending == null) {
                pending = new RowBitSet(capacity);
                pendingByWatcher.put(watcher.name(), pending);
            }
            pending.copy(watcher.pending(from), page.start(), 0, rows);
        }
        if (pendingByWatcher.size() > watchers.length) {
            pendingByWatcher.keySet().removeIf(name -> component.changes().watcher(name) == null);
        }
    }

    /** Records that some objects among the {@link #values} have been replaced, usually by their bytes. */
    public void objectsReplaced() {
        holdsEncoded = true;
        prepared = null;
        stamp = WriteStamp.WRITTEN;
    }

    /** Returns an action that undoes every later {@link #prepare}, whose conversions may drop fields, unless it has been captured again. */
    public Runnable checkpoint() {
        ColumnData before = values;
        boolean heldEncoded = holdsEncoded;
        long capturesBefore = captures;
        return () -> {
            if (captures == capturesBefore) {
                values = before;
                prepared = null;
                holdsEncoded = heldEncoded;
                stamp = WriteStamp.WRITTEN;
            }
        };
    }

    /**
     * Converts the values to the component's present schema and classes, which a plugin swap or a load can change. It
     * also copies the objects that the restore will hand over, since that can fail.
     */
    void prepare(CodecRegistry codecs) throws IOException {
        prepare(codecs, isPresent);
    }

    /** Does the same where only some rows are in use. */
    void prepare(CodecRegistry codecs, IntPredicate inUse) throws IOException {
        boolean decodes = !component.isDormant();
        if (filled && (values().schema() != component.schema() || (holdsEncoded && decodes))) {
            values = SchemaMigration.to(component, values().schema(), codecs)
                    .convert(values(), rows, inUse, component.arrayLayout());
            holdsEncoded = !decodes;
            stamp = WriteStamp.WRITTEN;
        }
        prepared = filled && values().arrayLayout().hasCopiedFields() ? withNewObjects() : null;
    }

    private ColumnData withNewObjects() throws IOException {
        ColumnData copy = new ColumnData(values().arrayLayout(), rows);
        copy.copyRows(values(), 0, 0, rows);
        try {
            copy.copyObjects(component, 0, rows);
        } catch (ObjectCopier.Failure e) {
            throw new IOException(e.getMessage(), e);
        }
        return copy;
    }

    /** Copies the values back if they differ. To a watcher that is newer than the image, every row counts as changed. */
    void restore(Page page, PageColumn into, boolean sameRows) {
        if (!sameRows || into.sealStamp() != stamp || prepared != null) {
            into.copyRows(takeValuesToRestore(), 0, page.start(), rows);
            into.restoreStamp(page.isPacked() ? WriteStamp.WRITTEN : stamp);
            if (present != null) {
                into.presence().copy(present, 0, page.start(), rows);
            }
        }
        into.unmark(page.start(), page.end());
        for (ChangeWatcher watcher : component.changes().watchers()) {
            RowBitSet pending = pendingByWatcher.get(watcher.name());
            if (pending == null) {
                watcher.pending(into).setAll(page.start(), page.end());
            } else {
                watcher.pending(into).copy(pending, 0, page.start(), rows);
            }
        }
    }

    void writeValues(SaveWriter out) throws IOException {
        out.values(component, values(), start, start + rows);
    }

    void writePendingChanges(SaveWriter out) throws IOException {
        for (String watcher : out.typeOf(component).watchers()) {
            out.rowBits(requireNonNull(pendingByWatcher.get(watcher)), rows);
        }
    }
}
