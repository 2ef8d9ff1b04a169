package khora.scheduler.declaration;

import khora.api.agent.AgentProfile;
import khora.api.agent.Importance;

/** What an agent's systems share during a frame. Thread-safe. */
public final class AgentState {
    private final AgentProfile profile;
    private long nanos;
    private boolean charged;
    private boolean decided;
    private boolean skipped;
    private boolean lostASystem;

    public AgentState(AgentProfile profile) {
        this.profile = profile;
    }

    public AgentProfile profile() {
        return profile;
    }

    public synchronized void beginFrame() {
        nanos = 0;
        charged = false;
        lostASystem = false;
        decided = false;
        skipped = false;
    }

    /** Says whether the agent sits this frame out. Its first system to ask decides for all, so it runs whole or not. */
    public synchronized boolean skips(boolean overBudget, boolean lacksDependency) {
        if (!decided) {
            decided = true;
            skipped = overBudget && profile.importance() == Importance.OPTIONAL;
        }
        skipped |= lacksDependency;
        return skipped;
    }

    public synchronized boolean sitsOut() {
        return skipped;
    }

    /** Notes that one system was skipped for a failure before it. The agent's independent systems still run. */
    public synchronized void loseASystem() {
        lostASystem = true;
    }

    public synchronized boolean lostASystem() {
        return lostASystem;
    }

    public synchronized void charge(long elapsed) {
        nanos += elapsed;
        charged = true;
    }

    public synchronized boolean wasCharged() {
        return charged;
    }

    public synchronized long nanos() {
        return nanos;
    }
}
