package khora.api.generated;

import khora.api.ecs.Column;
import khora.api.ecs.Entity;

/** Finds the rows of one component for a generated accessor by entity. The world supplies it. */
public interface EntityRows {
    /** Returns a handle's id. */
    long idOf(Entity entity);

    /** Says whether the entity exists and has the component. */
    boolean has(long entity);

    /** Returns where the entity is, for the methods below, or throws if it is dead or lacks the component. */
    int locate(long entity);

    /** Returns the row of a location in its column. */
    int row(int location);

    /** Returns the read-only column of a location. */
    Column<?> reader(int location);

    /** Returns the writable column of a location, or throws if the scope may not write it. */
    Column<?> writer(int location);
}
