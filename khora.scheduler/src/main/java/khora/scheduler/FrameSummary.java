package khora.scheduler;

/** What happened in a frame. The scheduler has one, which the next frame overwrites. */
public final class FrameSummary {
    long number = -1;
    int steps;
    long workNanos;
    long stepNanos;
    int failures;

    FrameSummary() {}

    /** Returns the frame's number, from 0. */
    public long number() {
        return number;
    }

    /** Returns how many fixed steps it ran. */
    public int steps() {
        return steps;
    }

    /** Returns how long it took. */
    public long workNanos() {
        return workNanos;
    }

    /** Returns how much of that went to fixed steps. */
    public long stepNanos() {
        return stepNanos;
    }

    /** Returns how many times a system or posted work failed. */
    public int failures() {
        return failures;
    }
}
