package khora.api.spi;

import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A copy of a world's values that follows neither its layouts nor its classes, and can be compared field by field. Immutable. */
public interface StateDump {
    /** Stands in a {@link Difference} for the value of what one side lacks. */
    String ABSENT = "(none)";

    /**
     * One value that two dumps disagree on.
     *
     * @param entity whose value it is, or {@link khora.api.ecs.Entity#NO_ID} for a singleton or the world itself
     * @param field such as {@code Position.x}
     */
    record Difference(long entity, String field, String first, String second) {}

    /** Returns the differences from another dump: the world's own, those of singletons, and then those of entities. */
    Stream<Difference> differences(StateDump second);

    /** Returns only the differences in the components of these names. */
    Stream<Difference> differences(StateDump second, Set<String> components);

    /** Returns the names of the components in which it differs from an earlier dump. */
    Set<String> changedSince(StateDump earlier);

    /** Returns a checksum of each field over all entities, by a name such as {@code Position.x}. */
    Map<String, Long> checksums();
}
