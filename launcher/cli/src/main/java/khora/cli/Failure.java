package khora.cli;

/** Ends a command with one line for the user, and no stack trace. */
final class Failure extends RuntimeException {
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;

    private static final long serialVersionUID = 1;

    final int status;

    Failure(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }
}
