package khora.ecs.storage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import khora.api.ecs.Column;
import org.jspecify.annotations.Nullable;

/** The part of a {@link Component} that knows its cells on each page. It is a superclass to spare lookups a hop. */
public abstract sealed class PageTable permits Component {
    final List<Page> pages = new ArrayList<>();

    /** Cells by page id. The slices of a shared page have the same ones. */
    private @Nullable Cells[] byPage = new Cells[0];

    /** By page id, the read-only columns that hold each entity of the page at its slot. */
    private @Nullable Column<?>[] readers = new Column<?>[0];

    private boolean readersListed;

    public abstract boolean isTransient();

    public final @Nullable Cells on(int pageId) {
        @Nullable Cells[] table = byPage;
        return pageId < table.length ? table[pageId] : null;
    }

    /** Returns the cells on a page that is known to have them. */
    public final Cells on(Page page) {
        Cells cells = on(page.id());
        if (cells == null) {
            throw new IllegalStateException(this + " is not on " + page.archetype());
        }
        return cells;
    }

    /** Returns the pages that have cells of this component, in no particular order. Do not change the list. */
    public final List<Page> pages() {
        return pages;
    }

    /** Returns the read-only column of a page in which a slot is a row, once {@link #prepareLookups} has seen it; or null. */
    public final @Nullable Column<?> readerOn(int pageId) {
        @Nullable Column<?>[] table = readers;
        return pageId < table.length ? table[pageId] : null;
    }

    /**
     * Opens the short way to every page that has one. It is done before a loop of lookups, so that the JIT finds no call
     * in the loop. Any worker, since all would store the same.
     */
    public final void prepareLookups() {
        if (!readersListed) {
            for (int i = 0; i < pages.size() && !isTransient(); i++) {
                Page page = pages.get(i);
                if (page.start() == 0) {
                    readers[page.id()] = on(page).reader();
                }
            }
            readersListed = true;
        }
    }

    final void place(Page page, @Nullable Cells cells) {
        if (page.id() >= byPage.length) {
            byPage = Arrays.copyOf(byPage, Math.max(page.id() + 1, byPage.length * 3 / 2));
            readers = Arrays.copyOf(readers, byPage.length);
        }
        if (byPage[page.id()] == null) {
            pages.add(page);
        } else if (cells == null) {
            pages.remove(page);
        }
        byPage[page.id()] = cells;
        readers[page.id()] = null;
        readersListed = false;
    }

    /** Follows any change to the memory or the columns of the cells. */
    final void refreshShortcuts() {
        Arrays.fill(readers, null);
        readersListed = false;
        pages.forEach(Page::restrip);
    }
}
