package khora.scheduler.execution;

import java.util.concurrent.atomic.AtomicInteger;
import khora.api.schedule.Frame;
import khora.scheduler.declaration.AgentState;

/**
 * One system's node in the compiled graph: its edges, the counters through which workers coordinate, and the rules that
 * decide whether it is skipped. Nodes are rebuilt whenever the schedule changes.
 */
final class SystemNode {
    final SystemRunner runner;

    final AtomicInteger unfinishedChunks = new AtomicInteger();
    final AtomicInteger unfinishedPredecessors = new AtomicInteger();

    /** The direct predecessors, in this stage or an earlier one. A failure in any of them skips this node. */
    SystemNode[] predecessors = {};

    /** The direct successors in the same stage. */
    SystemNode[] successors = {};

    /** The systems on which this node's agent has a hard dependency. */
    SystemNode[] hardDependencies = {};

    /** Whether one of the agent's hard dependencies is not registered at all. */
    boolean lacksDependency;

    boolean skippable;

    /** Whether it can change the simulation, and so has to run when a step or a frame is run again. */
    boolean simulates;

    /** Whether it only draws, and so can run while the game is paused. */
    boolean draws;

    int predecessorsInStage;

    /** The node's index in its stage's topological order. */
    int order;

    /** The node's index in its stage's tickets. Workers claim lower positions first. */
    int position;

    /** Whether the system's {@code every}, modes and conditions let it run this time. */
    boolean due;

    /** What a ticket for this node means: false while it is a start ticket, and true once tickets are for chunks. */
    boolean begun;

    long startNanos;

    /** The frame in which the node's latest run failed or was skipped because of a failure, or -1 if it was neither. */
    private long failedInFrame = -1;

    /**
     * Whether this node's failure skips only its skippable successors. That is so when the failure came from skippable
     * systems alone. Timing decides whether those run, and so whether they throw, and timing must not decide whether a
     * simulation system runs.
     */
    private boolean skipsOnlySkippable;

    SystemNode(SystemRunner runner) {
        this.runner = runner;
    }

    boolean takesPartIn(FrameState frame) {
        AgentState agent = runner.declaration().agent();
        return switch (frame.pass) {
            case LIVE -> true;
            case ROLLBACK -> simulates;
            case REPEAT ->
                simulates
                        && (agent == null
                                || frame.repeatedAgents.contains(agent.profile().name()));
            case REDRAW -> draws;
        };
    }

    /** Decides whether the node runs, once all its predecessors have finished. */
    boolean shouldRun(FrameState frame, long now) {
        failedInFrame = -1;
        skipsOnlySkippable = skippable;
        if (frame.anyFailed) {
            inheritFailures(frame.number());
        }
        AgentState agent = runner.declaration().agent();
        if (frame.pass != Pass.LIVE) {
            return due && failedInFrame < 0 && !lacksDependency;
        }
        if (failedInFrame >= 0) {
            if (agent != null && due) {
                agent.markSkippedByFailure();
            }
            return false;
        }
        return due
                && (agent == null
                        || !agent.decideSkip(frame.isOverBudget(now), lacksDependency || anyHardDependencySkipped()));
    }

    private void inheritFailures(long frame) {
        for (SystemNode predecessor : predecessors) {
            if (predecessor.failedInFrame == frame && (skippable || !predecessor.skipsOnlySkippable)) {
                failedInFrame = frame;
                skipsOnlySkippable &= predecessor.skipsOnlySkippable;
            }
        }
        if (runner.hasFailed()) {
            failedInFrame = frame;
        }
    }

    private boolean anyHardDependencySkipped() {
        for (SystemNode node : hardDependencies) {
            AgentState agent = node.runner.declaration().agent();
            if (agent != null && agent.isSkipped()) {
                return true;
            }
        }
        return false;
    }

    /** Records the outcome of a run, and adds its duration to the agent's time. */
    void recordRun(FrameState frame, long nanos) {
        if (runner.hasFailed()) {
            failedInFrame = frame.number();
        }
        if (frame.pass != Pass.LIVE) {
            return;
        }
        runner.addTime(nanos);
        AgentState agent = runner.declaration().agent();
        if (agent != null) {
            agent.addTime(nanos, frame.stepInFrame() != Frame.NOT_A_STEP);
        }
    }
}
