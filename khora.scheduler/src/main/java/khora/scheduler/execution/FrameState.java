package khora.scheduler.execution;

import java.util.function.LongSupplier;
import khora.api.schedule.Frame;
import khora.api.schedule.Profiler;
import khora.api.schedule.Schedule;
import org.jspecify.annotations.Nullable;

/** The frame in progress. The frame thread writes it between stages; workers only read it. */
public final class FrameState implements Frame {
    private final LongSupplier clock;
    private long number = -1;
    private long startNanos;
    private long budgetNanos = Long.MAX_VALUE;
    private float dt;
    private float alpha;
    private volatile String mode = Schedule.DEFAULT_MODE;

    /** The number that every-n-th systems count by: the step in a fixed phase, otherwise the frame. */
    long beat;

    private int stepInFrame = NOT_A_STEP;

    /** Whether some system has failed in this frame, so that others need to look at their predecessors. */
    volatile boolean anyFailed;

    private @Nullable Profiler profiler;

    public FrameState(LongSupplier clock) {
        this.clock = clock;
    }

    public void begin(float newAlpha) {
        number++;
        startNanos = now();
        alpha = newAlpha;
        anyFailed = false;
    }

    public void beginSection(float seconds, long newBeat) {
        dt = seconds;
        beat = newBeat;
    }

    public void setStepInFrame(int step) {
        stepInFrame = step;
    }

    @Override
    public int stepInFrame() {
        return stepInFrame;
    }

    public void setMode(String newMode) {
        mode = newMode;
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

    public void beginPiece(int worker) {
        if (profiler != null) {
            profiler.begin(worker);
        }
    }

    public void endPiece(int worker, String system, int chunk) {
        if (profiler != null) {
            profiler.end(worker, system, chunk);
        }
    }

    public String mode() {
        return mode;
    }

    @Override
    public float dt() {
        return dt;
    }

    @Override
    public long number() {
        return number;
    }

    @Override
    public float alpha() {
        return alpha;
    }
}
