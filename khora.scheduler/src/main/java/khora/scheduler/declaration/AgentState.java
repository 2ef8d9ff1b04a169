package khora.scheduler.declaration;

import java.util.concurrent.atomic.AtomicLong;
import khora.api.agent.AgentProfile;
import khora.api.agent.Importance;

/** What an agent's systems share during a frame. Thread-safe. */
public final class AgentState {
    private final AgentProfile profile;
    private final AtomicLong nanos = new AtomicLong();
    private boolean decided;
    private boolean skipped;

    public AgentState(AgentProfile profile) {
        this.profile = profile;
    }

    public AgentProfile profile() {
        return profile;
    }

    public synchronized void beginFrame() {
        nanos.set(0);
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

    public synchronized boolean wasSkipped() {
        return skipped;
    }

    public void charge(long elapsed) {
        nanos.addAndGet(elapsed);
    }

    public long nanos() {
        return nanos.get();
    }
}
