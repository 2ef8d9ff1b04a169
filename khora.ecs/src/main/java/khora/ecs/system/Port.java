package khora.ecs.system;

import java.util.Arrays;
import java.util.function.Consumer;
import khora.api.ecs.Block;
import khora.api.spi.SystemPort;
import khora.api.spi.SystemPort.Mode;
import khora.ecs.access.Core;
import khora.ecs.access.Transactions;
import khora.ecs.access.Visitor;
import khora.ecs.command.CommandBuffer;
import khora.ecs.query.OutOfLine;
import khora.ecs.query.Plan;
import khora.ecs.query.Ranges;
import khora.ecs.query.RowBlock;
import khora.ecs.query.RowFinder;
import khora.ecs.storage.Page;
import org.jspecify.annotations.Nullable;

/**
 * One system's blocks and its state on each worker.
 *
 * <p>Where blocks are isolated their bounds are observable, through sums and rollbacks, so they are cut from each
 * archetype's own rows and never across the slices of a packed page.
 */
final class Port implements SystemPort {
    /** Enough blocks to balance many workers, and few enough that each is long. */
    private static final int TARGET_BLOCKS = 128;

    private final Plan plan;
    private final Mode mode;
    private final int minBlockRows;
    private final boolean isolated;
    private final RowFinder finder;
    private final Ranges blocks;
    private final Lane[] lanes;
    private final Runnable onClose;

    final CommandBuffer[] commands;

    private boolean noting;
    private long unbookedNanos;

    /** What one worker uses. */
    private static final class Lane {
        final Visitor visitor;
        final RowBlock block;
        final @Nullable Transactions transactions;
        int commandMark;

        Lane(Visitor visitor, Plan plan) {
            this.visitor = visitor;
            this.transactions = visitor.transactions();
            this.block = new RowBlock(visitor, plan, transactions);
        }
    }

    Port(Core core, Plan plan, int owner, Mode mode, int minBlockRows, int workers, Runnable onClose) {
        this.plan = plan;
        this.mode = mode;
        this.minBlockRows = Math.min(minBlockRows, Page.MAX_ROWS);
        this.onClose = onClose;
        boolean transactional = mode != Mode.ONCE && plan.writesVersioned();
        isolated = transactional || mode == Mode.PARALLEL;
        finder = new RowFinder(plan, !isolated);
        blocks = isolated ? new Ranges() : finder.ranges();

        // A system on one thread needs one lane, whichever worker that turns out to be.
        lanes = new Lane[mode == Mode.PARALLEL ? workers : 1];
        commands = new CommandBuffer[lanes.length];
        SystemPermit permit = new SystemPermit(plan, mode == Mode.PARALLEL);
        Arrays.setAll(commands, _ -> new CommandBuffer(core.store(), owner));
        Arrays.setAll(lanes, worker -> {
            Transactions transactions = transactional ? new Transactions() : null;
            return new Lane(new Visitor(core, permit, this, commands[worker], transactions), plan);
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
        for (Lane lane : lanes) {
            lane.visitor.keepSlicesApart();
        }
    }

    @Override
    public int begin() {
        if (!isolated) {
            beginUnit(lanes[0], 0);
        }
        if (mode == Mode.ONCE) {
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
            for (Lane lane : lanes) {
                lane.block.noteCallersAs(unnoted ? plan : null);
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
        Lane lane = lane(worker);
        if (isolated) {
            beginUnit(lane, block);
        }
        if (mode != Mode.ONCE) {
            lane.block.pointAt(blocks, block);
        }
        OutOfLine.run(body, lane.block);
    }

    private static void beginUnit(Lane lane, int unit) {
        lane.visitor.beginUnit(unit);
        lane.commandMark = lane.visitor.commands().mark();
        if (lane.transactions != null) {
            lane.transactions.beginBlock();
        }
    }

    @Override
    public boolean leave(int worker, boolean completed) {
        Lane lane = lane(worker);
        lane.block.clear();
        boolean kept = !lane.block.takeRollback() && completed;
        if (!kept) {
            lane.visitor.commands().rollBackTo(lane.commandMark);
            if (lane.transactions != null) {
                lane.transactions.rollBackBlock();
            }
        }
        return kept;
    }

    private Lane lane(int worker) {
        return lanes[mode == Mode.PARALLEL ? worker : 0];
    }

    @Override
    public void end() {
        for (Lane lane : lanes) {
            if (lane.transactions != null) {
                lane.transactions.commit();
            }
        }
        plan.ignoreOwnWrites(false);
    }

    @Override
    public void charge(long nanos) {
        unbookedNanos += nanos;
    }

    /** Systems that read one component run side by side, so their times are added up only at the fence. */
    void book() {
        plan.charge(unbookedNanos);
        unbookedNanos = 0;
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
