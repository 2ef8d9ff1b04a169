package khora.scheduler.execution;

import java.util.concurrent.atomic.AtomicInteger;
import khora.api.schedule.Frame;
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
    boolean skippable;
    int predecessorsInStage;

    /** The position in the stage; the lowest is taken first. */
    int position;

    boolean due;

    /** Says what a ticket for this node stands for: a chunk, or else beginning it. */
    boolean begun;

    long startNanos;

    /** The last frame in which the node failed or was skipped for a failure, unless it has run since. */
    private long brokenInFrame = -1;

    /**
     * Whether that skips only skippable successors. It does if it all began in skippable systems: whether those run,
     * and so whether they throw, follows timing, which must not reach the simulation.
     */
    private boolean sparesSimulation;

    Node(Runner runner) {
        this.runner = runner;
    }

    /** Decides whether the node runs, once all its predecessors have finished. */
    boolean admit(FrameState frame, long now) {
        brokenInFrame = -1;
        sparesSimulation = skippable;
        if (frame.anyFailed) {
            inheritFailures(frame.number());
        }
        AgentState agent = runner.declaration().agent();
        if (brokenInFrame >= 0) {
            if (agent != null && due) {
                agent.loseASystem();
            }
            return false;
        }
        return due && (agent == null || !agent.skips(frame.isOverBudget(now), lacksDependency || anyNeededSkipped()));
    }

    private void inheritFailures(long frame) {
        for (Node predecessor : predecessors) {
            if (predecessor.brokenInFrame == frame && (skippable || !predecessor.sparesSimulation)) {
                brokenInFrame = frame;
                sparesSimulation &= predecessor.sparesSimulation;
            }
        }
        if (runner.hasFailed()) {
            brokenInFrame = frame;
        }
    }

    private boolean anyNeededSkipped() {
        for (Node node : needed) {
            AgentState agent = node.runner.declaration().agent();
            if (agent != null && agent.sitsOut()) {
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
            agent.charge(nanos, frame.stepInFrame() != Frame.NOT_A_STEP);
        }
    }
}
