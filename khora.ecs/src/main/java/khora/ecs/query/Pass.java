package khora.ecs.query;

import java.util.function.Consumer;
import khora.api.ecs.Block;
import khora.ecs.access.Observations;
import khora.ecs.access.Permit;
import khora.ecs.access.Permit.Use;
import khora.ecs.access.Visitor;
import khora.ecs.storage.Component;
import khora.ecs.storage.Watcher;
import org.jspecify.annotations.Nullable;

/** What one loop over a query needs. A query has one for each scope that runs it, and for each level of nesting. */
final class Pass {
    final CachedQuery query;

    private final Plan plan;
    private final RowFinder finder;
    private final RowBlock block;

    /** Whether the visitor could be holding a writable column of a watched component. */
    private final boolean mayWriteWatched;

    /** Set if the visitor's view is cached, and no epoch follows which entities the query matches. */
    private final @Nullable Observations unbounded;

    private boolean running;

    Pass(CachedQuery query, Plan plan, Visitor visitor) {
        this.query = query;
        this.plan = plan;
        Permit permit = visitor.permit();
        for (Component component : plan.named) {
            permit.observe(component.domain());
            if (plan.grants().allow(component, Grants.READ)) {
                permit.require(component, Use.READ);
            }
            if (plan.grants().allow(component, Grants.WRITE)) {
                permit.require(component, Use.WRITE);
            }
        }
        boolean writes = false;
        for (Watcher watcher : plan.watchers) {
            writes |= permit.refusal(watcher.component(), Use.WRITE) == null;
        }
        mayWriteWatched = writes;
        unbounded = plan.requiresNothing ? permit.observations() : null;
        finder = new RowFinder(plan, visitor.joinsSlices());
        block = new RowBlock(visitor, plan, null);
    }

    boolean isRunning() {
        return running;
    }

    void run(Consumer<Block> body, boolean nested) {
        if (unbounded != null) {
            unbounded.noteAllEntities();
        }
        running = true;
        try {
            finder.refresh(nested && mayWriteWatched);
            Ranges ranges = finder.ranges();
            if (plan.countRun(ranges.rows(), body.getClass())) {
                block.noteCallersAs(body.getClass());
            }
            for (int range = 0; range < ranges.count(); range++) {
                block.pointAt(ranges, range);
                OutOfLine.runIfLong(body, block);
            }
        } finally {
            running = false;
            block.clear();
            block.noteCallersAs(null);
            plan.ignoreOwnWrites(nested);
        }
    }
}
