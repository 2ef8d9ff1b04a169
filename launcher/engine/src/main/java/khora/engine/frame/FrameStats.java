package khora.engine.frame;

/** The measurements of one frame. The frame thread reuses one instance, so a listener copies what it wants to keep. */
public final class FrameStats {
    /** Frames are numbered from 0. */
    public long number;

    /** When the frame began, by {@link System#nanoTime}, plus the time that the display took to give its input. */
    public long startNanos;

    /** How long the frame took, without the time spent waiting for the display. */
    public long workNanos;

    /** The frame target that was in force. */
    public long targetNanos;

    /** The target that the configured frame rate gives, before any heuristic changed it. */
    public long baseTargetNanos;

    /**
     * The time by which the game advanced, or a negative marker if the frame was asked to run exactly one fixed step.
     */
    public long elapsedNanos;

    /** The number of fixed steps that ran. */
    public int steps;

    /** The part of the work that was spent in fixed steps. */
    public long stepNanos;

    /** The part before the scheduler began: requests, swaps, input, switches of strategy and repacks. */
    public long beforeSystemsNanos;

    /** The part that was spent presenting the picture. */
    public long presentNanos;

    public int entities;

    /** The DCC's multiplier for the agents' budgets. */
    public double multiplier;

    /** The sum of priority times quality over the agents that were not skipped. */
    public double quality;

    /** The number of agents that changed their strategy. */
    public int switches;

    /** Whether the game said that it was loading, at the start or at the end of the frame. */
    public boolean loading;

    /** Whether the display showed the frame a refresh or more after it was due. */
    public boolean late;

    /** Whether a system, a flow, a hook or a deferred command failed. */
    public boolean failed;
}
