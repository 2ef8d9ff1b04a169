package khora.ecs.storage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Manages the memory under the rows: creates pages, grows and frees them, and packs and unpacks them. No entity changes
 * its page or slot here.
 */
public final class PageAllocator {
    /** The page ids that fit in a 32-bit location beside the slot. Id 0 means no page. */
    public static final int MAX_PAGES = (1 << (Integer.SIZE - Page.ROW_BITS)) - 1;

    private static final int FIRST_CAPACITY = 16;
    private static final int QUADRUPLE_FROM = 256;

    private final int limit;
    private Page[] byId = new Page[FIRST_CAPACITY];
    private int nextId = 1;

    /** Thrown, before anything has changed, by a change that needs a page past the limit. */
    public static final class Exhausted extends IllegalStateException {
        private static final long serialVersionUID = 1;

        private Exhausted(Archetype archetype, int limit) {
            super("The archetype " + archetype + " needs a page past the limit of " + limit
                    + " in a world. Use fewer combinations of components: an enum field can replace many tags.");
        }
    }

    PageAllocator(int limit) {
        this.limit = limit;
    }

    /** Returns the page of a live entity's location. */
    public Page at(int location) {
        return byId[EntityIndex.pageId(location)];
    }

    public Page byId(int id) {
        return byId[id];
    }

    public int limit() {
        return limit;
    }

    /** Says whether this many new pages could be created. */
    public boolean hasRoomFor(long count) {
        return nextId - 1L + count <= limit;
    }

    /** Creates the pages that so many more rows need, so that a change to many rows cannot fail half-way. */
    public void provide(Archetype archetype, int moreRows) {
        while ((long) archetype.pages.length * Page.MAX_ROWS < (long) archetype.size + moreRows) {
            create(archetype);
        }
    }

    /** Returns one of an archetype's pages, unpacked and with room for so many rows in all. */
    Page withRoom(Archetype archetype, int index, int rows) {
        Page page = index < archetype.pages.length ? archetype.pages[index] : create(archetype);
        page.announceChange();
        if (page.packed || rows > page.entities.length) {
            // Only a first page starts small: an archetype that has filled one is likely to fill the next.
            int capacity = index > 0 ? Page.MAX_ROWS : capacityFor(Math.max(rows, page.count), page.count);
            reallocate(page, capacity);
        }
        return page;
    }

    /**
     * Returns a page's new capacity. A batch gets what it needs. Single rows double a small page and quadruple a large
     * one, whose copying costs more.
     */
    private static int capacityFor(int rows, int present) {
        int grown = present < QUADRUPLE_FROM || rows == present ? 2 * present : 4 * present;
        return Math.clamp(Math.max(grown, rows + (-rows & (FIRST_CAPACITY - 1))), FIRST_CAPACITY, Page.MAX_ROWS);
    }

    private Page create(Archetype archetype) {
        if (!hasRoomFor(1)) {
            throw new Exhausted(archetype, limit);
        }
        Page page = new Page(nextId++, archetype, new PageColumn[archetype.components().length]);
        if (page.id() == byId.length) {
            byId = Arrays.copyOf(byId, byId.length * 2);
        }
        byId[page.id()] = page;
        archetype.pages = ComponentRegistry.append(archetype.pages, page);
        return page;
    }

    /** Must come before a restore or a load, which writes to pages directly. */
    public void announceChangeOfAll() {
        for (int id = 1; id < nextId; id++) {
            byId[id].announceChange();
        }
    }

    /** Makes a page ready for a change of its rows. A packed one gets arrays of its own again. */
    void unpack(Page page) {
        page.announceChange();
        if (page.packed) {
            reallocate(page, capacityFor(page.count, page.count));
        }
    }

    private void reallocate(Page page, int capacity) {
        relocate(page, new long[capacity], new HashMap<>(), 0);
        page.packed = false;
        page.refreshRowArrays();
    }

