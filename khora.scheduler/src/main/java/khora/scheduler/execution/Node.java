package khora.scheduler.execution;

import java.util.concurrent.atomic.AtomicInteger;
import khora.scheduler.declaration.AgentState;

/** A system's place in the graph, and the counters through which threads share its work. */
final class Node {
    final Runner runner;

    final AtomicInteger unfinishedChunks = new AtomicInteger();
    final AtomicInteger unfinishedPredecessors = new AtomicInteger();

    /** In any stage; a failure in one of them skips this node. */
    Node[] predecessors = {};

    /** In the same stage. */
    Node[] successors = {};

    /** The systems of the hard dependencies of this node's agent. */
    Node[] needed = {};

    boolean lacksDependency;
    int predecessorsInStage;

    /** The position in the stage; the lowest is taken first. */
    int position;

    boolean due;

    /** Says what a ticket for this node stands for: a chunk, or else beginning it. */
    boolean begun;

    long startNanos;

    /** The last frame in which the node failed or was skipped for a failure, unless it has run since. */
    long brokenInFrame = -1;

    Node(Runner runner) {
        this.runner = runner;
    }

    /** Decides whether the node runs, once all its predecessors have finished. */
    boolean admit(FrameState frame, long now) {
        brokenInFrame = frame.anyFailed && isBroken(frame.number()) ? frame.number() : -1;
        if (!due || brokenInFrame >= 0) {
            return false;
        }
        AgentState agent = runner.declaration().agent();
        return agent == null || !agent.skips(frame.isOverBudget(now), lacksDependency || anyNeededSkipped());
    }

    private boolean isBroken(long frame) {
        for (Node predecessor : predecessors) {
            if (predecessor.brokenInFrame == frame) {
                return true;
            }
        }
        return runner.hasFailed();
    }

    private boolean anyNeededSkipped() {
        for (Node node : needed) {
            AgentState agent = node.runner.declaration().agent();
            if (agent != null && agent.wasSkipped()) {
                return true;
            }
        }
        return false;
    }

    /** Records a run that took so long. */
    void ran(FrameState frame, long nanos) {
        if (runner.hasFailed()) {
            brokenInFrame = frame.number();
        }
        AgentState agent = runner.declaration().agent();
        if (agent != null) {
            agent.charge(nanos);
        }
    }
}
