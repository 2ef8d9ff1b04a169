package khora.ecs.storage;

import static java.util.Objects.requireNonNull;

import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import khora.api.ecs.Column;
import khora.api.ecs.Entity;
import org.jspecify.annotations.Nullable;

/**
 * One component's column on a page, or a standalone one such as a singleton's. To the bare {@link ColumnData} it adds
 * change marks, if the component is watched, and a presence bit for each row, if it is sparse.
 *
 * <p>Game code reaches it through an <em>accessor</em>, an instance of the generated {@link Column} class. Accessors
 * are made on first use, by any thread. They are immutable, so a race only makes one twice.
 */
public final class PageColumn extends ColumnData {
    private final Component component;
    private final @Nullable RowBitSet present;
    private @Nullable ChangeMarks marks;
    private @Nullable Column<?> reader;
    private @Nullable Column<?> writer;
    private @Nullable Column<?> arrayReader;
    private @Nullable Column<?> arrayWriter;
    private @Nullable PageColumn draft;

    /** A {@linkplain #beginBackup backup} that still shares arrays with this column. */
    private @Nullable ColumnData backup;

    /** The arrays of its last layout. A repack that can go back into them allocates nothing, so the collector stays idle. */
    private @Nullable SoftReference<ColumnData> retired;

    /** The {@link WriteStamp} of the values. Rows that come, go or move reset the page's stamp instead. */
    private long stamp;

    private boolean writerKept;

    /** Whether it is sparse and belongs to one page, so that an entity's slot is also its row. */
    boolean isUnpackedSideColumn;

    /** How many of its first rows are in use, if its owner knows that. */
    @Nullable
    IntSupplier usedRows;

    PageColumn(Component component, int capacity) {
        this(component, capacity, component.arrayLayout().allocate(capacity));
    }

    PageColumn(Component component, int capacity, Object[] arrays) {
        super(component.arrayLayout(), capacity, arrays);
        this.component = component;
        this.isUnpackedSideColumn = component.isSparse();
        this.present = component.isSparse() ? new RowBitSet(capacity) : null;
        this.marks = component.changes().isWatched()
                ? new ChangeMarks(capacity, component.changes().watchers().length)
                : null;
    }

    public Component component() {
        return component;
    }

    public Column<?> reader() {
        Column<?> accessor = reader;
        if (accessor == null) {
            reader = accessor = accessor(false, false);
        }
        return accessor;
    }

    /** Records that its writable accessor may be kept and used at any time, so that it counts as written from now on. */
    public void noteWriterKept() {
        writerKept = true;
    }

    public long sealStamp() {
        stamp = WriteStamp.seal(writerKept ? WriteStamp.WRITTEN : stamp);
        return stamp;
    }

    /** Records that the column holds again what it held under a stamp. */
    public void restoreStamp(long restored) {
        stamp = restored;
    }

    /** Workers call this side by side, so it stores only if that changes something. */
    void markStampWritten() {
        if (stamp != WriteStamp.WRITTEN) {
            stamp = WriteStamp.WRITTEN;
        }
    }

    /** Returns a number of rows past which no value matters. */
    public int usedRows() {
        return usedRows == null ? capacity() : usedRows.getAsInt();
    }

    /** Records that write access has been taken. */
    void noteWrite() {
        markStampWritten();
        if (marks != null) {
            marks.touched = true;
        }
    }

    public Column<?> writer() {
        noteWrite();
        return unnotedWriter();
    }

    /** Returns the writable accessor to a caller that will call {@link #noteWrite} before it writes. */
    Column<?> unnotedWriter() {
        Column<?> accessor = writer;
        if (accessor == null) {
            writer = accessor = accessor(true, false);
        }
        return accessor;
    }

    public Column<?> arrayReader() {
        Column<?> accessor = arrayReader;
        if (accessor == null) {
            arrayReader = accessor = accessor(false, true);
        }
        return accessor;
    }

    /**
     * Returns an accessor whose arrays may be written directly. No setter will mark those writes, so the whole range is
     * marked now.
     */
    public Column<?> arrayWriter(int start, int end) {
        markWritten(start, end);
        Column<?> accessor = arrayWriter;
        if (accessor == null) {
            arrayWriter = accessor = accessor(true, true);
        }
        return accessor;
    }

    /** Returns a new accessor that passes each row through a check, which may throw or translate it. */
    public Column<?> checkedAccessor(boolean writable, boolean exposesArrays, IntUnaryOperator rowCheck) {
        if (writable) {
            writer();
        }
        return component.binding().column(new AccessorSource(this, writable, exposesArrays, rowCheck));
    }

    /**
     * Returns the present values, copied on write: they get arrays of their own only if a writable accessor is made
     * before {@link #endBackup}. Whoever writes in another way must {@linkplain #separateBackup separate} them first. The
     * component must be dormant or about to be.
     *
     * @param objectFields the fields whose objects are about to be replaced, which are copied now
     */
    public ColumnData beginBackup(int[] objectFields) {
        backup = copyOfFields(objectFields);
        return backup;
    }

    public void endBackup() {
        backup = null;
    }

    boolean sharesWithBackup() {
        return backup != null;
    }

    /** Gives the backup arrays of its own now. */
    public void separateBackup() {
        if (backup != null) {
            backup.takeMemoryOf(backup.copy());
            backup = null;
        }
    }

    private Column<?> accessor(boolean writable, boolean exposesArrays) {
        if (writable) {
            separateBackup();
        }
        return component.binding().column(new AccessorSource(this, writable, exposesArrays, null));
    }

    /** Stores a record of this component's class. */
    @SuppressWarnings("unchecked") // The component was found by the record's class.
    public void store(int row, Record value) {
        ((Column<Record>) writer()).set(row, value);
    }

