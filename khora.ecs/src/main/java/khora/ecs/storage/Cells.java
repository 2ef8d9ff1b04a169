package khora.ecs.storage;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import khora.api.ecs.Column;
import khora.api.generated.ColumnSource;
import khora.api.generated.Schema;
import org.jspecify.annotations.Nullable;

/**
 * {@link Values} that belong to a world: in their component's current shape, with change marks if it is watched and a
 * presence bit per row if it is transient. They hand out the generated columns.
 *
 * <p>Columns are made on first use, by any thread. They are immutable, so a race only makes one twice.
 */
public final class Cells extends Values {
    private final Component component;
    private final @Nullable RowSet present;
    private @Nullable Marks marks;
    private @Nullable Column<?> reader;
    private @Nullable Column<?> writer;
    private @Nullable Column<?> arrayReader;
    private @Nullable Column<?> arrayWriter;
    private @Nullable Cells draft;

    /** Where its arrays begin among those of a plain page. */
    int firstStrip;

    Cells(Component component, int capacity) {
        super(component.shape(), capacity);
        this.component = component;
        this.present = component.isTransient() ? new RowSet(capacity) : null;
        this.marks = component.isWatched() ? new Marks(capacity, component.watchers().length) : null;
    }

    public Component component() {
        return component;
    }

    public Column<?> reader() {
        Column<?> column = reader;
        if (column == null) {
            reader = column = column(false, false);
        }
        return column;
    }

    public Column<?> writer() {
        if (marks != null) {
            marks.touched = true;
        }
        Column<?> column = writer;
        if (column == null) {
            writer = column = column(true, false);
        }
        return column;
    }

    public Column<?> arrayReader() {
        Column<?> column = arrayReader;
        if (column == null) {
            arrayReader = column = column(false, true);
        }
        return column;
    }

    /** Returns a column whose arrays may be written directly, and marks the whole range since nothing else will. */
    public Column<?> arrayWriter(int start, int end) {
        markWritten(start, end);
        Column<?> column = arrayWriter;
        if (column == null) {
            arrayWriter = column = column(true, true);
        }
        return column;
    }

    private Column<?> column(boolean writable, boolean exposesArrays) {
        return component.binding().column(new Source(this, writable, exposesArrays));
    }

    /** Stores a record of this component's class. */
    @SuppressWarnings("unchecked") // The component was found by the record's class.
    public void store(int row, Record value) {
        ((Column<Record>) writer()).set(row, value);
    }

    /** Says whether the row has the component, which only for a transient one can be false. */
    public boolean isPresent(int row) {
        return present == null || present.get(row);
    }

    public RowSet presence() {
        return requireNonNull(present);
    }

    public void markAdded(int start, int end) {
        if (marks != null) {
            marks.added(start, end);
        }
    }

    public void markWritten(int start, int end) {
        if (marks != null) {
            marks.touched = true;
            Arrays.fill(marks.written, start, end, (byte) 1);
        }
    }

    /** Ends the use of an {@link #arrayWriter}, marking its range again if a reader took the marks meanwhile. */
    public void endArrayWrite(int start, int end) {
        if (marks != null && marks.interrupted) {
            markWritten(start, end);
        }
    }

    /** Forgets writes that have not been harvested. */
    public void unmark(int start, int end) {
        if (marks != null) {
            Arrays.fill(marks.written, start, end, (byte) 0);
        }
    }

    /** Moves a row here together with its marks. */
    void moveRow(Cells from, int fromRow, int toRow) {
        copyRow(from, fromRow, toRow);
        if (marks != null || present != null) {
            copyBookkeeping(from, fromRow, toRow, 1);
        }
    }

    void moveRows(Cells from, int fromRow, int toRow, int rows) {
        copyRows(from, fromRow, toRow, rows);
        copyBookkeeping(from, fromRow, toRow, rows);
    }

    void copyBookkeeping(Cells from, int fromRow, int toRow, int rows) {
        if (marks != null) {
            marks.copy(from.marks(), fromRow, toRow, rows);
        }
        if (present != null) {
            present.copy(from.presence(), fromRow, toRow, rows);
        }
    }

    boolean hasBookkeeping() {
        return marks != null || present != null;
    }

    /** Returns the second copy that transactions write to. Thread-safe. */
    public synchronized Cells draft() {
        if (draft == null) {
            draft = new Cells(component, capacity());
        }
        return draft;
    }

    /** Takes over a range of the draft, with the marks made on it. */
    public void commit(Cells from, int start, int end) {
        copyRows(from, start, start, end - start);
        if (marks != null) {
            byte[] drafted = from.marks().written;
            byte[] written = marks.written;
            for (int row = start; row < end; row++) {
                written[row] |= drafted[row];
            }
            marks.touched = true;
        }
    }

    /** Changes the capacity, keeping the first rows. */
    public void resize(int capacity, int keptRows) {
        Values resized = new Values(shape(), capacity);
        resized.copyRows(this, 0, 0, keptRows);
        if (marks != null) {
            marks.resize(capacity);
        }
        if (present != null) {
            present.resize(capacity);
        }
        become(resized);
    }

    @Override
    void become(Values other) {
        super.become(other);
        forgetColumns();
    }

    Marks marks() {
        return requireNonNull(marks);
    }

    /** Brings the marks in line with the component's watchers, one of which was just added or removed. */
    void rewatch(int removedSlot) {
        int watchers = component.watchers().length;
        if (watchers == 0) {
            marks = null;
        } else {
            if (marks == null) {
                marks = new Marks(capacity(), 0);
            }
            if (marks.pending.length < watchers) {
                marks.addWatcher();
            } else if (marks.pending.length > watchers) {
                marks.removeWatcher(removedSlot);
            }
        }
        forgetColumns();
    }

    void forgetColumns() {
        reader = writer = arrayReader = arrayWriter = null;
        draft = null;
    }

    private record Source(Cells cells, boolean writable, boolean exposesArrays) implements ColumnSource {
        @Override
        public Schema schema() {
            return cells.schema();
        }

        @Override
        public Object array(int field) {
            return cells.strip(field);
        }

        @Override
        public int placement(int field) {
            return cells.shape().placement(field);
        }

        @Override
        public byte @Nullable [] marks() {
            return cells.marks == null ? null : cells.marks.written;
        }

        @Override
        public void storingProvisional(long id) {
            cells.component.storingProvisional(id);
        }
    }
}
