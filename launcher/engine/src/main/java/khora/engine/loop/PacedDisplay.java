package khora.engine.loop;

import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import khora.dcc.link.RefreshRate;
import khora.scheduler.Pacer;

/**
 * Times frames against a display: when one starts, when it is presented, and whether it was shown late. Frame thread.
 *
 * <p>Without vsync a {@link Pacer} sleeps between frames. With vsync the display is the clock, because a second one
 * would drift against it and start frames ever later in their refresh. A frame then starts as soon as the last was
 * shown. If it lasts several refreshes, it is held back until the last of them has begun, so that it has them all to
 * work in and a quick frame is not shown early.
 */
public final class PacedDisplay {
    /**
     * A driver may ignore vsync, so frames are also capped by sleeping. The cap's period is this share of the target,
     * so that it never holds back a display that is a little faster than it says.
     */
    private static final double CAP_SHARE = 0.99;

    /** A display that blocks for this long is being dragged or is covered. That is no fault of the frame. */
    private static final long STALL_NANOS = 200_000_000;

    /** A rate outside this range is a placeholder. */
    private static final double MIN_HERTZ = 10;

    private static final double MAX_HERTZ = 2000;

    private final FrameDisplay display;
    private final LongSupplier clock;
    private final LongUnaryOperator pacer;
    private RefreshRate refreshRate = RefreshRate.NONE;
    private boolean hidden;
    private boolean late;

    /** Whether the caller waited for this frame through {@link #awaitNextFrame}. If not, it is never held back. */
    private boolean paced;

    private long frameStart;
    private long earliestStart;
    private long stalledNanos;

    /** The time that has passed and by which the game has not been advanced yet. */
    private long owedNanos;

    /** Read by the watchdog's thread. */
    private volatile boolean waiting;

    public PacedDisplay(FrameDisplay display) {
        this(display, System::nanoTime, new Pacer()::awaitNextFrame);
    }

    /** Takes a clock, and a stand-in for {@link Pacer#awaitNextFrame} that sleeps on it. */
    PacedDisplay(FrameDisplay display, LongSupplier clock, LongUnaryOperator pacer) {
        this.display = display;
        this.clock = clock;
        this.pacer = pacer;
        earliestStart = clock.getAsLong();
    }

    /**
     * Sleeps until the next frame is due, and returns the time to advance it by. The game stands still during a drag.
     */
    long awaitNextFrame(long targetNanos) {
        paced = true;
        long stalled = stalledNanos;
        stalledNanos = 0;
        long refreshes = refreshesIn(targetNanos);
        if (refreshes == 0) {
            long elapsed = pacer.applyAsLong(targetNanos);
            owedNanos = 0;
            earliestStart = clock.getAsLong();
            return stalled > 0 ? Math.max(targetNanos, elapsed - stalled) : elapsed;
        }
        long refreshNanos = targetNanos / refreshes;
        long halfARefreshAgo = clock.getAsLong() - refreshNanos / 2;
        earliestStart += Math.round(targetNanos * CAP_SHARE);
        earliestStart = earliestStart - halfARefreshAgo < 0 ? halfARefreshAgo : earliestStart;
        sleepUntil(earliestStart);
        owedNanos -= stalled;
        // The player sees whole refreshes, so jitter in the clock must not reach the game. It is carried over instead.
        long elapsed = Math.abs(owedNanos - targetNanos) < refreshNanos * 3 / 4
                ? targetNanos
                : Math.max(0, Math.round((double) owedNanos / refreshNanos)) * refreshNanos;
        owedNanos -= elapsed;
        return elapsed;
    }

    /** Returns how long {@link #awaitNextFrame} would sleep. With vsync the wait is the display's, so none can be used. */
    long spareNanos(long targetNanos) {
        return isPacedByDisplay(targetNanos) ? 0 : frameStart + targetNanos - clock.getAsLong();
    }

    boolean isPacedByDisplay(long targetNanos) {
        return refreshesIn(targetNanos) > 0;
    }

    /** Takes the display's input and state, and returns the nanoseconds that this took, which are not work. */
    long poll() {
        long start = clock.getAsLong();
        waiting = true;
        try {
            display.poll();
        } finally {
            waiting = false;
        }
        hidden = display.isHidden();
        double stated = display.refreshRate();
        double hertz = stated >= MIN_HERTZ && stated <= MAX_HERTZ ? stated : 0;
        refreshRate = hertz == refreshRate.hertz() ? refreshRate : new RefreshRate(hertz);
        frameStart = clock.getAsLong();
        long took = frameStart - start;
        stalledNanos = took >= STALL_NANOS ? took : 0;
        return took;
    }

    /** Shows the frame, and returns the nanoseconds spent waiting, which are not work. */
    long present(long targetNanos) {
        long refreshes = refreshesIn(targetNanos);
        long refreshNanos = refreshes == 0 ? 0 : targetNanos / refreshes;
        waiting = true;
        try {
            long start = clock.getAsLong();
            if (paced && refreshes > 1) {
                sleepUntil(frameStart + targetNanos - refreshNanos + refreshNanos / 16);
            }
            long held = clock.getAsLong() - start;
            long waited = display.present();
            late = refreshes > 0
                    && stalledNanos == 0
                    && waited < STALL_NANOS
                    && clock.getAsLong() - frameStart > targetNanos + refreshNanos / 2;
            return held + waited;
        } finally {
            waiting = false;
            paced = false;
        }
    }

    private long refreshesIn(long targetNanos) {
        return hidden ? 0 : refreshRate.refreshesIn(targetNanos);
    }

    /** All sleeping goes through the pacer, which also measures the time since it was last called. */
    private void sleepUntil(long deadline) {
        owedNanos += pacer.applyAsLong(0);
        owedNanos += pacer.applyAsLong(Math.max(0, deadline - clock.getAsLong()));
    }

    RefreshRate refreshRate() {
        return refreshRate;
    }

    boolean isHidden() {
        return hidden;
    }

    /** Says whether the last frame was shown a refresh or more after it was due. */
    boolean wasLate() {
        return late;
    }

    /** Says whether the frame thread is in the display's hands. Any thread. */
    public boolean isWaiting() {
        return waiting;
    }
}
