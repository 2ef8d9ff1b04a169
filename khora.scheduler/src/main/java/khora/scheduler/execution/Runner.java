package khora.scheduler.execution;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import khora.api.ecs.Block;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.api.spi.SystemHost;
import khora.api.spi.SystemPort;
import khora.scheduler.declaration.BlockReduction;
import khora.scheduler.declaration.Declaration;
import khora.scheduler.declaration.Task;
import org.jspecify.annotations.Nullable;

/**
 * Runs one system: {@link #begin}, then each chunk on any worker, then {@link #end}. It outlives rebuilds of the graph,
 * and with it the system's pending changes and its measured cost. Whatever the system throws is caught and kept.
 */
public final class Runner {
    private final Declaration declaration;
    private final FrameState frame;
    private final Chunking chunking;
    private final @Nullable SystemPort port;
    private final BlockReduction[] reductions;
    private final Consumer<Block> body;
    private final AtomicLong sharedCost = new AtomicLong();
    private long lastCostNanos = Chunking.UNMEASURED;
    private int blocks;
    private int chunks;
    private @Nullable Throwable failure;
    private int failedBlock;

    public Runner(Declaration declaration, SystemHost host, FrameState frame, Chunking chunking, int workers) {
        this.declaration = declaration;
        this.frame = frame;
        this.chunking = chunking;
        this.body = block -> task().body().run(frame, block);
        this.reductions = declaration.reductions().toArray(BlockReduction[]::new);
        int minRows = declaration.minChunkSize() > 0 ? declaration.minChunkSize() : Chunking.DEFAULT_MIN_ROWS;
        this.port = declaration.task() instanceof Task.Blocks task
                ? host.open(declaration.name(), declaration.terms(), task.mode(), minRows, workers)
                : null;
        if (port != null && reductions.length > 0) {
            // A floating-point subtotal per block shows where the blocks end.
            port.ignorePacking();
        }
    }

    public Declaration declaration() {
        return declaration;
    }

    @Nullable
    SystemPort port() {
        return port;
    }

    /** Keeps the system's commands away from the simulation for as long as timing may skip it. */
    void setSkippable(boolean skippable) {
        if (port != null) {
            port.restrictToTransients(skippable);
        }
    }

    long lastCostNanos() {
        return lastCostNanos;
    }

    /** Returns the number of chunks in the last run. */
    public int chunks() {
        return chunks;
    }

    /** Says whether the system is to run now. Called at a fence. */
    boolean isDue(World world) {
        if ((declaration.every() > 1 && frame.beat % declaration.every() != 0)
                || !(declaration.modes().isEmpty() || declaration.modes().contains(frame.mode()))) {
            return false;
        }
        try {
            List<Predicate<Scope>> conditions = declaration.conditions();
            for (int i = 0; i < conditions.size(); i++) {
                if (!conditions.get(i).test(world)) {
                    return false;
                }
            }
            return true;
        } catch (Throwable e) {
            fail(0, e);
            return false;
        }
    }

    void runExclusive(World world) {
        try {
            ((Task.Exclusive) declaration.task()).body().run(frame, world);
        } catch (Throwable e) {
            fail(0, e);
        }
    }

    /** Returns the number of chunks to run, at least one. */
    int begin(SystemPort port) {
        chunks = 1;
        blocks = 0;
        try {
            int found = port.begin();
            for (BlockReduction reduction : reductions) {
                reduction.begin(port, port.isolatesBlocks() ? found : 1);
            }
            blocks = found;
            if (blocks > 1 && task().mode() == SystemPort.Mode.PARALLEL) {
                chunks = Math.min(blocks, chunking.chunks(port.rows(), declaration.minChunkSize(), lastCostNanos));
            }
        } catch (Throwable e) {
            fail(0, e);
        }
        return chunks;
    }

    /** Runs one of several chunks, each an equal share of the rows. */
    void runChunk(SystemPort port, int worker, int chunk) {
        long start = frame.now();
        int first = port.blockAt((int) ((long) port.rows() * chunk / chunks));
        int end = port.blockAt((int) ((long) port.rows() * (chunk + 1) / chunks));
        runBlocks(port, worker, first, end);
        sharedCost.addAndGet(frame.now() - start);
    }

    void runOnlyChunk(SystemPort port, int worker) {
        runBlocks(port, worker, 0, blocks);
    }

    private void runBlocks(SystemPort port, int worker, int first, int end) {
        for (int block = first; block < end; block++) {
            boolean completed = true;
            try {
                port.run(worker, block, body);
            } catch (Throwable e) {
                completed = false;
                fail(block, e);
            }
            if (!port.leave(worker, completed)) {
                for (BlockReduction reduction : reductions) {
                    reduction.drop(port.isolatesBlocks() ? block : 0);
                }
                if (!port.isolatesBlocks()) {
                    return;
                }
            }
        }
    }

    /** Ends a run that began at a time, and returns how long it took. */
    long end(SystemPort port, long startNanos) {
        try {
            port.end();
            for (BlockReduction reduction : reductions) {
                reduction.end();
            }
        } catch (Throwable e) {
            fail(blocks, e);
        }
        long elapsed = frame.now() - startNanos;
        lastCostNanos = Math.max(0, chunks == 1 ? elapsed : sharedCost.getAndSet(0));
        port.charge(lastCostNanos);
        return elapsed;
    }

    private Task.Blocks task() {
        return (Task.Blocks) declaration.task();
    }

    /** Keeps the failure of the first block, whichever was the first to happen. */
    private synchronized void fail(int block, Throwable cause) {
        if (failure == null || block < failedBlock) {
            failure = cause;
            failedBlock = block;
        }
        frame.anyFailed = true;
    }

    boolean hasFailed() {
        return failure != null;
    }

    /** Returns and forgets what the last run threw. */
    @Nullable
    Throwable takeFailure() {
        Throwable taken = failure;
        failure = null;
        return taken;
    }

    public void close() {
        if (port != null) {
            port.close();
        }
    }
}
