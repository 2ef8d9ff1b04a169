package khora.ecs.storage;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Up to {@value #MAX_ROWS} rows of one archetype. A page keeps its id for the life of the world, even while it has no
 * memory, so a snapshot can copy the {@link EntityIndex} as it is.
 *
 * <p>An entity's <em>slot</em> counts from the page's first row, and its <em>row</em> indexes the arrays. The two
 * differ only while the page is packed: then it is a slice, beginning at {@link #start()}, of arrays that it shares
 * with other pages.
 */
public final class Page {
    static final int ROW_BITS = 14;

    /** Large enough that a loop over pages is as fast as one over flat arrays. */
    public static final int MAX_ROWS = 1 << ROW_BITS;

    static final long[] NO_ROWS = {};
    static final PageColumn[] NO_COLUMNS = {};

    private final int id;
    private final Archetype archetype;

    /** In the order of the archetype's components. */
    final PageColumn[] columns;

    long[] entities = NO_ROWS;
    int start;
    int count;
    boolean packed;

    /** The columns of the sparse components that have been on this page, in the order of their names. */
    PageColumn[] sideColumns = NO_COLUMNS;

    /** The {@link WriteStamp} of the page's structure: which entity is in which row. */
    long stamp;

    /**
     * What the fast path of moving a row works on. It is null while the page is packed, has no memory, has a column that
     * is not yet in its component's layout, or must {@linkplain #announceChange announce} its next change.
     */
    @Nullable
    RowArrays rowArrays;

    private @Nullable Consumer<Page> beforeNextChange;

    Page(int id, Archetype archetype, PageColumn[] columns) {
        this.id = id;
        this.archetype = archetype;
        this.columns = columns;
    }

    /** Seals and returns the page's stamp. Packed pages share their columns' stamps, so theirs is always new. */
    public long sealStamp() {
        stamp = WriteStamp.seal(packed ? WriteStamp.WRITTEN : stamp);
        return stamp;
    }

    /** Records that the page holds again what it held under a stamp. */
    public void restoreStamp(long restored) {
        stamp = restored;
    }

    public boolean isPacked() {
        return packed;
    }

    /** Returns the columns of the sparse components that have been on this page. Do not change the array. */
    public PageColumn[] sideColumns() {
        return sideColumns;
    }

    public int id() {
        return id;
    }

    public Archetype archetype() {
        return archetype;
    }

    /** Returns the ids of the entities, by row. */
    public long[] entities() {
        return entities;
    }

    public int start() {
        return start;
    }

    public int end() {
        return start + count;
    }

    public int count() {
        return count;
    }

    /** Returns the row of a location on this page. */
    public int row(int location) {
        return start + EntityIndex.slot(location);
    }

    /** Rebuilds {@link #rowArrays}. Call it after any change to the page's memory. */
    void refreshRowArrays() {
        boolean regular = !packed && entities.length > 0 && beforeNextChange == null;
        for (int i = 0; i < columns.length && regular; i++) {
            regular = columns[i].matchesComponent();
        }
        rowArrays = regular ? new RowArrays(this, this) : null;
        archetype.forgetTransitions();
    }

    /** Has an action run once, before a row comes, goes or moves, or the page gets other memory. Null takes it back. */
    public void beforeNextChange(@Nullable Consumer<Page> action) {
        beforeNextChange = action;
        refreshRowArrays();
    }

    /** Must come before any such change that does not go through {@link #rowArrays}. */
    void announceChange() {
        Consumer<Page> action = beforeNextChange;
        if (action != null) {
            beforeNextChange(null);
            action.accept(this);
        }
    }

    public boolean has(Component component, int row) {
        PageColumn found = component.on(id);
        return found != null && found.isPresent(row);
    }

    /** Says whether this page's rows directly follow another's in the same arrays. */
    public boolean follows(Page other) {
        return entities == other.entities && start == other.end();
    }
}
