package khora.engine.agent;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import khora.api.agent.Agent;
import khora.api.spi.Extension;
import khora.api.spi.Throwables;
import khora.scheduler.SystemFailure;

/** Logs what systems, flows and hooks throw, and counts it against their agent or the game. Frame thread. */
public final class AgentFailures {
    /** An agent whose failure score reaches this is quarantined. Each failure adds one. */
    private static final double QUARANTINE_SCORE = 10;

    /** What each frame takes off the score, so that an agent that fails less than once in ten frames stays. */
    private static final double SCORE_DECAY_PER_FRAME = 0.1;

    /** An agent counts as well again after so many frames without a failure. */
    private static final int RECOVERY_FRAMES = 600;

    /** Acts on the failures of agents. */
    public interface Listener {
        /** Is told when an agent fails for the first time since it joined or recovered. */
        void beganToFail(Extension<Agent> agent);

        /** Is told when it has then not failed for a long time. */
        void recovered(Extension<Agent> agent);

        /** Is told when an agent is to be quarantined. */
        void keepsFailing(Extension<Agent> agent, String reason);
    }

    private final Function<String, Optional<RunningAgent>> agentsByName;
    private final Listener listener;
    private final WorldErrorLog errorLog = new WorldErrorLog();
    private final FailureCounts counts = new FailureCounts();
    private Consumer<SystemFailure> systemLog = SystemFailure.logger();
    private volatile boolean gameFailed;

    AgentFailures(Function<String, Optional<RunningAgent>> agentsByName, Listener listener) {
        this.agentsByName = agentsByName;
        this.listener = listener;
    }

    /** Counts a system's failure against the agent that owns the system. Any other system is the game's. */
    public void systemFailed(SystemFailure failure) {
        systemLog.accept(failure);
        Throwable cause = requireNonNullElse(failure.getCause(), failure);
        Optional<RunningAgent> owner = failure.agent().flatMap(agentsByName);
        counts.add(
                failure.system(),
                owner.map(RunningAgent::source).or(failure::agent).orElse(AgentRegistry.GAME),
                Throwables.describe(cause));
        owner.ifPresentOrElse(agent -> count(agent, cause), this::noteGameFailure);
    }

    /** Counts the failure of a hook, a deferred command or a flow that no agent owns against the game. */
    public void worldFailed(RuntimeException error) {
        errorLog.accept(error);
        counts.add("(flows, hooks and commands)", AgentRegistry.GAME, String.valueOf(error.getMessage()));
        noteGameFailure();
    }

    void flowFailed(RunningAgent agent, RuntimeException error) {
        errorLog.accept(error);
        count(agent, requireNonNullElse(error.getCause(), error));
    }

    /** One batch of entities can fail a hook a thousand times, so only the first failure in a frame counts. */
    void hookFailed(RunningAgent agent, RuntimeException error) {
        errorLog.accept(error);
        if (!agent.hookFailedThisFrame) {
            agent.hookFailedThisFrame = true;
            count(agent, requireNonNullElse(error.getCause(), error));
        }
    }

    void count(RunningAgent agent, Throwable cause) {
        if (agent.isOfGame()) {
            noteGameFailure();
        } else if (agent.framesToRecover == 0) {
            listener.beganToFail(agent.offer);
        }
        agent.framesToRecover = RECOVERY_FRAMES;
        if (++agent.failureScore >= QUARANTINE_SCORE) {
            // The score does not go back to 0, because that would repeat the alert for a first failure.
            agent.failureScore = 1;
            listener.keepsFailing(
                    agent.offer,
                    "its agent " + agent.name() + " failed with " + Throwables.describe(cause) + ", frame after frame");
        }
    }

    void endFrame(RunningAgent agent) {
        agent.hookFailedThisFrame = false;
        agent.failureScore = Math.max(0, agent.failureScore - SCORE_DECAY_PER_FRAME);
        if (agent.framesToRecover > 0 && --agent.framesToRecover == 0) {
            listener.recovered(agent.offer);
        }
    }

    /** Returns what only logs an error. */
    Consumer<RuntimeException> log() {
        return errorLog;
    }

    /** Has the next failure of each kind logged in full again, since after a reload it is that of other code. */
    public void logAfresh() {
        systemLog = SystemFailure.logger();
        errorLog.forgetRepeats();
        counts.clear();
    }

    public FailureCounts counts() {
        return counts;
    }

    /** Makes the run count as failed. Any thread. */
    public void noteGameFailure() {
        gameFailed = true;
    }

    public boolean hasGameFailed() {
        return gameFailed;
    }
}
