package khora.api.ecs;

/**
 * Names a component's generated accessor by entity: the {@code BY_ENTITY} constant of its column.
 *
 * @param <A> the accessor
 */
public interface ByEntityType<A> {
    /** Returns the component. */
    ComponentType<?, ?> component();
}
