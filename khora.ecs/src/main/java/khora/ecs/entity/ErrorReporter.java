package khora.ecs.entity;

import java.lang.reflect.UndeclaredThrowableException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Passes on the failures that have no caller to throw to: those of hooks, flows and deferred commands. They happen in
 * the middle of a change, which must complete. So if the game's handler throws, that is kept for {@link #rethrow}.
 */
public final class ErrorReporter implements Consumer<RuntimeException> {
    private final Consumer<RuntimeException> handler;
    private @Nullable Throwable thrownByHandler;
    private long failures;

    public ErrorReporter(Consumer<RuntimeException> handler) {
        this.handler = handler;
    }

    @Override
    public void accept(RuntimeException error) {
        failures++;
        try {
            handler.accept(error);
        } catch (Throwable e) {
            thrownByHandler = thrownByHandler == null ? e : thrownByHandler;
        }
    }

    /** Counts a failure that has been reported before. */
    public void countRepeat() {
        failures++;
    }

    public long failures() {
        return failures;
    }

    /** Throws what the handler has thrown since the last call, if anything. Call it when the change is complete. */
    public void rethrow() {
        if (thrownByHandler != null) {
            rethrow(thrownByHandler);
        }
    }

    private void rethrow(Throwable thrown) {
        thrownByHandler = null;
        switch (thrown) {
            case RuntimeException e -> throw e;
            case Error e -> throw e;
            default -> throw new UndeclaredThrowableException(thrown);
        }
    }
}
