package khora.scheduler.declaration;

import khora.api.agent.AgentProfile;
import khora.api.agent.Importance;
import org.jspecify.annotations.Nullable;

/**
 * The state that an agent's systems share: whether the agent is skipped in this frame, and how long it has run.
 * Thread-safe, because those systems may run on different workers.
 */
public final class AgentState {
    private final AgentProfile profile;
    private final String group;
    private Importance importance;
    /** The skip decision that a replay has forced, or null if the frame budget decides. */
    private @Nullable Boolean dictatedSkip;

    private double budgetNanos = Double.POSITIVE_INFINITY;

    /** The time that amortised systems which are still running have spent, and {@link #nanos} therefore lacks. */
    private long unfinishedNanos;

    private long amortisedNanos;

    /** The sums over this frame's amortised runs of their time, and of the time that all their blocks would take. */
    private double doneWork;

    private double wholeWork;
    private long nanos;
    private long stepNanos;
    private boolean anySystemRan;

    private boolean decided;
    private boolean skipped;
    private boolean skippedByFailure;

    public AgentState(AgentProfile profile, String group) {
        this.group = group;
        this.profile = profile;
        this.importance = profile.importance();
    }

    public AgentProfile profile() {
        return profile;
    }

    /**
     * Returns the name by which the agent's systems are sorted before declaration order applies. The game's is empty.
     */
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

    public synchronized void setBudget(double nanos) {
        budgetNanos = nanos;
    }

    public synchronized void beginFrame() {
        unfinishedNanos = 0;
        amortisedNanos = 0;
        doneWork = 0;
        wholeWork = 0;
        stepNanos = 0;
        nanos = 0;
        anySystemRan = false;
        skippedByFailure = false;
        decided = false;
        skipped = false;
    }

    /**
     * Returns whether the agent is skipped in this frame. The first of its systems to become ready makes the budget
     * decision for all of them, so running out of time never leaves an agent half run.
     */
    public synchronized boolean decideSkip(boolean overBudget, boolean lacksDependency) {
        if (!decided) {
            decided = true;
            skipped = dictatedSkip != null ? dictatedSkip : overBudget && importance == Importance.OPTIONAL;
        }
        skipped |= lacksDependency;
        return skipped;
    }

    public synchronized boolean isSkipped() {
        return skipped;
    }

    /** Records that one system was skipped because a predecessor failed. The agent's other systems may still run. */
    public synchronized void markSkippedByFailure() {
        skippedByFailure = true;
    }

    public synchronized boolean skippedByFailure() {
        return skippedByFailure;
    }

    public synchronized void addTime(long elapsed, boolean inStep) {
        stepNanos += inStep ? elapsed : 0;
        nanos += elapsed;
        anySystemRan = true;
    }

    /** Counts a block of an amortised system, and returns whether any of the agent's budget is left. */
    public synchronized boolean spend(long blockNanos) {
        unfinishedNanos += blockNanos;
        return nanos + unfinishedNanos < budgetNanos;
    }

    /** Records the end of an amortised run that did this share of its blocks, for the sum of what it has spent. */
    public synchronized void endAmortisedRun(long spentNanos, double share) {
        unfinishedNanos -= spentNanos;
        amortisedNanos += spentNanos;
        // A coarse clock may show no time at all, and the share must count even then.
        doneWork += Math.max(1, spentNanos);
        wholeWork += Math.max(1, spentNanos) / share;
    }

    public synchronized long amortisedNanos() {
        return amortisedNanos;
    }

    public synchronized double shareDone() {
        return wholeWork == 0 ? 1 : doneWork / wholeWork;
    }

    public synchronized boolean anySystemRan() {
        return anySystemRan;
    }

    public synchronized long nanos() {
        return nanos;
    }

    public synchronized long stepNanos() {
        return stepNanos;
    }
}
