package khora.ecs.storage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import khora.api.ecs.Column;
import org.jspecify.annotations.Nullable;

/**
 * All columns of one {@link Component}: those on pages, by page id, and the standalone ones. It is the component's
 * superclass and not one of its fields, which saves every lookup a pointer dereference.
 */
public abstract sealed class ColumnTable permits Component {
    /** The array by page id may have this many slots, or so many for each page that has the component, whichever is more. */
    private static final int ALWAYS_DENSE = 1024;

    private static final int SLOTS_PER_PAGE = 16;

    final List<Page> pages = new ArrayList<>();

    /** Columns by page id. Pages that are packed together share one. */
    private @Nullable PageColumn[] byPage = new PageColumn[0];

    /** The columns whose page ids lie beyond that array. Without it, memory would grow as types times archetypes. */
    private @Nullable PageColumnMap overflow;

    /** The fast path of lookups: by page id, a read-only accessor, or null where a slot is not also the row. */
    private @Nullable Column<?>[] readers = new Column<?>[0];

    /** The same for access by entity. One accessor both reads and writes, so the JIT finds the arrays once for both. */
    private @Nullable Column<?>[] direct = new Column<?>[0];

    private boolean readersListed;

    /** Columns that belong to no page, such as a singleton's. They are listed so that they follow changes of layout. */
    private final List<PageColumn> standalone = new ArrayList<>();

    public abstract boolean isSparse();

    public abstract boolean isVersioned();

    public final @Nullable PageColumn on(int pageId) {
        @Nullable PageColumn[] table = byPage;
        if (pageId < table.length) {
            return table[pageId];
        }
        return overflow == null ? null : overflow.get(pageId);
    }

    /** Returns the column on a page that is known to have it. */
    public final PageColumn on(Page page) {
        PageColumn column = on(page.id());
        if (column == null) {
            throw new IllegalStateException(this + " is not on " + page.archetype());
        }
        return column;
    }

    /** Returns a sparse component's column on a page where slots are rows, or else null. */
    public final @Nullable PageColumn unpackedSideColumn(int pageId) {
        PageColumn column = on(pageId);
        return column != null && column.isUnpackedSideColumn ? column : null;
    }

    /** Returns the pages that have a column of this component, in no particular order. Do not change the list. */
    public final List<Page> pages() {
        return pages;
    }

    /** Returns a page's read-only accessor if lookups can take the fast path there, or else null. */
    public final @Nullable Column<?> readerOn(int pageId) {
        @Nullable Column<?>[] table = readers;
        return pageId < table.length ? table[pageId] : null;
    }

    /** Returns a page's writable accessor on the same terms. It is not for game code: see {@link #noteDirectWrite}. */
    public final @Nullable Column<?> directOn(int pageId) {
        @Nullable Column<?>[] table = direct;
        return pageId < table.length ? table[pageId] : null;
    }

    /** Must come before a write through {@link #directOn}. */
    public final void noteDirectWrite(int pageId) {
        requireNonNull(byPage[pageId]).noteWrite();
    }

    /**
     * Fills in the fast path's table for every page that qualifies. Doing so before a loop of lookups keeps calls out
     * of that loop. Any worker may call this, since all would store the same values.
     */
    public final void prepareLookups() {
        if (!readersListed) {
            for (int i = 0; i < pages.size(); i++) {
                prepareLookups(pages.get(i));
            }
            readersListed = true;
        }
    }

    /** Does the same for one page that has the component. */
    public final void prepareLookups(Page page) {
        if (!isSparse() && page.start() == 0 && page.id() < readers.length) {
            readers[page.id()] = on(page).reader();
            direct[page.id()] = isVersioned() || on(page).sharesWithBackup() ? null : on(page).unnotedWriter();
        }
    }

    /** Returns the columns that belong to no page. Do not change the list. */
    public final List<PageColumn> standaloneColumns() {
        return standalone;
    }

    /** Visits every column. One that packed pages share is visited once for each of them. */
    public final void forEachColumn(Consumer<PageColumn> action) {
        pages.forEach(page -> action.accept(on(page)));
        standalone.forEach(action);
    }

    final synchronized PageColumn addStandalone(PageColumn column) {
        standalone.add(column);
        return column;
    }

    public final synchronized void release(PageColumn column) {
        standalone.remove(column);
    }

    final void place(Page page, @Nullable PageColumn column) {
        int id = page.id();
        if (on(id) == null) {
            pages.add(page);
        } else if (column == null) {
            pages.remove(pages.lastIndexOf(page));
        }
        if (id >= byPage.length && id < Math.max(ALWAYS_DENSE, SLOTS_PER_PAGE * pages.size())) {
            growArrays(Math.max(id + 1, byPage.length * 3 / 2));
        }
        if (id < byPage.length) {
            byPage[id] = column;
            readers[id] = direct[id] = null;
        } else {
            overflow = overflow == null ? new PageColumnMap() : overflow;
            overflow.put(id, column);
        }
        readersListed = false;
    }

    private void growArrays(int length) {
        int before = byPage.length;
        byPage = Arrays.copyOf(byPage, length);
        readers = Arrays.copyOf(readers, length);
        direct = Arrays.copyOf(direct, length);
        if (overflow != null) {
            overflow.copyInto(byPage, before);
        }
    }

    /** Drops the cached accessors and array lists. Call it after any change to the columns' memory or accessors. */
    public final void refreshFastPaths() {
        Arrays.fill(readers, null);
        Arrays.fill(direct, null);
        readersListed = false;
        pages.forEach(Page::refreshRowArrays);
    }
}
