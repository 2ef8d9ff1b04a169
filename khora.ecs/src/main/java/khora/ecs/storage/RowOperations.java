package khora.ecs.storage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;

/**
 * Adds, moves and removes rows, and keeps the entity index in step. An archetype stays dense: the hole that a row
 * leaves is filled with the last row. Any change first unpacks the page concerned.
 */
public final class RowOperations {
    private final ComponentRegistry components;
    private final ArchetypeGraph archetypes;
    private final PageAllocator pages;
    private final EntityIndex entityIndex;
    private final FastRowMover plain;
    private final List<Runnable> shrinkActions = new ArrayList<>();

    RowOperations(
            ComponentRegistry components,
            ArchetypeGraph archetypes,
            PageAllocator pages,
            EntityIndex entityIndex,
            ProvisionalIds provisionalIds) {
        this.components = components;
        this.archetypes = archetypes;
        this.pages = pages;
        this.entityIndex = entityIndex;
        this.plain = new FastRowMover(entityIndex, provisionalIds);
    }

    /**
     * Appends a row for a reserved entity, and returns the page, whose last row it is. The caller writes the values.
     */
    public Page insert(long entity, Archetype archetype) {
        Page last = archetype.last;
        if (last != null && last.count > 0 && last.plainArrays != null && last.count < last.entities.length) {
            assignRow(entity, last, last.count++);
            archetype.growWithinPage(1);
            return last;
        }
        Page page = extend(archetype, 1);
        int row = page.count - 1;
        assignRow(entity, page, row);
        for (PageColumn column : page.columns) {
            column.markAdded(row, row + 1);
        }
        return page;
    }

    /** Returns how many of so many new rows fit on the archetype's next page. */
    public static int fitting(Archetype archetype, int rows) {
        return Math.min(rows, Page.MAX_ROWS - (archetype.size & (Page.MAX_ROWS - 1)));
    }

    /** Adds as many blank rows as {@linkplain #fitting fit}, at the end of the page returned. */
    public Page extend(Archetype archetype, int rows) {
        int used = archetype.size & (Page.MAX_ROWS - 1);
        Page page = pages.withRoom(archetype, archetype.size >>> Page.ROW_BITS, used + rows);
        archetypes.list(archetype);
        archetype.grow(rows);
        page.count += rows;
        page.stamp = WriteStamp.WRITTEN;
        return page;
    }

    /** Records that an entity is in a row of an unpacked page. */
    public void assignRow(long entity, Page page, int row) {
        page.entities[row] = entity;
        page.stamp = WriteStamp.WRITTEN;
        entityIndex.place(entity, page.id(), row);
    }

    /**
     * Adds a component that an entity lacks, or removes one that it has. The entity moves to the last row of the page
     * returned.
     */
    public Page toggle(long entity, Page source, int slot, Component component, boolean gains) {
        Archetype to = archetypes.toggled(source.archetype(), component);
        Page target = plain.move(entity, source, slot, to, component, gains);
        return target != null ? target : move(entity, source, slot, to);
    }

    private Page move(long entity, Page source, int from, Archetype to) {
        pages.unpack(source);
        Page target = extend(to, 1);
        int row = target.count - 1;
        for (PageColumn column : target.columns) {
            PageColumn old = column.component().on(source.id());
            if (old == null) {
                column.markAdded(row, row + 1);
            } else {
                column.moveRow(old, from, row);
            }
        }
        moveSideRows(source, from, target, row, 1);
        fillHole(source, from);
        assignRow(entity, target, row);
        return target;
    }

    /** Removes an entity's row and frees its id. */
    public void delete(long entity, int location) {
        Page page = pages.at(location);
        pages.unpack(page);
        fillHole(page, EntityIndex.slot(location));
        entityIndex.release(entity);
        releaseMemoryIfDue();
    }

    private void fillHole(Page page, int row) {
        Archetype archetype = page.archetype();
        Page last = requireNonNull(archetype.last);
        int lastRow = last.count - 1;
        if (last != page || lastRow != row) {
            PageColumn[] into = page.columns;
            PageColumn[] from = last.columns;
            for (int position = 0; position < into.length; position++) {
                into[position].moveRow(from[position], lastRow, row);
            }
            dropSideRows(page, row, row + 1);
            moveSideRows(last, lastRow, page, row, 1);
            assignRow(last.entities[lastRow], page, row);
        }
        shorten(last, lastRow);
        archetype.grow(-1);
        if (lastRow == 0) {
            pages.trim(archetype);
        }
    }

