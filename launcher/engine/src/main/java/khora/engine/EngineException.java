package khora.engine;

import org.jspecify.annotations.Nullable;

/** A problem for the user to fix. The message names the file and the cause, and needs no stack trace. */
public final class EngineException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Where the problem lies. */
    public enum Kind {
        /** A game or a save that cannot be used. */
        BAD_INPUT,
        /** Something that could not be written. */
        FAILED_OUTPUT,
        /** The game threw as it was set up; the cause says what. */
        FAILED_GAME
    }

    private final Kind kind;

    EngineException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    /** Returns where the problem lies. */
    public Kind kind() {
        return kind;
    }
}
