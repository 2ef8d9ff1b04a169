package khora.api.ecs;

/**
 * Names a component together with its generated column: the {@code TYPE} constant of that column.
 *
 * @param <T> the component record
 * @param <C> its column
 */
public interface ComponentType<T extends Record, C extends Column<T>> {
    /** Returns the record's class. */
    Class<T> recordClass();
}
