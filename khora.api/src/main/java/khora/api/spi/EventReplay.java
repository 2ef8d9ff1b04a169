package khora.api.spi;

import java.util.function.Predicate;

/** Keeps a world's event readers right while steps are run again. Frame thread. */
public interface EventReplay {
    /** How many steps back a rollback may go. */
    int MAX_ROLLBACK_STEPS = 600;

    /** The parts of a frame. Where a reader is used tells what it is for. */
    enum Section {
        STEP,
        UPDATE,
        RENDER
    }

    /** Says which part of a frame runs next. */
    void enter(Section section);

    /** Starts to remember which events the steps send, as a rollback needs. */
    void remember();

    /**
     * Says that the world is about to be restored, and its steps run again. A reader that no step has ever used keeps its place,
     * and gets only the events that the earlier runs of those steps did not send.
     */
    void beginRollback(long firstStep);

    /** Sends again the events that came from outside the steps before the world's present step began. */
    void resendOutsideEvents();

    void endRollback();

    /** Says whether the engine is restoring the world, or running frames again, for itself. Presentation then notices neither. */
    void setRepeating(boolean repeating);

    /** Drops what is unread by the readers of these owners, and by those that are used only to render. */
    void skipPresentation(Predicate<Owner> presentsOnly);
}
