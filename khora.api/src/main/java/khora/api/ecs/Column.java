package khora.api.ecs;

/**
 * A component's values, by row. Each generated column adds a getter and a setter per field, which allocate nothing. A
 * column is valid only until the callback that asked for it returns or, outside a callback, until the next call on the
 * world or its queries.
 *
 * @param <T> the component record
 */
public interface Column<T extends Record> {
    /** Returns the row's value as a new record. */
    T get(int row);

    /** Overwrites every field of the row. */
    void set(int row, T value);
}
