package khora.api.generated;

import java.util.function.Function;
import khora.api.ecs.ByEntityType;

/**
 * Ties a component to its generated accessor by entity.
 *
 * @param component the component's binding
 * @param accessors makes an accessor
 * @param <A> the accessor
 */
public record ByEntityBinding<A>(Binding<?, ?> component, Function<EntityRows, A> accessors)
        implements ByEntityType<A> {}
