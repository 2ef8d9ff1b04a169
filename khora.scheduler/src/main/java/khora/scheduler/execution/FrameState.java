package khora.scheduler.execution;

import java.util.Set;
import java.util.function.LongSupplier;
import khora.api.ecs.World;
import khora.api.schedule.Frame;
import khora.api.schedule.Profiler;
import khora.api.spi.ScheduleState;
import khora.api.spi.SimulationRules;
import khora.api.spi.SystemProbe;
import org.jspecify.annotations.Nullable;

/** The frame in progress. The frame thread writes it between stages; workers only read it. */
public final class FrameState implements Frame {
    private final LongSupplier clock;

    private long startNanos;
    private long budgetNanos = Long.MAX_VALUE;

    /** The caller's work before this frame's {@link #startNanos}, and before the next frame's. */
    private long leadNanos;

    private long nextLeadNanos;
    private long lastEndNanos;
    private float dt;
    private float alpha;
    private final ScheduleState state;

    /** The counter that {@code every(n)} divides: the step number in a fixed phase, and otherwise the count of frames. */
    long tick;

    private boolean tickFollowsRestores;
    private int stepInFrame = NOT_A_STEP;

    /** Whether any system has failed in this frame. While it is false, nodes need not check their predecessors. */
    volatile boolean anyFailed;

    private @Nullable Profiler profiler;
    private final long[] ownNanos = new long[OwnWork.values().length];

    /** Any thread may read it. */
    volatile Pass pass = Pass.LIVE;

    private @Nullable SystemProbe probe;

    /** The agents that had joined when the frame that is being repeated first ran. */
    Set<String> repeatedAgents = Set.of();

    public FrameState(LongSupplier clock, ScheduleState state) {
        this.state = state;
        this.clock = clock;
    }

    public void begin(float newAlpha, SimulationRules rules) {
        tickFollowsRestores = !rules.isFormatOne();
        state.frameNumber++;
        startNanos = now();
        leadNanos = nextLeadNanos;
        nextLeadNanos = 0;
        alpha = newAlpha;
        anyFailed = false;
    }

    /** Begins a pass that is no new frame. */
    public void beginPass(Pass next, float newAlpha) {
        pass = next;
        alpha = newAlpha;
        anyFailed &= next == Pass.ROLLBACK;
    }

    public void resumePass(Pass outer) {
        pass = outer;
    }

    public void setRepeatedAgents(Set<String> names) {
        repeatedAgents = names;
    }

    public Pass pass() {
        return pass;
    }

    public @Nullable SystemProbe probe() {
        return pass == Pass.ROLLBACK || pass == Pass.REDRAW ? null : probe;
    }

    public void setProbe(@Nullable SystemProbe next) {
        probe = next;
    }

    @Override
    public boolean isRerun() {
        return pass.isRerun();
    }

    public void end() {
        lastEndNanos = now();
    }

    public void addTimeBefore(long nanos) {
        nextLeadNanos += Math.max(0, nanos);
    }

    public void addTimeAfter(long nanos) {
        lastEndNanos += Math.max(0, nanos);
    }

    /** Returns when the last frame ended, the caller's work after it included. */
    long lastEndNanos() {
        return lastEndNanos;
    }

    long budgetNanos() {
        return budgetNanos;
    }

    /** Returns the time that is left until the frame's deadline, which is negative once that has passed. */
    double nanosLeft(long now) {
        return (double) budgetNanos - (double) (leadNanos + now - startNanos);
    }

    /** Sets the time step and the tick for the phases that run next. */
    public void beginSection(float seconds, long newTick) {
        dt = seconds;
        tick = newTick;
    }

    /** Reads the tick again before a stage, since an exclusive system may have restored or loaded the world. */
    void refreshTick(World world) {
        if (tickFollowsRestores) {
            tick = stepInFrame == NOT_A_STEP ? state.frames : world.step();
        }
    }

    public void setStepInFrame(int step) {
        stepInFrame = step;
    }

    @Override
    public int stepInFrame() {
        return stepInFrame;
    }

    public void setBudget(long nanos) {
        budgetNanos = nanos;
    }

    public long now() {
        return clock.getAsLong();
    }

    public long elapsedNanos() {
        return now() - startNanos;
    }

    boolean isOverBudget(long now) {
        return now - startNanos > budgetNanos;
    }

    public void setProfiler(@Nullable Profiler listener) {
        profiler = listener;
    }

    /** Tells the profiler, if there is one, that a worker is starting a piece of work. */
    public void beginSpan(int worker) {
        if (profiler != null && pass == Pass.LIVE) {
            profiler.begin(worker);
        }
    }

    public void endSpan(int worker, String system, int chunk) {
        if (profiler != null && pass == Pass.LIVE) {
            profiler.end(worker, system, chunk);
        }
    }

    /** Adds the time since a moment to one kind of the scheduler's own work. Frame thread. */
    @SuppressWarnings("EnumOrdinal")
    public void addOwnTime(OwnWork work, long sinceNanos) {
        if (pass == Pass.LIVE) {
            ownNanos[work.ordinal()] += now() - sinceNanos;
        }
    }

    /** Returns how long that work has taken since this was last called. */
    @SuppressWarnings("EnumOrdinal")
    public long takeOwnTime(OwnWork work) {
        long nanos = ownNanos[work.ordinal()];
        ownNanos[work.ordinal()] = 0;
        return nanos;
    }

    public String mode() {
        return state.mode;
    }

    @Override
    public float dt() {
        return dt;
    }

    @Override
    public long number() {
        return state.frameNumber;
    }

    @Override
    public float alpha() {
        return alpha;
    }
}
