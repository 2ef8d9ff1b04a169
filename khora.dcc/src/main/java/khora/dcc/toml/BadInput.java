package khora.dcc.toml;

/** A mistake in a user's file. The message names the file, the line and the fix. */
public final class BadInput extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public BadInput(String message) {
        super(message);
    }
}
