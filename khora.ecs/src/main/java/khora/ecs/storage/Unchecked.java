package khora.ecs.storage;

/** Passes on what the target of a method handle has thrown, as a direct call would. */
public final class Unchecked {
    private Unchecked() {}

    /** Throws its argument as it is. It never returns, but its return type lets the caller end in a throw statement. */
    @SuppressWarnings("unchecked") // The cast is erased.
    public static <E extends Throwable> RuntimeException rethrow(Throwable thrown) throws E {
        throw (E) thrown;
    }
}
