package khora.engine.frame;

import khora.dcc.link.FrameTarget;

/** Observes frames without changing them. It is called on the frame thread, and must not allocate in a steady frame. */
public interface FrameListener {
    /** Called first in a frame, before queued tasks run and input is read. */
    default void frameStarted() {}

    /** Called when the frame's input, agents, budgets and target are settled and its systems are about to run. */
    default void beforeSystems(FrameStats frame, FrameTarget target) {}

    /** Called in place of the other two after {@link #frameStarted}, while the game is paused. */
    default void paused() {}

    /** Called after the frame has been presented, while its input can still be read. */
    void frameEnded(FrameStats frame);
}
