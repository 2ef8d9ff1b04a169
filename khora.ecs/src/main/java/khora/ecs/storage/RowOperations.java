package khora.ecs.storage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;

/**
 * Adds, moves and removes rows, and keeps the entity index in step. An archetype stays dense: the hole that a row
 * leaves is filled with the last row. Any change first unpacks the page concerned.
 */
public final class RowOperations {
    private final ArchetypeGraph archetypes;
    private final PageAllocator pages;
    private final EntityIndex entityIndex;
    private final ProvisionalIds provisionalIds;
    private final List<Runnable> shrinkActions = new ArrayList<>();

    RowOperations(
            ArchetypeGraph archetypes, PageAllocator pages, EntityIndex entityIndex, ProvisionalIds provisionalIds) {
        this.archetypes = archetypes;
        this.pages = pages;
        this.entityIndex = entityIndex;
        this.provisionalIds = provisionalIds;
    }

    /**
     * Appends a row for a reserved entity, and returns the page, whose last row it is. The caller writes the values.
     */
    public Page insert(long entity, Archetype archetype) {
        Page last = archetype.last;
        if (last != null && last.rowArrays != null && hasRoom(last)) {
            last.rowArrays.markAdded(last.count);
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

    /** Says whether an archetype's last page can take the next row as it is. */
    private static boolean hasRoom(Page last) {
        Archetype archetype = last.archetype();
        return last.count < last.entities.length
                && (last.count > 0 || (archetype.rank != Archetype.UNLISTED && last == archetype.pages[0]));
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
        Archetype from = source.archetype();
        Edge edge = archetypes.edge(from, component);
        Page target = edge.target.last;
        Page last = requireNonNull(from.last);
        if (target == null
                || source.rowArrays == null
                || last.rowArrays == null
                || !hasRoom(target)
                || provisionalIds.anyIssued()
                || (edge.page != target && !edge.prepare(source))) {
            return move(entity, source, slot, edge.target);
        }
        int row = target.count;
        source.rowArrays.move(slot, requireNonNull(edge.arrays), row, last.rowArrays, last.count - 1);
        target.count++;
        edge.target.growWithinPage(1);
        if (gains && component.changes().isWatched()) {
            component.on(target).markAdded(row);
        }
        if (source.sideColumns.length > 0) {
            moveSideRow(source, slot, target, row);
        }
        dropLastRow(source, slot, last);
        assignRow(entity, target, row);
        return target;
    }

    /** Does the same column by column, which works for any page, and carries along which columns hold provisional ids. */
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
        moveSideRow(source, from, target, row);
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
        Page last = requireNonNull(page.archetype().last);
        int lastRow = last.count - 1;
        if (page.rowArrays != null && last.rowArrays != null && !provisionalIds.anyIssued()) {
            page.rowArrays.fill(row, last.rowArrays, lastRow);
        } else {
            fillByColumns(page, row, last, lastRow);
        }
        dropLastRow(page, row, last);
    }

    /** Finishes filling a hole, once the table columns of the archetype's last row have been copied into it. */
    private void dropLastRow(Page page, int row, Page last) {
        Archetype archetype = page.archetype();
        int lastRow = last.count - 1;
        if (page.sideColumns.length + last.sideColumns.length > 0) {
            fillSideRow(page, row, last, lastRow);
        }
        if (last != page || lastRow != row) {
            assignRow(last.entities[lastRow], page, row);
        }
        last.stamp = WriteStamp.WRITTEN;
        last.count = lastRow;
        if (lastRow > 0) {
            archetype.growWithinPage(-1);
        } else {
            archetype.grow(-1);
            pages.trim(archetype);
        }
    }

    private void fillSideRow(Page page, int row, Page last, int lastRow) {
        dropSideRow(page, row);
        moveSideRow(last, lastRow, page, row);
        dropSideRow(last, lastRow);
    }

    private static void fillByColumns(Page page, int row, Page last, int lastRow) {
        last.announceChange();
        for (int position = 0; position < page.columns.length; position++) {
            page.columns[position].moveRow(last.columns[position], lastRow, row);
            last.columns[position].dropReferences(lastRow, lastRow + 1);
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
        for (PageColumn old : source.sideColumns) {
            pages.sideColumn(target, old.component()).moveRows(old, from, to, rows);
            old.component().domain().bump();
        }
    }

    private void moveSideRow(Page source, int from, Page target, int to) {
        for (PageColumn old : source.sideColumns) {
            if (old.isPresent(from)) {
                pages.sideColumn(target, old.component()).moveRow(old, from, to);
                old.component().domain().bump();
            }
        }
    }

    private void dropSideRow(Page page, int row) {
        for (PageColumn column : page.sideColumns) {
            column.detach(row);
        }
    }

    private void dropSideRows(Page page, int start, int end) {
        for (PageColumn column : page.sideColumns) {
            for (int row = start; row < end; row++) {
                column.detach(row);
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
}
