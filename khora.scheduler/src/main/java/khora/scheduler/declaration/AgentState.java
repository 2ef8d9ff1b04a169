package khora.scheduler.declaration;

import khora.api.agent.AgentProfile;
import khora.api.agent.Importance;
import org.jspecify.annotations.Nullable;

/** What an agent's systems share during a frame. Thread-safe. */
public final class AgentState {
    private final AgentProfile profile;
    private final String group;
    private Importance importance;
    private @Nullable Boolean dictatedSkip;
    private long nanos;
    private long stepNanos;
    private boolean charged;
    private boolean decided;
    private boolean skipped;
    private boolean lostASystem;

    public AgentState(AgentProfile profile, String group) {
        this.group = group;
        this.profile = profile;
        this.importance = profile.importance();
    }

    public AgentProfile profile() {
        return profile;
    }

    /** Returns what its systems are ordered by, before the order of their declaration. The game's is empty. */
    public String group() {
        return group;
    }

    public synchronized Importance importance() {
        return importance;
    }

    public synchronized void setImportance(Importance level) {
        importance = level;
    }

    public synchronized void dictateSkip(boolean skip) {
        dictatedSkip = skip;
    }

    public synchronized void beginFrame() {
        stepNanos = 0;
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
            skipped = dictatedSkip != null ? dictatedSkip : overBudget && importance == Importance.OPTIONAL;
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

    public synchronized void charge(long elapsed, boolean inStep) {
        stepNanos += inStep ? elapsed : 0;
        nanos += elapsed;
        charged = true;
    }

    public synchronized boolean wasCharged() {
        return charged;
    }

    public synchronized long nanos() {
        return nanos;
    }

    public synchronized long stepNanos() {
        return stepNanos;
    }
}
