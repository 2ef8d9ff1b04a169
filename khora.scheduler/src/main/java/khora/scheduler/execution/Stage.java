package khora.scheduler.execution;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import khora.api.agent.Importance;
import khora.api.spi.SystemPort;
import khora.api.spi.SystemProbe;
import khora.scheduler.declaration.AgentState;
import khora.scheduler.declaration.BlockReduction;
import org.jspecify.annotations.Nullable;

/**
 * The systems between two fences, as a source of work for the {@link WorkerPool}. This class implements the hand-off
 * protocol that is described there. An exclusive system is a stage of its own, which runs on the frame thread without
 * the pool.
 */
final class Stage implements WorkerPool.WorkSource {
    /**
     * If a system last took less than this, the worker that starts it wakes nobody for the other ready systems: it will
     * get to them sooner than a parked thread could.
     */
    private static final long WORTH_WAKING_NANOS = 10_000;

    private static final Comparator<SystemNode> PRIORITY_ORDER =
            Comparator.comparing(Stage::importance).thenComparing(Stage::priority, Comparator.reverseOrder());

    /** The nodes in topological order, which is the order in which commands are applied and failures are reported. */
    final SystemNode[] nodes;

    /** The same nodes, indexed by their position in the tickets. */
    private final SystemNode[] byPriority;

    /** The nodes that only the frame thread may run. It is empty if the frame thread is the only worker. */
    private final SystemNode[] pinned;

    private final Amortiser[] amortisers;
    private final SystemPort[] ports;
    private final ExecutionContext context;
    private final FrameState frame;
    private final WorkerPool pool;
    private final WorkTickets tickets;
    private final AtomicInteger unfinished = new AtomicInteger();

    /** Whether a probe looks at the world after each system, so that none may start another. */
    private boolean oneByOne;

    Stage(List<SystemNode> stageNodes, ExecutionContext context) {
        this.context = context;
        this.frame = context.frame();
        this.pool = context.pool();
        nodes = stageNodes.toArray(SystemNode[]::new);
        byPriority = stageNodes.stream().sorted(PRIORITY_ORDER).toArray(SystemNode[]::new);
        pinned = Arrays.stream(byPriority)
                .filter(node -> pool.size() > 1 && node.runner.declaration().onFrameThread())
                .toArray(SystemNode[]::new);
        ports = stageNodes.stream()
                .map(node -> node.runner.port())
                .filter(Objects::nonNull)
                .toArray(SystemPort[]::new);
        amortisers = stageNodes.stream()
                .map(node -> node.runner.amortiser())
                .filter(Objects::nonNull)
                .toArray(Amortiser[]::new);
        tickets = new WorkTickets(nodes.length);
        for (int position = 0; position < byPriority.length; position++) {
            SystemNode node = byPriority[position];
            node.position = position;
            node.order = stageNodes.indexOf(node);
            for (SystemNode predecessor : node.predecessors) {
                if (stageNodes.contains(predecessor)) {
                    node.predecessorsInStage++;
                    predecessor.successors = Arrays.copyOf(predecessor.successors, predecessor.successors.length + 1);
                    predecessor.successors[predecessor.successors.length - 1] = node;
                }
            }
        }
    }

    private static Importance importance(SystemNode node) {
        AgentState agent = node.runner.declaration().agent();
        return agent == null ? Importance.IMPORTANT : agent.importance();
    }

    private static double priority(SystemNode node) {
        AgentState agent = node.runner.declaration().agent();
        return agent == null ? 1 : agent.profile().priority();
    }

    /** Runs the stage and its fence, on the frame thread. */
    void run() {
        frame.refreshTick(context.world());
        for (SystemNode node : nodes) {
            node.due = node.takesPartIn(frame) && node.runner.isDue(context.world());
            node.unfinishedPredecessors.setPlain(node.predecessorsInStage);
        }
        if (ports.length == 0) {
            runExclusive(nodes[0]);
            return;
        }
        context.host().beginSystems();
        pool.setSource(this);
        SystemProbe probe = frame.probe();
        oneByOne = probe != null;
        if (probe == null) {
            runTogether();
        } else {
            runOneByOne(probe);
        }
        for (Amortiser amortiser : amortisers) {
            if (frame.pass == Pass.LIVE) {
                amortiser.endStage(nodes);
            }
        }
        context.modes().endStage();
        long fenceNanos = frame.now();
        frame.beginSpan(0);
        context.host().fence(ports);
        frame.endSpan(0, "(fence)", 0);
        frame.addOwnTime(OwnWork.FENCES, fenceNanos);
        if (probe != null && Arrays.stream(nodes).anyMatch(node -> node.simulates)) {
            probe.afterFence();
        }
    }

    private void runTogether() {
        unfinished.set(nodes.length);
        for (SystemNode node : byPriority) {
            if (node.predecessorsInStage == 0) {
                publishStart(node);
            }
        }
        pool.runUntilDone();
    }

