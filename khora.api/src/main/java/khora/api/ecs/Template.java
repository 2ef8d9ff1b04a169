package khora.api.ecs;

import java.util.List;

/** A set of component values to spawn entities from, made by {@link World#template}. Immutable. */
public interface Template {
    /** Returns the values that each entity starts with. */
    List<Record> components();
}
