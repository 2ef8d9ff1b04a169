package khora.ecs.system;

import java.util.Arrays;
import java.util.function.Consumer;
import khora.api.ecs.Block;
import khora.api.spi.SystemPort;
import khora.api.spi.SystemPort.Mode;
import khora.ecs.access.AccessContext;
import khora.ecs.access.BlockTransactions;
import khora.ecs.access.WorldParts;
import khora.ecs.command.CommandBuffer;
import khora.ecs.command.CommandChecksum;
import khora.ecs.event.EventLogs;
import khora.ecs.query.NonInlinedCall;
import khora.ecs.query.QueryPlan;
import khora.ecs.query.RowBlock;
import khora.ecs.query.RowFinder;
import khora.ecs.query.RowRanges;
import khora.ecs.storage.Page;
import org.jspecify.annotations.Nullable;

/**
 * Connects one system to the world: cuts its matching rows into blocks, and keeps its state on each worker.
 *
 * <p>The blocks of a parallel or transactional system are <em>isolated</em>: each succeeds or fails by itself. Sums and
 * rollbacks make their bounds observable, so they are cut from each archetype's own rows and never across the slices of
 * a packed page.
 */
final class SystemBinding implements SystemPort {
    /** Enough blocks to balance many workers, and few enough that each is long. */
    private static final int TARGET_BLOCKS = 128;

    private final QueryPlan plan;
    private final EventLogs events;
    private final boolean checked;
    private final Mode mode;
    private final int minBlockRows;
    private final boolean isolated;
    private final RowFinder finder;
    private final RowRanges blocks;
    private final WorkerState[] states;
    private final Runnable onClose;

    final CommandBuffer[] commands;

    private boolean noting;
    private long unrecordedNanos;

    /** What one worker uses. */
    private static final class WorkerState {
        final AccessContext context;
        final RowBlock block;
        final @Nullable BlockTransactions transactions;
        int commandMark;

        WorkerState(AccessContext context, QueryPlan plan) {
            this.context = context;
            this.transactions = context.transactions();
            this.block = new RowBlock(context, plan, transactions);
        }
    }

    SystemBinding(
            WorldParts parts, QueryPlan plan, int owner, Mode mode, int minBlockRows, int workers, Runnable onClose) {
        this.plan = plan;
        this.events = parts.events();
        this.checked = parts.checks() != null;
        this.mode = mode;
        this.minBlockRows = Math.min(minBlockRows, Page.MAX_ROWS);
        this.onClose = onClose;
        boolean transactional = mode.hasRows() && plan.writesVersioned();
        isolated = transactional || mode.isParallel() || mode == Mode.AMORTISED_ROWS;
        finder = new RowFinder(plan, !isolated);
        blocks = isolated ? new RowRanges() : finder.ranges();

        // A sequential system needs one state, whichever worker runs it.
        states = new WorkerState[mode.isParallel() ? workers : 1];
        commands = new CommandBuffer[states.length];
        SystemAccessPolicy policy =
                new SystemAccessPolicy(plan, mode.isParallel(), mode.isAmortised(), mode == Mode.PARTS);
        Arrays.setAll(commands, _ -> new CommandBuffer(parts.store(), owner));
        Arrays.setAll(states, worker -> {
            BlockTransactions transactions = transactional ? new BlockTransactions() : null;
            return new WorkerState(new AccessContext(parts, policy, this, commands[worker], transactions), plan);
        });
    }

    @Override
    public void restrictToTransients(boolean restricted) {
        for (CommandBuffer buffer : commands) {
            buffer.restrictToTransients(restricted ? plan.subject() : null);
        }
    }

    @Override
    public void ignorePacking() {
        finder.keepSlicesApart();
        for (WorkerState state : states) {
            state.context.keepSlicesApart();
        }
    }

    @Override
    public int begin() {
        if (!isolated) {
            beginUnit(states[0], 0);
        }
        if (!mode.hasRows()) {
            return 1;
        }
        if (finder.refresh(false) && isolated) {
            int blockRows = minBlockRows;
            while (blockRows < Page.MAX_ROWS && finder.ranges().rows() > blockRows * TARGET_BLOCKS) {
                blockRows *= 2;
            }
            blocks.cut(finder.ranges(), blockRows);
        }
        boolean unnoted = plan.countRun(blocks.rows(), plan);
        if (unnoted || noting) {
            noting = unnoted;
            for (WorkerState state : states) {
                state.block.noteCallersAs(unnoted ? plan : null);
            }
        }
        return blocks.count();
    }

    @Override
    public int rows() {
        return blocks.rows();
    }

    @Override
    public boolean isolatesBlocks() {
        return isolated;
    }

    @Override
    public int blockAt(int position) {
        return blocks.at(position);
    }

    @Override
    public void run(int worker, int block, Consumer<Block> body) {
        WorkerState state = stateOf(worker);
        if (isolated) {
            beginUnit(state, block);
        }
        if (mode.hasRows()) {
            state.block.pointAt(blocks, block);
        }
        if (!mode.isParallel() && !mode.isAmortised() && !checked) {
            NonInlinedCall.run(body, state.block);
            return;
        }
        EventLogs.ThreadState thread = events.currentThread();
        thread.system = plan.subject();
        thread.parallel = mode.isParallel();
        thread.amortised = mode.isAmortised();
        try {
            NonInlinedCall.run(body, state.block);
        } finally {
            thread.system = null;
        }
    }

    private static void beginUnit(WorkerState state, int unit) {
        state.context.beginUnit(unit);
        state.commandMark = state.context.commands().mark();
        if (state.transactions != null) {
            state.transactions.beginBlock();
        }
    }

    @Override
    public boolean leave(int worker, boolean completed) {
        WorkerState state = stateOf(worker);
        state.block.clear();
        state.context.endCallback();
        boolean kept = !state.block.takeRollback() && completed;
        if (!kept) {
            state.context.commands().rollBackTo(state.commandMark);
            if (state.transactions != null) {
                state.transactions.rollBackBlock();
            }
        }
        return kept;
    }

    private WorkerState stateOf(int worker) {
        return states[mode.isParallel() ? worker : 0];
    }

    @Override
    public void end() {
        for (WorkerState state : states) {
            if (state.transactions != null) {
                state.transactions.commit();
            }
        }
        plan.ignoreOwnWrites(false);
    }

    @Override
    public long commandChecksum() {
        return Arrays.stream(commands)
                .mapToLong(buffer -> CommandChecksum.of(buffer, events))
                .sum();
    }

    @Override
    public void charge(long nanos) {
        unrecordedNanos += nanos;
    }

    /**
     * Adds the system's time to its components' counters. That waits for the fence, since systems that read one
     * component run side by side.
     */
    void recordTime() {
        plan.charge(unrecordedNanos);
        unrecordedNanos = 0;
    }

    @Override
    public void close() {
        for (CommandBuffer buffer : commands) {
            buffer.release();
        }
        plan.close();
        onClose.run();
    }
}
