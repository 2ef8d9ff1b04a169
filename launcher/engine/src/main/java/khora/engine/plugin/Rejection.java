package khora.engine.plugin;

import org.jspecify.annotations.Nullable;

/** Why a jar cannot run, in words for whoever dropped it. */
public final class Rejection extends Exception {
    private static final long serialVersionUID = 1;

    public Rejection(String reason) {
        this(reason, null);
    }

    public Rejection(String reason, @Nullable Throwable cause) {
        super(reason, cause);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
