package khora.ecs.access;

import khora.api.ecs.Column;
import khora.api.ecs.Lookup;
import khora.ecs.access.Permit.Use;
import khora.ecs.entity.Gate;
import khora.ecs.storage.Cells;
import khora.ecs.storage.Component;
import khora.ecs.storage.Directory;
import khora.ecs.storage.Pages;
import khora.ecs.storage.Traffic;
import org.jspecify.annotations.Nullable;

/** A lookup. It remembers a page id rather than the cells, because storing a reference costs a GC barrier. */
final class Cursor<C extends Column<?>> implements Lookup<C> {
    private final Visitor visitor;
    private final Component component;
    private final Directory directory;
    private final Pages pages;
    private final boolean writable;

    /** Set only for the world's own cursors, which a system must not borrow. */
    private final @Nullable Gate gate;

    /** Set only if the component's rows may be in a transaction. */
    private final @Nullable Transactions transactions;

    private int pageId;
    private int row;
    private int finds;

    Cursor(Visitor visitor, Component component) {
        this.visitor = visitor;
        this.component = component;
        this.directory = visitor.core().store().directory();
        this.pages = visitor.core().store().pages();
        this.writable = visitor.permit().refusal(component, Use.WRITE) == null;
        this.gate = visitor.isWorld() ? visitor.core().gate() : null;
        this.transactions = component.isVersioned() ? visitor.transactions() : null;
    }

    @Override
    public int find(long entity) {
        if (gate != null && !gate.isDirect()) {
            visitor.require(component, Use.READ);
        }
        if ((++finds & (Traffic.LOOKUPS_PER_COUNT - 1)) == 0) {
            component.traffic().lookups += Traffic.LOOKUPS_PER_COUNT;
        }
        int location = directory.locate(entity);
        pageId = Directory.pageId(location);
        return transactions == null && component.readerOn(pageId) != null
                ? Directory.slot(location)
                : findTheLongWay(location);
    }

    private int findTheLongWay(int location) {
        Cells cells = component.on(pageId);
        if (cells == null) {
            return ABSENT;
        }
        row = pages.at(location).row(location);
        if (!cells.isPresent(row)) {
            pageId = Directory.NOWHERE;
            return ABSENT;
        }
        return row;
    }

    @Override
    @SuppressWarnings("unchecked") // The component was found by the same type.
    public C read() {
        Column<?> reader = component.readerOn(pageId);
        if (reader != null && transactions == null) {
            return (C) reader;
        }
        Cells cells = found();
        return (C) (transactions == null ? cells : transactions.visible(cells, row)).reader();
    }

    @Override
    @SuppressWarnings("unchecked") // The component was found by the same type.
    public C write() {
        if (!writable) {
            visitor.require(component, Use.WRITE);
        }
        Cells cells = found();
        component.domain().bump();
        return (C) cells.writer();
    }

    private Cells found() {
        Cells cells = component.on(pageId);
        if (cells == null) {
            throw new IllegalStateException("The lookup of " + component
                    + " is not on an entity. Check that find did not return Lookup.ABSENT.");
        }
        return cells;
    }
}
