package khora.scheduler.execution;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import khora.api.ecs.Block;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.api.spi.BlockIdentity;
import khora.api.spi.ContextLoader;
import khora.api.spi.Owner;
import khora.api.spi.SystemHost;
import khora.api.spi.SystemPort;
import khora.scheduler.declaration.BlockReduction;
import khora.scheduler.declaration.SystemDeclaration;
import khora.scheduler.declaration.SystemDeclaration.Task;
import org.jspecify.annotations.Nullable;

/**
 * Runs one system's code. A run is {@link #begin}, then each chunk on any worker, then {@link #end}. Whatever the
 * system throws is caught, and kept until the frame thread reports it.
 *
 * <p>A runner lives as long as its system is registered. Unlike a {@link SystemNode} it survives rebuilds of the graph,
 * so the system keeps its measured cost and the changes that its filters have not seen yet.
 */
public final class SystemRunner {
    /** A part's number goes into provisional ids, which have room for so many. */
    private static final int MAX_PARTS = 1 << 20;

    private final SystemDeclaration declaration;
    private final Owner owner;
    private final FrameState frame;
    private final ChunkPolicy chunkPolicy;
    /** The system's access to the world, or null for an exclusive system, which gets the world itself. */
    private final @Nullable SystemPort port;

    /** The context class loader for all of the system's code, on whichever thread it runs. */
    private final @Nullable ClassLoader loader;

    /** Chooses and runs the blocks of an amortised system, and is null for any other. */
    private final @Nullable Amortiser amortiser;

    private final BlockReduction[] reductions;
    private final boolean parallel;
    private final boolean inParts;
    private final Consumer<Block> body;
    /** The total time that this run's chunks have taken, on all workers. */
    private final AtomicLong chunkCostNanos = new AtomicLong();

    private long lastCostNanos = ChunkPolicy.UNMEASURED;
    /** How long it has run in this frame, from the start of each run to its end. */
    private long frameNanos;

    private int blocks;
    private int chunks;
    private @Nullable Throwable failure;
    private int failedBlock;

    public SystemRunner(
            SystemDeclaration declaration,
            Owner owner,
            SystemHost host,
            FrameState frame,
            ChunkPolicy chunkPolicy,
            int workers) {
        this.declaration = declaration;
        this.owner = owner;
        this.frame = frame;
        this.chunkPolicy = chunkPolicy;
        this.body = declaration.task() instanceof Task.Parts parts
                ? block -> parts.body().run(frame, block, ((BlockIdentity) block).unit())
                : block -> task().body().run(frame, block);
        this.loader = ContextLoader.of(
                switch (declaration.task()) {
                    case Task.Blocks task -> task.body();
                    case Task.Parts task -> task.body();
                    case Task.AmortisedRows task -> task.body();
                    case Task.AmortisedNumbers task -> task.body();
                    case Task.Exclusive task -> task.body();
                });
        this.reductions = declaration.reductions().toArray(BlockReduction[]::new);
        int minRows = declaration.minChunkSize() > 0 ? declaration.minChunkSize() : ChunkPolicy.DEFAULT_MIN_ROWS;
        SystemPort.Mode mode = switch (declaration.task()) {
            case Task.Blocks task -> task.mode();
            case Task.Parts _ -> SystemPort.Mode.PARTS;
            case Task.AmortisedRows _ -> SystemPort.Mode.AMORTISED_ROWS;
            case Task.AmortisedNumbers _ -> SystemPort.Mode.AMORTISED_NUMBERS;
            case Task.Exclusive _ -> null;
        };
        this.port = mode == null ? null : host.open(declaration.name(), declaration.terms(), mode, minRows, workers);
        this.parallel = mode != null && mode.isParallel();
        this.inParts = mode == SystemPort.Mode.PARTS;
        this.amortiser = port != null && declaration.task() instanceof Task.Amortised task
                ? new Amortiser(task, port, declaration.agent(), frame, (cause, block) -> fail(block, cause))
                : null;
        if (port != null && reductions.length > 0) {
            // Floating-point subtotals depend on where blocks end, so packing must not be allowed to merge blocks.
            port.ignorePacking();
        }
    }

    public SystemDeclaration declaration() {
        return declaration;
    }

    @Nullable
    SystemPort port() {
        return port;
    }

    @Nullable
    Amortiser amortiser() {
        return amortiser;
    }

    /** Sets whether timing may skip the system. If so, its commands may touch only transient components. */
    void setSkippable(boolean skippable) {
        if (port != null) {
            port.restrictToTransients(skippable);
        }
    }

    void addTime(long nanos) {
        frameNanos += nanos;
    }