    /** Makes pages consecutive slices of one set of arrays, which has a column for every component of any of them. */
    public void pack(List<Page> slices) {
        long[] entities = new long[slices.stream().mapToInt(Page::count).sum()];
        Map<Component, PageColumn> shared = new HashMap<>();
        int start = 0;
        for (Page slice : slices) {
            relocate(slice, entities, shared, start);
            slice.packed = true;
            slice.refreshRowArrays();
            start += slice.count;
        }
        shared.values().forEach(column -> column.isUnpackedSideColumn = false);
    }

    /** Moves a page's rows into the target columns, and creates those that are missing from the map. */
    private void relocate(Page page, long[] entities, Map<Component, PageColumn> targets, int start) {
        page.announceChange();
        Component[] members = page.archetype().components();
        List<Component> present = componentsOn(page);
        addMissing(targets, present, entities.length);
        for (Component component : present) {
            PageColumn fresh = requireNonNull(targets.get(component));
            PageColumn old = component.on(page.id());
            if (old != null) {
                fresh.moveRows(old, page.start, start, page.count);
                old.dropReferences(page.start, page.end());
            }
            component.place(page, fresh);
        }
        Arrays.setAll(page.columns, position -> members[position].on(page));
        Arrays.setAll(
                page.sideColumns,
                position -> page.sideColumns[position].component().on(page));
        System.arraycopy(page.entities, page.start, entities, start, page.count);
        page.entities = entities;
        page.start = start;
        page.archetype().moved();
    }

    private static void addMissing(Map<Component, PageColumn> columns, List<Component> wanted, int capacity) {
        List<Component> missing = new ArrayList<>(wanted);
        missing.removeIf(columns::containsKey);
        ArrayLayout[] layouts = new ArrayLayout[missing.size()];
        Arrays.setAll(layouts, i -> missing.get(i).arrayLayout());
        Object[][] memory = ArrayLayout.allocateTogether(layouts, capacity);
        for (int i = 0; i < memory.length; i++) {
            columns.put(missing.get(i), new PageColumn(missing.get(i), capacity, memory[i]));
        }
    }

    /** Returns the archetype's components, then the sparse ones that have a column on this page. */
    public List<Component> componentsOn(Page page) {
        List<Component> found = new ArrayList<>(List.of(page.archetype().components()));
        for (PageColumn side : page.sideColumns) {
            found.add(side.component());
        }
        return found;
    }

    /** Returns a sparse component's column on a page, adding it if need be. That unpacks the page. */
    public PageColumn sideColumn(Page page, Component component) {
        PageColumn column = component.on(page.id());
        if (column == null) {
            unpack(page);
            column = new PageColumn(component, page.entities.length);
            component.place(page, column);
            page.sideColumns = ComponentRegistry.append(page.sideColumns, column);
            Arrays.sort(
                    page.sideColumns, Comparator.comparing(side -> side.schema().name()));
        }
        return column;
    }

    /** Frees an archetype's unused pages but one, which saves reallocating when its size hovers at a boundary. */
    void trim(Archetype archetype) {
        for (int index = archetype.pageCount() + 1; index < archetype.pages.length; index++) {
            release(archetype.pages[index]);
        }
    }

    /** Frees the one unused page that {@link #trim} leaves, unless it is too small to matter. */
    void releaseSparePage(Archetype archetype) {
        int spare = archetype.pageCount();
        if (spare < archetype.pages.length && archetype.pages[spare].entities.length >= QUADRUPLE_FROM) {
            release(archetype.pages[spare]);
        }
    }

    private void release(Page page) {
        if (page.entities.length > 0) {
            componentsOn(page).forEach(component -> component.place(page, null));
            Arrays.fill(page.columns, null);
            page.entities = Page.NO_ROWS;
            page.sideColumns = Page.NO_COLUMNS;
            page.refreshRowArrays();
        }
    }
}
