package khora.ecs.query;

import java.util.ArrayList;
import java.util.List;
import khora.api.ecs.Block;
import khora.api.ecs.Column;
import khora.api.ecs.ComponentType;
import khora.api.ecs.Entity;
import khora.api.spi.BlockIdentity;
import khora.ecs.access.Transactions;
import khora.ecs.access.Visitor;
import khora.ecs.access.VisitorScope;
import khora.ecs.storage.Cells;
import khora.ecs.storage.Component;
import khora.ecs.storage.Directory;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link Block}, so that the JIT inlines its methods into any loop. It is pointed at one
 * range after another.
 */
public final class RowBlock extends VisitorScope implements Block, BlockIdentity {
    private final Plan plan;
    private final Grants grants;
    private final @Nullable Transactions transactions;

    /** The watched cells whose arrays the callback may be writing. */
    private final List<Cells> exposed = new ArrayList<>();

    private int pageId = Directory.NOWHERE;
    private int start;
    private int end;
    private int offset;
    private boolean rolledBack;
    private @Nullable Object unnotedBody;

    /** Creates a block whose writes to versioned components go through transactions, if some are given. */
    public RowBlock(Visitor visitor, Plan plan, @Nullable Transactions transactions) {
        super(visitor);
        this.plan = plan;
        this.grants = plan.grants();
        this.transactions = transactions;
    }

    public void pointAt(Ranges ranges, int range) {
        endArrayWrites();
        pageId = ranges.pages[range].id();
        start = ranges.starts[range];
        end = ranges.ends[range];
        offset = ranges.offsets[range];
    }

    /** Leaves the block without rows, so that one kept past its callback reaches nothing. */
    public void clear() {
        endArrayWrites();
        pageId = Directory.NOWHERE;
        start = end = offset = 0;
    }

    private void endArrayWrites() {
        while (!exposed.isEmpty()) {
            exposed.removeLast().endArrayWrite(start, end);
        }
    }

    /** Has the next column that is taken note who took it, for finding hot fields; with null, no longer. */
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
        return core.store().pages().byId(pageId).entities()[row];
    }

    @Override
    public void copyEntities(long[] into, int position) {
        if (end > start) {
            System.arraycopy(core.store().pages().byId(pageId).entities(), start, into, position, end - start);
        }
    }

    @Override
    public boolean has(ComponentType<?, ?> type) {
        Component component = components.of(type);
        if (!grants.allow(component, Grants.NAMED)) {
            throw new IllegalStateException(plan.undeclared(component, false));
        }
        Cells cells = component.on(pageId);
        return cells != null && cells.isPresent(start);
    }

    @Override
    @SuppressWarnings("unchecked") // The component was found by the same type.
    public <C extends Column<?>> C read(ComponentType<?, C> type) {
        Component component = components.of(type);
        int granted = grants.of(component);
        Cells cells = cells(component, granted, Grants.READ);
        return (C) ((granted & Grants.ARRAYS) == 0 ? cells.reader() : cells.arrayReader());
    }

    @Override
    @SuppressWarnings("unchecked") // The component was found by the same type.
    public <C extends Column<?>> C write(ComponentType<?, C> type) {
        Component component = components.of(type);
        int granted = grants.of(component);
        Cells cells = cells(component, granted, Grants.WRITE);
        component.domain().bump();
        return (C) ((granted & Grants.ARRAYS) == 0 ? cells.writer() : arrayWriter(cells));
    }

    private Column<?> arrayWriter(Cells cells) {
        if (cells.component().isWatched() && !exposed.contains(cells)) {
            exposed.add(cells);
        }
        return cells.arrayWriter(start, end);
    }

    private Cells cells(Component component, int granted, int wanted) {
        if (unnotedBody != null) {
            plan.noteCallers(unnotedBody);
            unnotedBody = null;
        }
        Cells cells = component.on(pageId);
        if ((granted & wanted) == 0 || cells == null || !cells.isPresent(start)) {
            throw refusal(component, granted, wanted);
        }
        if (transactions != null && (granted & Grants.WRITE) != 0 && component.isVersioned()) {
            return transactions.open(cells, start, end, wanted == Grants.WRITE);
        }
        return cells;
    }

    private IllegalStateException refusal(Component component, int granted, int wanted) {
        if ((granted & wanted) == 0) {
            return new IllegalStateException(plan.undeclared(component, wanted == Grants.WRITE));
        }
        if (pageId == Directory.NOWHERE) {
            return new IllegalStateException(plan.subject() + " asked for the column of " + component
                    + " outside a block's callback, where there are no rows. Use a lookup.");
        }
        return new IllegalStateException(plan.subject() + " asked for " + component + ", which the block with "
                + new Entity(entity(start)) + " does not have. Check block.has first.");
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
        return visitor.origin();
    }

    @Override
    public int unit() {
        return visitor.unit();
    }
}
