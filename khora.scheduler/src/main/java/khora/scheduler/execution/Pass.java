package khora.scheduler.execution;

/** Why the systems are being run, which decides which of them take part. */
public enum Pass {
    /** An ordinary frame. */
    LIVE,
    /** A game runs its fixed steps again, with other inputs. */
    ROLLBACK,
    /** The engine runs a whole frame again, with the same inputs. Its failures have been reported already. */
    REPEAT,
    /** The game is paused, and only its picture is made. */
    REDRAW;

    boolean isRerun() {
        return this == ROLLBACK || this == REPEAT;
    }
}
