package khora.ecs.query;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import khora.api.ecs.Block;
import khora.api.ecs.Column;
import khora.api.ecs.ComponentType;
import khora.api.ecs.Entity;
import khora.api.ecs.Row;
import khora.api.spi.BlockIdentity;
import khora.ecs.access.AccessContext;
import khora.ecs.access.BlockTransactions;
import khora.ecs.access.ContextScope;
import khora.ecs.access.MisuseChecks;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.PageColumn;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link Block}, so that the JIT inlines its methods into any loop. It is pointed at one
 * range after another.
 */
public final class RowBlock extends ContextScope implements Block, BlockIdentity {
    private final QueryPlan plan;
    private final DeclaredAccess access;
    private final @Nullable BlockTransactions transactions;

    /** The watched columns whose arrays the callback may be writing directly. */
    private final List<PageColumn> exposed = new ArrayList<>();

    private int pageId = EntityIndex.NOWHERE;
    private int start;
    private int end;
    private int offset;
    private boolean rolledBack;

    /** Counts the ranges that it has been pointed at, so that the checked mode can tell a column of an earlier one. */
    private int visits;

    private @Nullable Object unnotedBody;

    /** Creates a block whose writes to versioned components go through transactions, if some are given. */
    public RowBlock(AccessContext context, QueryPlan plan, @Nullable BlockTransactions transactions) {
        super(context, false);
        this.plan = plan;
        this.access = plan.access();
        this.transactions = transactions;
    }

    public void pointAt(RowRanges ranges, int range) {
        endArrayWrites();
        visits++;
        pageId = ranges.pages[range].id();
        start = ranges.starts[range];
        end = ranges.ends[range];
        offset = ranges.offsets[range];
    }

    /** Leaves the block without rows, so that one kept past its callback reaches nothing. */
    public void clear() {
        endArrayWrites();
        visits++;
        pageId = EntityIndex.NOWHERE;
        start = end = offset = 0;
    }

    private void endArrayWrites() {
        while (!exposed.isEmpty()) {
            exposed.removeLast().endArrayWrite(start, end);
        }
    }

    /**
     * Makes the next request for a column record its callers under this loop body, for finding hot fields. Null cancels
     * that.
     */
    public void noteCallersAs(@Nullable Object body) {
        unnotedBody = body;
    }

    /** Says whether the callback asked for a rollback, and forgets it. */
    public boolean takeRollback() {
        boolean asked = rolledBack;
        rolledBack = false;
        return asked;
    }

    @Override
    public int start() {
        return start;
    }

    @Override
    public int end() {
        return end;
    }

    @Override
    public int offset() {
        return offset;
    }

    @Override
    public long entity(int row) {
        if (row < start || row >= end) {
            throw new IndexOutOfBoundsException("Row " + row + " is outside the block's " + start + " to " + end);
        }
        return parts.store().pages().byId(pageId).entities()[row];
    }

    @Override
    public void copyEntities(long[] into, int position) {
        if (end > start) {
            System.arraycopy(parts.store().pages().byId(pageId).entities(), start, into, position, end - start);
        }
    }

    @Override
    public boolean has(ComponentType<?, ?> type) {
        Component component = components.of(type);
        if (!access.allow(component, DeclaredAccess.NAMED)) {
            throw new IllegalStateException(plan.undeclared(component, false));
        }
        PageColumn column = component.on(pageId);
        return column != null && column.isPresent(start);
    }

    @Override
    @SuppressWarnings("unchecked") // The component was found by the same type.
    public <C extends Column<?>> C read(ComponentType<?, C> type) {
        Component component = components.of(type);
        int granted = access.of(component);
        PageColumn column = column(component, granted, DeclaredAccess.READ);
        if (checks != null) {
            return (C) checkedAccessor(column, false, granted);
        }
        return (C) ((granted & DeclaredAccess.ARRAYS) == 0 ? column.reader() : column.arrayReader());
    }

    @Override
    @SuppressWarnings("unchecked") // The component was found by the same type.
    public <C extends Column<?>> C write(ComponentType<?, C> type) {
        Component component = components.of(type);
        int granted = access.of(component);
        PageColumn column = column(component, granted, DeclaredAccess.WRITE);
        component.domain().bump();
        Column<?> writer = (granted & DeclaredAccess.ARRAYS) == 0 ? column.writer() : arrayWriter(column);
        return (C) (checks == null ? writer : checkedAccessor(column, true, granted));
    }

    private Column<?> checkedAccessor(PageColumn column, boolean writable, int granted) {
        int visit = visits;
        return column.checkedAccessor(writable, (granted & DeclaredAccess.ARRAYS) != 0, row -> {
            if (visits != visit) {
                throw MisuseChecks.keptTooLong(plan.subject(), "the column of " + column.component(), "its block");
            }
            if (row < start || row >= end) {
                throw new IndexOutOfBoundsException(plan.subject() + " used row " + row + " of " + column.component()
                        + ", outside its block's rows " + start + " to " + (end - 1)
                        + ". Loop from block.start() to before"
                        + " block.end(), and reach other entities with a lookup.");
            }
            return row;
        });
    }

    private Column<?> arrayWriter(PageColumn column) {
        if (column.component().changes().isWatched() && !exposed.contains(column)) {
            exposed.add(column);
        }
        return column.arrayWriter(start, end);
    }

    private PageColumn column(Component component, int granted, int wanted) {
        if (unnotedBody != null) {
            plan.noteCallers(unnotedBody);
            unnotedBody = null;
        }
        PageColumn column = component.on(pageId);
        if ((granted & wanted) == 0 || column == null || !column.isPresent(start)) {
            throw refusal(component, granted, wanted);
        }
        if (transactions != null && (granted & DeclaredAccess.WRITE) != 0 && component.isVersioned()) {
            return transactions.open(column, start, end, wanted == DeclaredAccess.WRITE);
        }
        return column;
    }

    private IllegalStateException refusal(Component component, int granted, int wanted) {
        if ((granted & wanted) == 0) {
            return new IllegalStateException(plan.undeclared(component, wanted == DeclaredAccess.WRITE));
        }
        component.requireNotRelation();
        if (pageId == EntityIndex.NOWHERE) {
            return new IllegalStateException(plan.subject() + " asked for the column of " + component
                    + " outside a block's callback, where there are no rows. Use a lookup.");
        }
        return new IllegalStateException(plan.subject() + " asked for " + component + ", which the block with "
                + new Entity(entity(start)) + " does not have. Check block.has first.");
    }

    @Override
    public void each(Consumer<Row> body) {
        for (int i = start; i < end; i++) {
            BlockRow row = new BlockRow(this, i);
            try {
                body.accept(row);
            } finally {
                row.close();
            }
        }
    }

    @Override
    public void rollback() {
        if (transactions == null) {
            throw new IllegalStateException(plan.subject()
                    + " has no transaction to roll back. Only a system that writes a versioned component has one.");
        }
        rolledBack = true;
    }

    @Override
    public Object origin() {
        return context.origin();
    }

    @Override
    public int unit() {
        return context.unit();
    }
}