    /** Returns how long it has run since this was last called. */
    public long takeTime() {
        long nanos = frameNanos;
        frameNanos = 0;
        return nanos;
    }

    long lastCostNanos() {
        return lastCostNanos;
    }

    /** Returns the number of chunks in the last run. */
    public int chunks() {
        return chunks;
    }

    /** Evaluates {@code every}, the modes and the conditions. The frame thread calls it before the stage starts. */
    boolean isDue(World world) {
        if ((declaration.every() > 1 && frame.tick % declaration.every() != 0)
                || !(declaration.modes().isEmpty() || declaration.modes().contains(frame.mode()))) {
            return false;
        }
        List<Predicate<Scope>> conditions = declaration.conditions();
        if (conditions.isEmpty()) {
            return true;
        }
        ClassLoader previous = ContextLoader.swap(loader);
        try {
            for (int i = 0; i < conditions.size(); i++) {
                if (!holds(conditions.get(i), world)) {
                    return false;
                }
            }
            return true;
        } catch (Throwable e) {
            fail(0, e);
            return false;
        } finally {
            ContextLoader.restore(previous);
        }
    }

    private boolean holds(Predicate<Scope> condition, World world) {
        Owner previous = owner.enter();
        try {
            return condition.test(world);
        } finally {
            previous.enter();
        }
    }

    void runExclusive(World world) {
        ClassLoader previous = ContextLoader.swap(loader);
        Owner previousOwner = owner.enter();
        try {
            ((Task.Exclusive) declaration.task()).body().run(frame, world);
        } catch (Throwable e) {
            fail(0, e);
        } finally {
            ContextLoader.restore(previous);
            previousOwner.enter();
        }
    }

    /** Splits the matching rows into blocks, and returns the number of chunks to run, which is at least one. */
    int begin(SystemPort port) {
        chunks = 1;
        blocks = 0;
        try {
            int found = declaration.task() instanceof Task.Parts parts ? countParts(parts) : port.begin();
            for (BlockReduction reduction : reductions) {
                reduction.begin(port, port.isolatesBlocks() ? found : 1);
            }
            blocks = found;
            if (blocks > 1 && parallel) {
                int rows = inParts ? blocks * ChunkPolicy.DEFAULT_MIN_ROWS : port.rows();
                chunks = Math.min(blocks, chunkPolicy.chunks(rows, declaration.minChunkSize(), lastCostNanos));
            }
        } catch (Throwable e) {
            fail(0, e);
        }
        return chunks;
    }

    private int countParts(Task.Parts parts) {
        ClassLoader previous = ContextLoader.swap(loader);
        try {
            int count = parts.count().getAsInt();
            if (count < 0 || count > MAX_PARTS) {
                throw new IllegalStateException("A system has from 0 to " + MAX_PARTS + " parts, not " + count + ".");
            }
            return count;
        } finally {
            ContextLoader.restore(previous);
        }
    }

    /** Returns a chunk's first block. Each chunk has an equal share of the parts, or of the rows rounded to whole blocks. */
    private int firstBlock(SystemPort port, int chunk) {
        return inParts
                ? (int) ((long) blocks * chunk / chunks)
                : port.blockAt((int) ((long) port.rows() * chunk / chunks));
    }

    /** Runs one of several chunks. */
    void runChunk(SystemPort port, int worker, int chunk) {
        long start = frame.now();
        runBlocks(port, worker, firstBlock(port, chunk), firstBlock(port, chunk + 1));
        chunkCostNanos.addAndGet(frame.now() - start);
    }

    void runOnlyChunk(SystemPort port, int worker) {
        runBlocks(port, worker, 0, blocks);
    }

    private void runBlocks(SystemPort port, int worker, int first, int end) {
        ClassLoader previous = ContextLoader.swap(loader);
        try {
            if (amortiser == null) {
                runEach(port, worker, first, end);
            } else if (end > 0) {
                amortiser.run(worker, end);
            }
        } finally {
            ContextLoader.restore(previous);
        }
    }

    private void runEach(SystemPort port, int worker, int first, int end) {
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

    /** Commits the run's transactions and reductions, records its cost, and returns its wall-clock duration. */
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
        lastCostNanos = Math.max(0, chunks == 1 ? elapsed : chunkCostNanos.getAndSet(0));
        port.charge(frame.pass == Pass.REPEAT ? 0 : lastCostNanos);
        return elapsed;
    }

    private Task.Blocks task() {
        return (Task.Blocks) declaration.task();
    }

    /** Keeps the failure of the lowest block, so that the report does not depend on which worker failed first. */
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

    /** Returns and clears what the last run threw, or returns null if it succeeded. */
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
