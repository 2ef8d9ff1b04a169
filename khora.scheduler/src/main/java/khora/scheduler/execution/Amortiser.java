package khora.scheduler.execution;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import khora.api.ecs.Block;
import khora.api.spi.SystemPort;
import khora.scheduler.declaration.AgentState;
import khora.scheduler.declaration.SystemDeclaration.Task;
import org.jspecify.annotations.Nullable;

/**
 * Runs the blocks of one amortised system until its time is up. {@link BlockQueue} says in which order, and {@link
 * RestOfFrame} how much of the frame must be left. One thread uses it at a time.
 */
final class Amortiser {
    private static final int MAX_NUMBERED_BLOCKS = 1 << 20;

    private final Task.Amortised task;
    private final SystemPort port;
    private final @Nullable AgentState agent;
    private final FrameState frame;
    private final ObjIntConsumer<Throwable> onFailure;
    private final BlockQueue queue = new BlockQueue();
    private final RestOfFrame rest = new RestOfFrame();
    private final Consumer<Block> rate = this::rate;
    private final Consumer<Block> work = this::work;

    /** How long each block took the last time and the time before, or 0 if it has not run that often. */
    private long[] lastNanos = {};

    private long[] earlierNanos = {};

    /** The block that {@link #rate} or {@link #work} is called for. */
    private int current;

    /** Whether the system has run in a frame from which {@link #rest} has yet to learn. */
    private boolean hasRun;

    private long endNanos;
    private long restBeganNanos;

    Amortiser(
            Task.Amortised task,
            SystemPort port,
            @Nullable AgentState agent,
            FrameState frame,
            ObjIntConsumer<Throwable> onFailure) {
        this.task = task;
        this.port = port;
        this.agent = agent;
        this.frame = frame;
        this.onFailure = onFailure;
    }

    /** Runs the system once, given the number of blocks that its port has found. */
    void run(int worker, int portBlocks) {
        int blocks = task instanceof Task.AmortisedNumbers numbers ? countBlocks(numbers) : portBlocks;
        if (blocks > 0) {
            queue.resize(blocks);
            if (blocks > lastNanos.length) {
                lastNanos = Arrays.copyOf(lastNanos, queue.capacity());
                earlierNanos = Arrays.copyOf(earlierNanos, queue.capacity());
            }
            for (int block = 0; block < blocks; block++) {
                call(worker, block, rate);
            }
            queue.order();
            runWhileThereIsTime(worker, blocks);
        }
        hasRun = true;
        endNanos = frame.now();
    }

    private int countBlocks(Task.AmortisedNumbers numbers) {
        try {
            int blocks = numbers.blocks().getAsInt();
            if (blocks < 0 || blocks > MAX_NUMBERED_BLOCKS) {
                throw new IllegalStateException(
                        "An amortised system has from 0 to " + MAX_NUMBERED_BLOCKS + " blocks, not " + blocks + ".");
            }
            return blocks;
        } catch (Throwable e) {
            onFailure.accept(e, 0);
            return 0;
        }
    }

    private void runWhileThereIsTime(int worker, int blocks) {
        double reserved = rest.reserveNanos(frame.budgetNanos());
        long start = frame.now();
        long now = start;
        int done = 0;
        boolean hasBudget = true;
        while (done < blocks && hasBudget) {
            int block = queue.peek();
            if (done > 0 && expectedNanos(block, (now - start) / done) > frame.nanosLeft(now) - reserved) {
                break;
            }
            queue.markDone(block);
            call(worker, block, work);
            long took = frame.now() - now;
            earlierNanos[block] = lastNanos[block];
            lastNanos[block] = took;
            now += took;
            done++;
            hasBudget = agent == null || agent.spend(took);
        }
        if (agent != null) {
            agent.endAmortisedRun(now - start, (double) done / blocks);
        }
    }

    /**
     * Takes the shorter of a block's last two times, so that one interruption does not make it look too long to start.
     */
    private long expectedNanos(int block, long meanOfThisRun) {
        if (lastNanos[block] == 0) {
            return meanOfThisRun;
        }
        return earlierNanos[block] == 0 ? lastNanos[block] : Math.min(lastNanos[block], earlierNanos[block]);
    }

    /** Calls the system's code for a block. One that throws does not keep the others from their turn. */
    private void call(int worker, int block, Consumer<Block> body) {
        current = block;
        boolean completed = true;
        try {
            port.run(worker, task instanceof Task.AmortisedRows ? block : 0, body);
        } catch (Throwable e) {
            completed = false;
            onFailure.accept(e, block);
        }
        port.leave(worker, completed);
    }

    private void rate(Block block) {
        if (task instanceof Task.AmortisedRows rows) {
            queue.rate(current, rows.significance().applyAsDouble(block));
        } else {
            queue.rate(current, ((Task.AmortisedNumbers) task).significance().applyAsDouble(current));
        }
    }

    private void work(Block block) {
        if (task instanceof Task.AmortisedRows rows) {
            rows.body().run(frame, block);
        } else {
            ((Task.AmortisedNumbers) task).body().run(frame, block, current);
        }
    }

    /**
     * Notes when the rest of the frame began: with the first system that started after this one had ended, or else now.
     * Time spent only waiting for a system that ran beside this one does not count, since this one could have used it.
     */
    void endStage(SystemNode[] stage) {
        restBeganNanos = frame.now();
        for (SystemNode node : stage) {
            if (node.startNanos - endNanos >= 0 && node.startNanos - restBeganNanos < 0) {
                restBeganNanos = node.startNanos;
            }
        }
    }

    /** Learns from the frame before this one, if the system ran in it. */
    void learnRestOfFrame() {
        if (hasRun) {
            rest.add(frame.lastEndNanos() - restBeganNanos);
            hasRun = false;
        }
    }
}
