package khora.api.spi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import khora.api.schedule.Schedule;
import org.jspecify.annotations.Nullable;

/**
 * What a scheduler carries from frame to frame, and that later results depend on. The world keeps it, so that it is in
 * snapshots and saves whether or not a scheduler is running. Only the frame thread uses it, except where a member says
 * otherwise.
 */
public final class ScheduleState {
    /** The current mode. Any thread may read it. */
    public volatile String mode = Schedule.DEFAULT_MODE;

    /** Whether the current mode has been entered. It has not before the first frame. */
    public boolean entered;

    /** The mode that a fixed step has asked for, or null. Workers set it while they hold this object's lock. */
    public volatile @Nullable String modeForNextStep;

    /** The mode that has been asked for from anywhere else, or null. Any thread sets it while it holds the lock. */
    public volatile @Nullable String modeForNextFrame;

    /** The request from outside the fixed steps that the current frame began with, for a trace. It is not copied. */
    public @Nullable String requestedForThisFrame;

    /**
     * Whether a replay supplies {@link #requestedForThisFrame}. Requests from outside the steps are then ignored, since
     * the trace holds them with the timing that they had. It is not copied.
     */
    public boolean requestsDictated;

    /**
     * The latest request from anywhere, even if it has taken effect. The engine clears it between frames, and uses it to
     * carry a request over a load. It is set under the lock, and not copied.
     */
    public volatile @Nullable String latestRequest;

    /** The {@code Frame.number} of the latest frame. It follows real time, so only a trace holds it, and it is not copied. */
    public long frameNumber = -1;

    /** The real time that has run past the last fixed step, in billionths of a step. Like the frame's number, it is not copied. */
    public long accumulated;

    /** The number of frames completed, which {@code every(n)} counts by outside the fixed phases. */
    public long frames;

    /** Who is told of the fixed steps, or null. It is not copied. */
    public @Nullable StepListener stepListener;

    /** The engine's handle on the scheduler that has this state, or null while none has. It is not copied. */
    public @Nullable ScheduleControl control;

    /** Is told of a frame's fixed steps, on the frame thread while no system runs. */
    public interface StepListener {
        /** Called before each step, and before the change of mode that comes with it. */
        void beforeStep();

        /** Called after a frame's last step, also if it had none. */
        void afterSteps();

        /** Called before a rollback's steps, of which it is not told. {@link #afterSteps} follows them. */
        void beforeRollback();
    }

    private final Map<String, Result> resultsByName = new HashMap<>();
    private final List<Result> results = new ArrayList<>();

    /** The result of one reduction. The worker that ends its system's run writes it. */
    public static final class Result {
        /** What identifies the reduction in snapshots and saves. */
        public final String name;

        /** Whether there is a result. There is none before the system's first run. */
        public boolean present;

        /** The result, if there is one. */
        public double value;

        private Result(String name) {
            this.name = name;
        }
    }

    /** Creates the state of a scheduler that has not run. */
    public ScheduleState() {}

    /** Returns the result of this name, and creates it if there is none. */
    public Result result(String name) {
        Result result = resultsByName.get(name);
        if (result == null) {
            result = new Result(name);
            resultsByName.put(name, result);
            results.add(result);
        }
        return result;
    }

    /** Returns all results. Do not change the list. */
    public List<Result> results() {
        return results;
    }

    /** Makes this state equal to another. It allocates only for reductions that it has not seen. */
    public synchronized void copyFrom(ScheduleState other) {
        mode = other.mode;
        entered = other.entered;
        modeForNextStep = other.modeForNextStep;
        modeForNextFrame = other.modeForNextFrame;
        frames = other.frames;
        for (int i = 0; i < results.size(); i++) {
            results.get(i).present = false;
        }
        for (int i = 0; i < other.results.size(); i++) {
            Result from = other.results.get(i);
            Result to = result(from.name);
            to.present = from.present;
            to.value = from.value;
        }
    }
}
