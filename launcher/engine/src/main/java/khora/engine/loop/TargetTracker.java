package khora.engine.loop;

import java.time.Duration;
import java.util.function.Consumer;
import khora.api.spi.Notice;
import khora.dcc.link.FrameTarget;
import khora.scheduler.Scheduler;

/**
 * Holds the frame target that is in force, keeps the scheduler's limits in line with it, and logs its changes. Frame
 * thread.
 */
public final class TargetTracker {
    /** A late frame may run up to this many times the fixed steps of a frame that is on time. */
    private static final int CATCH_UP_FACTOR = 5;

    /** Keeps a target that was rounded up to whole nanoseconds from counting as one more step. */
    private static final double ROUNDING_STEPS = 1e-3;

    private final Scheduler scheduler;

    private final Consumer<Notice> notices;
    private FrameTarget current;

    public TargetTracker(FrameTarget initial, Scheduler scheduler, Consumer<Notice> notices) {
        this.current = initial;
        this.scheduler = scheduler;

        this.notices = notices;
        configureScheduler();
    }

    public FrameTarget current() {
        return current;
    }

    void update(FrameTarget latest) {
        FrameTarget before = current;
        current = latest;
        if (latest.nanos() != before.nanos()) {
            String source = latest.cause().source();
            notices.accept(Notice.change(
                    Notice.Type.TARGET_CHANGED,
                    source,
                    latest.cause().reason(),
                    before.millis(),
                    latest.millis(),
                    source));
            configureScheduler();
        }
    }

    /**
     * A longer frame spans more fixed steps. The limit on steps grows with it, or the game would run in slow motion.
     */
    public void configureScheduler() {
        int stepsPerFrame =
                Math.max(1, (int) Math.ceil(scheduler.stepsPerSecond() * current.millis() / 1e3 - ROUNDING_STEPS));
        scheduler.setBudget(Duration.ofNanos(current.nanos()));
        scheduler.setMaxStepsPerFrame(CATCH_UP_FACTOR * stepsPerFrame);
    }
}
