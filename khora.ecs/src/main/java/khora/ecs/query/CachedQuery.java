package khora.ecs.query;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import khora.api.ecs.Block;
import khora.api.ecs.Query;
import khora.api.ecs.Scope;
import khora.ecs.access.Core;
import khora.ecs.access.Visitor;
import khora.ecs.access.VisitorScope;
import khora.ecs.command.CommandBuffer;
import khora.ecs.entity.BulkEdits;
import khora.ecs.entity.Gate;
import khora.ecs.storage.Match;
import org.jspecify.annotations.Nullable;

/** A query. It belongs to the world's thread, except that systems and flows may run it through their own scopes. */
final class CachedQuery implements Query {
    private final Visitor world;
    private final Core core;
    private final Gate gate;
    private final Plan plan;

    /** The passes of the world's own thread. Those of other scopes are kept there. */
    private final List<Object> passes = new ArrayList<>();

    private final RowFinder finder;
    private final BulkEdits.Selection selection = new Selected();

    /** The system or flow that reads this query's changes, if one has. */
    private @Nullable Object changeReader;

    private int[] keys = {};
    private int[] blockKeys = {};
    private @Nullable RowBlock sortBlock;
    private boolean closed;

    CachedQuery(Visitor world, Plan plan) {
        this.world = world;
        this.core = world.core();
        this.gate = core.gate();
        this.plan = plan;
        this.finder = new RowFinder(plan, true);
    }

    @Override
    public void forEach(Consumer<Block> body) {
        requireOpen();
        gate.requireDirect("Query.forEach");
        CommandBuffer commands = world.commands();
        int mark = commands.mark();
        boolean nested = gate.isIterating();
        boolean completed = false;
        gate.enterLoop();
        try {
            idlePass(passes, world).run(body, nested);
            completed = true;
        } finally {
            gate.leaveLoop();
            if (!completed) {
                commands.rollBackTo(mark);
            }
            if (!nested) {
                core.fence().flush();
            }
        }
    }

    @Override
    public void forEach(Scope scope, Consumer<Block> body) {
        if (!(scope instanceof VisitorScope host) || host.visitor().core() != core) {
            throw new IllegalArgumentException(plan.subject() + " belongs to another world than the scope given.");
        }
        if (host.visitor().isWorld()) {
            forEach(body);
        } else {
            requireOpen();
            idlePass(host.attachments(), host.visitor()).run(body, true);
        }
    }

    private Pass idlePass(List<Object> known, Visitor visitor) {
        for (int i = 0; i < known.size(); i++) {
            if (known.get(i) instanceof Pass pass && pass.query == this && !pass.isRunning()) {
                return pass;
            }
        }
        if (!visitor.isWorld() && plan.watchers.length > 0) {
            claimChanges(visitor);
        }
        known.removeIf(attachment -> attachment instanceof Pass pass && pass.query.closed);
        Pass pass = new Pass(this, plan, visitor);
        known.add(pass);
        return pass;
    }

    /** Which of two readers got a change would follow timing, so a query's changes go to one. */
    private synchronized void claimChanges(Visitor visitor) {
        if (visitor.permit().isParallel() || (changeReader != null && changeReader != visitor.origin())) {
            throw new IllegalStateException(plan.subject()
                    + " filters on changes, so only one system or flow may run it, and not in parallel. Build a query"
                    + " for each.");
        }
        changeReader = visitor.origin();
    }

    @Override
    public synchronized int count() {
        requireOpen();
        finder.refreshUnfiltered();
        return finder.ranges().rows();
    }

    @Override
    public void addToAll(Record value) {
        requireStructural("addToAll");
        core.bulkEdits().add(selection, value);
    }

    @Override
    public void removeFromAll(Class<? extends Record> component) {
        requireStructural("removeFromAll");
        core.bulkEdits().remove(selection, core.store().components().of(component));
    }

    @Override
    public void despawnAll() {
        requireStructural("despawnAll");
        core.bulkEdits().despawn(selection);
    }

    @Override
    public void sort(SortKeys sortKeys) {
        requireStructural("sort");
        if (plan.filtersRows) {
            throw new IllegalStateException(plan.subject()
                    + " picks rows by changes or transient components, and only whole archetypes can be sorted. Sort"
                    + " with a query that does not.");
        }
        collectKeys(sortKeys);
        for (int i = 0, first = 0; i < plan.match.size(); i++) {
            core.sorter().sort(plan.match.get(i), keys, first);
            first += plan.match.get(i).size();
        }
        core.fence().flush();
    }

    private void collectKeys(SortKeys sortKeys) {
        finder.refreshUnfiltered();
        Ranges ranges = finder.ranges();
        if (keys.length < ranges.rows()) {
            keys = new int[ranges.rows() + ranges.rows() / 8];
        }
        if (sortBlock == null) {
            sortBlock = new RowBlock(world, plan, null);
        }
        RowBlock block = sortBlock;
        gate.enterLoop();
        try {
            for (int range = 0; range < ranges.count(); range++) {
                block.pointAt(ranges, range);
                if (blockKeys.length < block.end()) {
                    blockKeys = new int[block.end() * 2];
                }
                sortKeys.fill(block, blockKeys);
                System.arraycopy(blockKeys, block.start(), keys, block.offset(), block.end() - block.start());
            }
        } finally {
            gate.leaveLoop();
            block.clear();
        }
    }

    @Override
    public void close() {
        if (!closed) {
            if (!gate.isClosed()) {
                gate.requireStructural("Query.close");
                plan.close();
            }
            closed = true;
        }
    }

    private void requireStructural(String operation) {
        requireOpen();
        gate.requireStructural(operation);
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException(plan.subject() + " is closed. Build a new one.");
        }
    }

    private final class Selected implements BulkEdits.Selection {
        @Override
        public Match match() {
            return plan.match;
        }

        @Override
        public boolean isWhole() {
            return !plan.filtersRows;
        }

        @Override
        public long[] entities() {
            finder.refresh(false);
            Ranges ranges = finder.ranges();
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
