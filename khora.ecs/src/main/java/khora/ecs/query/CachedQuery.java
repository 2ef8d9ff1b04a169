package khora.ecs.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import khora.api.ecs.Block;
import khora.api.ecs.Entity;
import khora.api.ecs.Query;
import khora.api.ecs.Scope;
import khora.api.spi.Owner;
import khora.ecs.access.AccessContext;
import khora.ecs.access.ContextScope;
import khora.ecs.access.WorldParts;
import khora.ecs.command.CommandBuffer;
import khora.ecs.entity.BulkOperations;
import khora.ecs.entity.MutationGuard;
import khora.ecs.storage.ArchetypeMatch;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.Page;
import org.jspecify.annotations.Nullable;

/**
 * Implements a query. It belongs to the world's thread, except that systems and flows may run it through their own
 * scopes.
 */
final class CachedQuery implements Query {
    private final AccessContext world;
    private final WorldParts parts;
    private final MutationGuard guard;
    private final QueryPlan plan;
    private final Owner owner;

    /** The reusable runs of the world's own thread. Other scopes keep theirs as attachments. */
    private final List<Object> runs = new ArrayList<>();

    private final RowFinder finder;
    private final BulkOperations.Selection selection = new Selected();

    /** The system or flow that reads this query's changes, if one has. */
    private @Nullable Object changeReader;

    private @Nullable QuerySorter sorter;
    private boolean closed;

    CachedQuery(AccessContext world, QueryPlan plan) {
        this.world = world;
        this.parts = world.parts();
        this.guard = parts.guard();
        this.plan = plan;
        this.owner = parts.owners().current();
        this.finder = new RowFinder(plan, true);
    }

    @Override
    public void forEach(Consumer<Block> body) {
        requireOpen();
        guard.requireDirect("Query.forEach");
        CommandBuffer commands = world.commands();
        int mark = commands.mark();
        boolean nested = guard.isIterating();
        boolean completed = false;
        guard.enterLoop();
        try {
            idleRun(runs, world).run(body, nested);
            completed = true;
        } finally {
            guard.leaveLoop();
            if (!completed) {
                commands.rollBackTo(mark);
            }
            if (!nested) {
                world.endCallback();
                parts.fence().flush();
            }
        }
    }

    @Override
    public void forEach(Scope scope, Consumer<Block> body) {
        if (!(scope instanceof ContextScope host) || host.context().parts() != parts) {
            throw new IllegalArgumentException(plan.subject() + " belongs to another world than the scope given.");
        }
        if (host.context().isWorld()) {
            forEach(body);
        } else {
            requireOpen();
            idleRun(host.attachments(), host.context()).run(body, true);
        }
    }

    private QueryRun idleRun(List<Object> known, AccessContext context) {
        for (int i = 0; i < known.size(); i++) {
            if (known.get(i) instanceof QueryRun run && run.query == this && !run.isRunning()) {
                return run;
            }
        }
        if (!context.isWorld() && plan.watchers.length > 0) {
            claimChanges(context);
        }
        known.removeIf(attachment -> attachment instanceof QueryRun run && run.query.isClosed());
        QueryRun run = new QueryRun(this, plan, context);
        known.add(run);
        return run;
    }

    /**
     * Makes a system or flow the one reader of this query's changes. With two, timing would decide which of them saw a
     * change.
     */
    private synchronized void claimChanges(AccessContext context) {
        if (context.policy().isParallel() || (changeReader != null && changeReader != context.origin())) {
            throw new IllegalStateException(plan.subject()
                    + " filters on changes, so only one system or flow may run it, and not in parallel. Build a query"
                    + " for each.");
        }
        changeReader = context.origin();
    }

    @Override
    public boolean matches(Entity entity) {
        return matches(world.idOf(entity));
    }

    @Override
    public boolean matches(long entity) {
        requireOpen();
        int location = parts.store().entityIndex().locate(entity);
        if (location == EntityIndex.NOWHERE) {
            return false;
        }
        Page page = parts.store().pages().at(location);
        int row = page.row(location);
        return plan.match.accepts(page.archetype()) && RowFinder.passing(plan, page, row / Long.SIZE, 1L << row) != 0;
    }

    @Override
    public synchronized int count() {
        requireOpen();
        finder.refreshUnfiltered();
        return finder.ranges().rows();
    }

    @Override
    public synchronized long entityAt(int position) {
        if (plan.filtersRows || plan.looksAtRows) {
            throw new IllegalStateException(
                    plan.subject()
                            + " names changes, links or sparse components, so it has no fixed positions. Keep the ids with Block.copyEntities.");
        }
        Objects.checkIndex(position, count());
        RowRanges ranges = finder.ranges();
        int range = ranges.at(position + 1) - 1;
        return ranges.pages[range].entities()[ranges.starts[range] + position - ranges.offsets[range]];
    }

    @Override
    public void addToAll(Record value) {
        requireStructural("addToAll");
        parts.bulkOperations().add(selection, value);
        parts.errors().rethrow();
    }

    @Override
    public void removeFromAll(Class<? extends Record> component) {
        requireStructural("removeFromAll");
        parts.bulkOperations().remove(selection, parts.store().components().of(component));
        parts.errors().rethrow();
    }

    @Override
    public void despawnAll() {
        requireStructural("despawnAll");
        parts.bulkOperations().despawn(selection);
        parts.errors().rethrow();
    }

    @Override
    public void sort(SortKeys sortKeys) {
        requireStructural("sort");
        sorter().sortAll(sortKeys);
        parts.fence().flush();
    }

    @Override
    public void sortGradually(long turn, int maxRows, SortKeys sortKeys) {
        requireStructural("sortGradually");
        sorter().sortSome(turn, maxRows, sortKeys);
        parts.fence().flush();
    }

    private QuerySorter sorter() {
        if (sorter == null) {
            sorter = new QuerySorter(world, plan, finder);
        }
        return sorter;
    }

    @Override
    public void close() {
        if (!closed) {
            if (!guard.isClosed()) {
                guard.requireStructural("Query.close");
                plan.close();
            }
            closed = true;
        }
    }

    private void requireStructural(String operation) {
        requireOpen();
        guard.requireStructural(operation);
    }

    private boolean isClosed() {
        return closed || owner.isClosed();
    }

    private void requireOpen() {
        if (isClosed()) {
            throw new IllegalStateException(plan.subject() + " is closed. Build a new one.");
        }
    }

    private final class Selected implements BulkOperations.Selection {
        @Override
        public ArchetypeMatch match() {
            return plan.match;
        }

        @Override
        public boolean isWhole() {
            return !plan.filtersRows;
        }

        @Override
        public long[] entities() {
            finder.refresh(false);
            RowRanges ranges = finder.ranges();
            long[] entities = new long[ranges.rows()];
            for (int range = 0; range < ranges.count(); range++) {
                int start = ranges.starts[range];
                System.arraycopy(
                        ranges.pages[range].entities(),
                        start,
                        entities,
                        ranges.offsets[range],
                        ranges.ends[range] - start);
            }
            return entities;
        }
    }
}
