package khora.api.ecs;

/**
 * A cursor that sees each event of one type exactly once, however seldom it looks. One system or thread owns it.
 *
 * {@snippet :
 * while (hits.next()) {
 *     total += hits.column().damage(hits.row());
 * }
 * }
 *
 * @param <T> the event record
 * @param <C> its column
 */
public interface EventReader<T extends Record, C extends Column<T>> extends AutoCloseable {
    /** The most events of one type that wait for a reader. Past it the older half is dropped and an error reported. */
    int MAX_UNREAD = 1 << 22;

    /** Moves to the next unread event, and says whether there was one. */
    boolean next();

    /** Returns the read-only column that holds the current event. */
    C column();

    /** Returns the current event's row in {@link #column()}. */
    int row();

    /** Returns the current event as a new record. */
    default T get() {
        return column().get(row());
    }

    /** Stops keeping events for this reader. */
    @Override
    void close();
}
