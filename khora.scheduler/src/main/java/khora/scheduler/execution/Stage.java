package khora.scheduler.execution;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import khora.api.agent.Importance;
import khora.api.spi.SystemPort;
import khora.scheduler.declaration.AgentState;

/**
 * The systems between two fences, as work for a crew.
 *
 * <p>A node whose predecessors have finished offers to be begun. Whoever claims that cuts its blocks and, if there are
 * several chunks, offers those in turn; whoever finishes the last one ends the node and releases its successors.
 */
final class Stage implements Work {
    /** Other work is left to wait behind a system that is known to be quicker than waking a thread. */
    private static final long WORTH_WAKING_NANOS = 10_000;

    private static final Comparator<Node> MOST_URGENT_FIRST =
            Comparator.comparing(Stage::importance).thenComparing(Stage::priority, Comparator.reverseOrder());

    /** In the order of the graph, which is the order of commands and of failures. */
    final Node[] nodes;

    private final Node[] byUrgency;

    /** Those that only the frame thread may run, unless it runs everything anyway. */
    private final Node[] pinned;

    private final SystemPort[] ports;
    private final Context context;
    private final FrameState frame;
    private final Crew crew;
    private final Offers offers;
    private final AtomicInteger unfinished = new AtomicInteger();

    Stage(List<Node> members, Context context) {
        this.context = context;
        this.frame = context.frame();
        this.crew = context.crew();
        nodes = members.toArray(Node[]::new);
        byUrgency = members.stream().sorted(MOST_URGENT_FIRST).toArray(Node[]::new);
        pinned = Arrays.stream(byUrgency)
                .filter(node -> crew.size() > 1 && node.runner.declaration().onFrameThread())
                .toArray(Node[]::new);
        ports = members.stream()
                .map(node -> node.runner.port())
                .filter(Objects::nonNull)
                .toArray(SystemPort[]::new);
        offers = new Offers(nodes.length);
        for (int position = 0; position < byUrgency.length; position++) {
            Node node = byUrgency[position];
            node.position = position;
            for (Node predecessor : node.predecessors) {
                if (members.contains(predecessor)) {
                    node.predecessorsInStage++;
                    predecessor.successors = Arrays.copyOf(predecessor.successors, predecessor.successors.length + 1);
                    predecessor.successors[predecessor.successors.length - 1] = node;
                }
            }
        }
    }

    private static Importance importance(Node node) {
        AgentState agent = node.runner.declaration().agent();
        return agent == null ? Importance.IMPORTANT : agent.importance();
    }

    private static double priority(Node node) {
        AgentState agent = node.runner.declaration().agent();
        return agent == null ? 1 : agent.profile().priority();
    }

    /** Runs the stage and its fence, on the frame thread. */
    void run() {
        for (Node node : nodes) {
            node.due = node.runner.isDue(context.world());
            node.unfinishedPredecessors.setPlain(node.predecessorsInStage);
        }
        if (ports.length == 0) {
            runExclusive(nodes[0]);
            return;
        }
        context.host().beginSystems();
        crew.turnTo(this);
        unfinished.set(nodes.length);
        for (Node node : byUrgency) {
            if (node.predecessorsInStage == 0) {
                offerToBegin(node);
            }
        }
        crew.complete();
        frame.beginPiece(0);
        context.host().fence(ports);
        frame.endPiece(0, "(fence)", 0);
    }

    private void runExclusive(Node node) {
        long start = frame.now();
        if (node.admit(frame, start)) {
            frame.beginPiece(0);
            node.runner.runExclusive(context.world());
            context.world().flush();
            frame.endPiece(0, node.runner.declaration().name(), 0);
            node.ran(frame, frame.now() - start);
        }
    }

    private void offerToBegin(Node node) {
        node.begun = false;
        offers.offer(node.position, 1);
    }

    @Override
    public boolean isDone() {
        return unfinished.get() == 0;
    }

    @Override
    public boolean hasOneFor(int worker) {
        return next(worker, 0) >= 0;
    }

    /** Returns the first position, from one on, that may have work for this worker; or -1. */
    private int next(int worker, int from) {
        int position = offers.next(from);
        while (position >= 0
                && worker != 0
                && byUrgency[position].runner.declaration().onFrameThread()) {
            position = offers.next(position + 1);
        }
        return position;
    }

    @Override
    public boolean tryOne(int worker) {
        // What the frame thread leaves, others can take. Were it to take their work first, they would stand idle.
        for (int i = 0; worker == 0 && i < pinned.length; i++) {
            if (tryOne(pinned[i], worker)) {
                return true;
            }
        }
        for (int position = next(worker, 0); position >= 0; position = next(worker, position + 1)) {
            if (tryOne(byUrgency[position], worker)) {
                return true;
            }
        }
        return false;
    }

    private boolean tryOne(Node node, int worker) {
        int ticket = offers.claim(node.position);
        if (ticket == Offers.NONE) {
            return false;
        }
        if (node.begun) {
            frame.beginPiece(worker);
            runChunk(node, worker, node.runner.chunks() - ticket);
        } else {
            begin(node, worker);
        }
        return true;
    }

    private void begin(Node node, int worker) {
        node.begun = true;
        node.startNanos = frame.now();
        if (!node.admit(frame, node.startNanos)) {
            release(node);
            return;
        }
        long cost = node.runner.lastCostNanos();
        if ((cost == Chunking.UNMEASURED || cost > WORTH_WAKING_NANOS) && crew.size() > 1 && hasOneFor(1)) {
            crew.wake(1);
        }
        SystemPort port = requireNonNull(node.runner.port());
        frame.beginPiece(worker);
        int chunks = node.runner.begin(port);
        if (chunks == 1) {
            node.runner.runOnlyChunk(port, worker);
            frame.endPiece(worker, node.runner.declaration().name(), 0);
            context.countChunk(worker);
            end(node, port);
        } else {
            node.unfinishedChunks.set(chunks);
            offers.offer(node.position, chunks - 1);
            crew.wake(chunks - 1);
            runChunk(node, worker, 0);
        }
    }

    private void runChunk(Node node, int worker, int chunk) {
        SystemPort port = requireNonNull(node.runner.port());
        node.runner.runChunk(port, worker, chunk);
        frame.endPiece(worker, node.runner.declaration().name(), chunk);
        context.countChunk(worker);
        if (node.unfinishedChunks.decrementAndGet() == 0) {
            end(node, port);
        }
    }

    private void end(Node node, SystemPort port) {
        node.ran(frame, node.runner.end(port, node.startNanos));
        release(node);
    }

    private void release(Node node) {
        for (Node successor : node.successors) {
            if (successor.unfinishedPredecessors.decrementAndGet() == 0) {
                offerToBegin(successor);
                if (successor.runner.declaration().onFrameThread()) {
                    crew.wakeFrameThread();
                }
            }
        }
        if (unfinished.decrementAndGet() == 0) {
            crew.wakeFrameThread();
        }
    }
}