    /** Each system still shares its blocks among the workers. */
    private void runOneByOne(SystemProbe probe) {
        for (SystemNode node : nodes) {
            unfinished.set(1);
            publishStart(node);
            pool.runUntilDone();
            show(node, probe, requireNonNull(node.runner.port()).commandChecksum());
        }
    }

    private void show(SystemNode node, @Nullable SystemProbe probe, long commands) {
        if (probe != null && node.simulates) {
            int others = Objects.hash(
                    context.modes().requestedForNextStep(),
                    node.runner.declaration().reductions().stream()
                            .map(BlockReduction::result)
                            .toList());
            AgentState agent = node.runner.declaration().agent();
            probe.afterSystem(
                    node.runner.declaration().name(),
                    agent == null ? null : agent.profile().name(),
                    commands + others);
        }
    }

    private void runExclusive(SystemNode node) {
        long start = frame.now();
        if (node.shouldRun(frame, start)) {
            frame.beginSpan(0);
            node.runner.runExclusive(context.world());
            context.world().flush();
            frame.endSpan(0, node.runner.declaration().name(), 0);
            node.recordRun(frame, frame.now() - start);
        }
        show(node, frame.probe(), 0);
    }

    private void publishStart(SystemNode node) {
        node.begun = false;
        tickets.publish(node.position, 1);
    }

    @Override
    public boolean isDone() {
        return unfinished.get() == 0;
    }

    @Override
    public boolean hasWorkFor(int worker) {
        return nextPosition(worker, 0) >= 0;
    }

    /** Returns the first position at or after {@code from} that may have work for this worker, or -1. */
    private int nextPosition(int worker, int from) {
        int position = tickets.next(from);
        while (position >= 0
                && worker != 0
                && byPriority[position].runner.declaration().onFrameThread()) {
            position = tickets.next(position + 1);
        }
        return position;
    }

    @Override
    public boolean tryRunOne(int worker) {
        // The frame thread tries its pinned systems first. If it took shared work instead, the other workers could run
        // out of work while the pinned systems were still waiting.
        for (int i = 0; worker == 0 && i < pinned.length; i++) {
            if (tryRunOne(pinned[i], worker)) {
                return true;
            }
        }
        for (int position = nextPosition(worker, 0); position >= 0; position = nextPosition(worker, position + 1)) {
            if (tryRunOne(byPriority[position], worker)) {
                return true;
            }
        }
        return false;
    }

    private boolean tryRunOne(SystemNode node, int worker) {
        int ticket = tickets.claim(node.position);
        if (ticket == WorkTickets.NONE) {
            return false;
        }
        if (node.begun) {
            frame.beginSpan(worker);
            runChunk(node, worker, node.runner.chunks() - ticket);
        } else {
            begin(node, worker);
        }
        return true;
    }

    /** Handles a start ticket: skips the system, or starts it and runs its first chunk. */
    private void begin(SystemNode node, int worker) {
        node.begun = true;
        node.startNanos = frame.now();
        if (!node.shouldRun(frame, node.startNanos)) {
            releaseSuccessors(node);
            return;
        }
        long cost = node.runner.lastCostNanos();
        if ((cost == ChunkPolicy.UNMEASURED || cost > WORTH_WAKING_NANOS) && pool.size() > 1 && hasWorkFor(1)) {
            pool.wake(1);
        }
        SystemPort port = requireNonNull(node.runner.port());
        frame.beginSpan(worker);
        int chunks = node.runner.begin(port);
        if (chunks == 1) {
            context.modes().beginChunk(worker, node.order, 0);
            node.runner.runOnlyChunk(port, worker);
            frame.endSpan(worker, node.runner.declaration().name(), 0);
            context.countChunk(worker);
            end(node, port);
        } else {
            node.unfinishedChunks.set(chunks);
            tickets.publish(node.position, chunks - 1);
            pool.wake(chunks - 1);
            runChunk(node, worker, 0);
        }
    }

    private void runChunk(SystemNode node, int worker, int chunk) {
        SystemPort port = requireNonNull(node.runner.port());
        context.modes().beginChunk(worker, node.order, chunk);
        node.runner.runChunk(port, worker, chunk);
        frame.endSpan(worker, node.runner.declaration().name(), chunk);
        context.countChunk(worker);
        if (node.unfinishedChunks.decrementAndGet() == 0) {
            end(node, port);
        }
    }

    private void end(SystemNode node, SystemPort port) {
        node.recordRun(frame, node.runner.end(port, node.startNanos));
        releaseSuccessors(node);
    }

    /** Marks a node as finished, and publishes each successor that was waiting only for this node. */
    private void releaseSuccessors(SystemNode node) {
        for (SystemNode successor : node.successors) {
            if (!oneByOne && successor.unfinishedPredecessors.decrementAndGet() == 0) {
                publishStart(successor);
                if (successor.runner.declaration().onFrameThread()) {
                    pool.wakeFrameThread();
                }
            }
        }
        if (unfinished.decrementAndGet() == 0) {
            pool.wakeFrameThread();
        }
    }
}