    /** Moves every entity of one archetype to the end of another, in order. */
    public void moveAll(Archetype from, Archetype to) {
        pages.provide(to, from.size);
        for (int index = 0; index < from.pageCount(); index++) {
            Page source = from.pages[index];
            pages.unpack(source);
            for (int done = 0, rows; done < source.count; done += rows) {
                rows = fitting(to, source.count - done);
                moveRun(source, done, extend(to, rows), rows);
            }
        }
        resize(from, 0);
    }

    private void moveRun(Page source, int from, Page target, int rows) {
        int start = target.count - rows;
        for (PageColumn column : target.columns) {
            PageColumn old = column.component().on(source.id());
            if (old == null) {
                column.markAdded(start, start + rows);
            } else {
                column.moveRows(old, from, start, rows);
            }
        }
        moveSideRows(source, from, target, start, rows);
        for (int i = 0; i < rows; i++) {
            assignRow(source.entities[from + i], target, start + i);
        }
    }

    /** Removes every entity of an archetype, freeing the ids in row order. */
    public void deleteAll(Archetype archetype) {
        for (int index = 0; index < archetype.pageCount(); index++) {
            Page page = archetype.pages[index];
            for (int row = page.start; row < page.end(); row++) {
                entityIndex.release(page.entities[row]);
            }
        }
        resize(archetype, 0);
        releaseMemoryIfDue();
    }

    /** Adds an action that frees memory of its own whenever the world has lost most of its entities. */
    public void onShrink(Runnable action) {
        shrinkActions.add(action);
    }

    private void releaseMemoryIfDue() {
        if (entityIndex.isWorthCompacting()) {
            entityIndex.compact();
            archetypes.byRank().forEach(pages::releaseSparePage);
            shrinkActions.forEach(Runnable::run);
        }
    }

    /** Sets an archetype's size without touching the entity index. The caller fills in any new rows. */
    public void resize(Archetype archetype, int size) {
        if (size == archetype.size) {
            return;
        }
        int pageCount = Math.max(archetype.pageCount(), (size + Page.MAX_ROWS - 1) >>> Page.ROW_BITS);
        for (int index = 0; index < pageCount; index++) {
            int rows = Math.clamp(size - (long) index * Page.MAX_ROWS, 0, Page.MAX_ROWS);
            Page page = pages.withRoom(archetype, index, rows);
            if (rows < page.count) {
                shorten(page, rows);
            } else if (rows > page.count) {
                page.stamp = WriteStamp.WRITTEN;
            }
            page.count = rows;
        }
        archetype.grow(size - archetype.size);
        pages.trim(archetype);
    }

    private void shorten(Page page, int rows) {
        for (PageColumn column : page.columns) {
            column.dropReferences(rows, page.count);
        }
        dropSideRows(page, rows, page.count);
        page.stamp = WriteStamp.WRITTEN;
        page.count = rows;
    }

    /** Copies sparse values into rows that have none. */
    private void moveSideRows(Page source, int from, Page target, int to, int rows) {
        for (Component component : components.sparse()) {
            PageColumn old = component.on(source.id());
            if (old != null && (rows > 1 || old.isPresent(from))) {
                pages.sideColumn(target, component).moveRows(old, from, to, rows);
                component.domain().bump();
            }
        }
    }

    private void dropSideRows(Page page, int start, int end) {
        for (Component component : components.sparse()) {
            PageColumn column = component.on(page.id());
            for (int row = start; column != null && row < end; row++) {
                detach(column, row);
            }
        }
    }

    /** Adds a sparse component to a range of slots, and returns the column to write it to. May unpack the page. */
    public PageColumn attach(Component component, Page page, int fromSlot, int toSlot) {
        PageColumn column = pages.sideColumn(page, component);
        column.markStampWritten();
        column.presence().setAll(page.start + fromSlot, page.start + toSlot);
        column.markAdded(page.start + fromSlot, page.start + toSlot);
        component.domain().bump();
        return column;
    }

    /** Removes a sparse component from a row, if it is there. */
    public void detach(PageColumn column, int row) {
        if (column.isPresent(row)) {
            column.markStampWritten();
            column.presence().set(row, false);
            column.dropReferences(row, row + 1);
            column.component().domain().bump();
        }
    }
}
