package khora.api.schedule;

/** The time as a system sees it. Valid during the callback, on any thread. */
public interface Frame {
    /** What {@link #stepInFrame} returns outside the fixed phases. */
    int NOT_A_STEP = -1;

    /** Returns the seconds to advance by: always the fixed step in a fixed phase, the frame's length in the others. */
    float dt();

    /** Returns the frame's number, from 0. It follows real time, so a simulation should count steps instead. */
    long number();

    /** Returns how far real time has run past the last fixed step, from 0 to just under 1, for interpolation. */
    float alpha();

    /** Returns which of this frame's fixed steps is running, from 0, or {@link #NOT_A_STEP}. */
    int stepInFrame();

    /** Says whether this has run before: in a {@linkplain Resimulator rollback}, on the way to a step of the history, or in a sync test. */
    default boolean isRerun() {
        return false;
    }
}