    /** Stores an id in an entity field. A provisional one is patched at the next fence. */
    public void setEntity(int field, int row, long id) {
        setBits(field, row, id);
        if (Entity.isProvisional(id)) {
            noteProvisionalIds();
        }
    }

    /** Says whether the row has the component, which only for a sparse one can be false. */
    public boolean isPresent(int row) {
        return present == null || present.get(row);
    }

    /** Gives a row this sparse component. Returns false if it had it already. */
    public boolean attach(int row) {
        if (!presence().add(row)) {
            return false;
        }
        markStampWritten();
        markAdded(row);
        component.domain().bump();
        return true;
    }

    /** Takes this sparse component from a row. Returns false if it did not have it. */
    public boolean detach(int row) {
        if (!presence().remove(row)) {
            return false;
        }
        markStampWritten();
        separateBackup();
        dropReferences(row, row + 1);
        component.domain().bump();
        return true;
    }

    public RowBitSet presence() {
        return requireNonNull(present);
    }

    public void markAdded(int start, int end) {
        if (marks != null) {
            marks.added(start, end);
        }
    }

    void markAdded(int row) {
        if (marks != null) {
            marks.added(row);
        }
    }

    public void markWritten(int start, int end) {
        markStampWritten();
        if (marks != null) {
            marks.touched = true;
            Arrays.fill(marks.written, start, end, (byte) 1);
        }
    }

    /** Ends the use of an {@link #arrayWriter}. If changes were collected meanwhile, its range is marked again. */
    public void endArrayWrite(int start, int end) {
        if (marks != null && marks.interrupted) {
            markWritten(start, end);
        }
    }

    /** Forgets the writes that have not been collected yet. */
    public void unmark(int start, int end) {
        if (marks != null && marks.touched) {
            Arrays.fill(marks.written, start, end, (byte) 0);
        }
    }

    /** Moves a row here together with its marks. */
    void moveRow(PageColumn from, int fromRow, int toRow) {
        copyRow(from, fromRow, toRow);
        if (marks != null) {
            marks.copyRow(from.marks(), fromRow, toRow);
        }
        if (present != null) {
            present.set(toRow, from.isPresent(fromRow));
        }
    }

    void moveRows(PageColumn from, int fromRow, int toRow, int rows) {
        copyRows(from, fromRow, toRow, rows);
        copyBookkeeping(from, fromRow, toRow, rows);
    }

    void copyBookkeeping(PageColumn from, int fromRow, int toRow, int rows) {
        if (marks != null) {
            marks.copy(from.marks(), fromRow, toRow, rows);
        }
        if (present != null) {
            present.copy(from.presence(), fromRow, toRow, rows);
        }
    }

    /** Says whether it still has the layout and the marks that a new column would get. */
    boolean matchesComponent() {
        return arrayLayout() == component.arrayLayout()
                && (marks == null ? 0 : marks.pending.length)
                        == component.changes().watchers().length;
    }

    boolean hasBookkeeping() {
        return marks != null || present != null;
    }

    /** Returns one of the layout's arrays, each of which holds at least one field. */
    Object backingArray(int position) {
        int field = 0;
        while (arrayLayout().array(field) != position) {
            field++;
        }
        return array(field);
    }

    /** Returns the second copy that transactions write to. Thread-safe. */
    public synchronized PageColumn draft() {
        if (draft == null) {
            separateBackup();
            draft = new PageColumn(component, capacity());
        }
        return draft;
    }

    /** Copies a range of the draft into this column, with the change marks that were made on it. */
    public void commit(PageColumn from, int start, int end) {
        markStampWritten();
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
        ColumnData resized = new ColumnData(arrayLayout(), capacity);
        resized.copyRows(this, 0, 0, keptRows);
        if (marks != null) {
            marks.resize(capacity);
        }
        if (present != null) {
            present.resize(capacity);
        }
        takeMemoryOf(resized);
    }

    /** Moves the values into another layout of the same schema, and offers to keep the old arrays for the way back. */
    void convertTo(ArrayLayout layout, boolean keepOldArrays) {
        ColumnData old = retired == null ? null : retired.get();
        ColumnData converted = old != null && old.arrayLayout().isArrangedLike(layout)
                ? old.as(layout, capacity())
                : new ColumnData(layout, capacity());
        converted.copyRows(this, 0, 0, usedRows());
        ColumnData before = as(arrayLayout(), capacity());
        takeMemoryOf(converted);
        if (keepOldArrays && backup == null && !layout.hasObjects()) {
            retired = new SoftReference<>(before);
        }
    }

    @Override
    void takeMemoryOf(ColumnData other) {
        super.takeMemoryOf(other);
        retired = null;
        forgetAccessors();
    }

    @Override
    void noteProvisionalIds() {
        if (!holdsProvisionalIds) {
            component.provisionalIds().addHolder(this);
        }
    }

    ChangeMarks marks() {
        return requireNonNull(marks);
    }

    /** Gives the marks one pending set for each of the component's watchers, one of which was just added or removed. */
    void syncWatchers(int removedSlot) {
        int watchers = component.changes().watchers().length;
        if (watchers == 0) {
            marks = null;
        } else {
            if (marks == null) {
                marks = new ChangeMarks(capacity(), 0);
            }
            if (marks.pending.length < watchers) {
                marks.addWatcher();
            } else if (marks.pending.length > watchers) {
                marks.removeWatcher(removedSlot);
            }
        }
        forgetAccessors();
    }

    void forgetAccessors() {
        markStampWritten();
        reader = writer = arrayReader = arrayWriter = null;
        draft = null;
    }

    boolean isWatched() {
        return marks != null;
    }
}
