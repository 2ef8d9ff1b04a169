package khora.api.spi;

import java.util.Map;

/** A change that reaches a world from outside the simulation. It is plain text, so a trace can hold it. */
public sealed interface Injection {
    /**
     * Sets one field.
     *
     * @param entity the entity, or {@link khora.api.ecs.Entity#NO_ID} for a singleton
     * @param field such as {@code Position.x}
     */
    record Edit(long entity, String field, String value) implements Injection {}

    /**
     * Sends an event.
     *
     * @param type the stable name of its record
     * @param fields its values by name, with objects as the Base64 of their codec's bytes
     */
    record Event(String type, Map<String, String> fields) implements Injection {}
}
