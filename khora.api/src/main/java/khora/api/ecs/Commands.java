package khora.api.ecs;

/**
 * Structural changes and events, kept until the next fence and applied there in the order (system, block, sequence). A
 * command for an entity that is dead by then is skipped and {@linkplain World#skippedCommands counted}.
 *
 * <p>A spawn returns a provisional id. It may be used in further commands, in events and in {@link Entity} fields, all
 * of which the fence patches with the real id; anywhere else it is refused.
 *
 * <p>A system that timing may skip can only add and remove transient components. Its other commands throw.
 */
public interface Commands {
    /** Spawns an entity with these components, and returns its provisional id. */
    long spawn(Record... components);

    /** Spawns an entity from a template without allocating, and returns its provisional id. */
    long spawn(Template template);

    /** Despawns the entity and its descendants. */
    void despawn(long entity);

    /** Adds a component, or overwrites it if the entity has it. */
    void add(long entity, Record value);

    /**
     * Adds or overwrites a component without allocating. Returns a zeroed column whose only row is 0, to be filled in
     * before this type is asked for again.
     */
    <C extends Column<?>> C add(long entity, ComponentType<?, C> type);

    /** Removes a component if the entity has it. */
    void remove(long entity, Class<? extends Record> component);

    /** Hides the entity from queries, or shows it again. */
    void setEnabled(long entity, boolean enabled);

    /**
     * Attaches a child to a parent, or detaches it if the parent is {@link Entity#NO_ID}. If an earlier command has
     * despawned the parent, the child is despawned too, as it would be in the other order. So is a child that these
     * commands spawn for a parent that is already dead.
     */
    void setParent(long child, long parent);

    /**
     * Links a source to a target, or overwrites the value of that link. If the relation despawns sources and an earlier
     * command has despawned the target, the source is despawned too, as it would be in the other order.
     */
    void link(long source, long target, Record value);

    /**
     * Does the same without allocating. Returns a zeroed column whose only row is 0, to be filled in before this type is
     * asked for again.
     */
    <C extends Column<?>> C link(long source, long target, ComponentType<?, C> relation);

    /** Removes a link if it is there. */
    void unlink(long source, long target, Class<? extends Record> relation);

    /** Gives the entity a {@linkplain Scope#name name}. The empty one takes its name away. */
    void setName(long entity, String name);

    /** Sends an event to every reader of its type. */
    void send(Record event);

    /**
     * Sends an event without allocating. Returns a zeroed column whose only row is 0, to be filled in before this type
     * is asked for again.
     */
    <C extends Column<?>> C send(ComponentType<?, C> type);

    /**
     * Makes room for so many commands between two fences, so that the first busy frame allocates nothing. It is no
     * limit, lasts as long as the system, and costs a comparison once the room is there. In a parallel system it holds
     * for the calling worker.
     */
    void reserve(int commands);

    /** Makes room in the same way for so many values of one type, added or sent. */
    void reserve(ComponentType<?, ?> type, int values);

    /** Does what {@link #despawn(long)} does. */
    default void despawn(Entity entity) {
        despawn(entity.id());
    }

    /** Does what {@link #add(long, Record)} does. */
    default void add(Entity entity, Record value) {
        add(entity.id(), value);
    }

    /** Does what {@link #add(long, ComponentType)} does. */
    default <C extends Column<?>> C add(Entity entity, ComponentType<?, C> type) {
        return add(entity.id(), type);
    }

    /** Does what {@link #remove(long, Class)} does. */
    default void remove(Entity entity, Class<? extends Record> component) {
        remove(entity.id(), component);
    }

    /** Does what {@link #setEnabled(long, boolean)} does. */
    default void setEnabled(Entity entity, boolean enabled) {
        setEnabled(entity.id(), enabled);
    }

    /** Does what {@link #setParent(long, long)} does. */
    default void setParent(Entity child, Entity parent) {
        setParent(child.id(), parent.id());
    }

    /** Does what {@link #link(long, long, Record)} does. */
    default void link(Entity source, Entity target, Record value) {
        link(source.id(), target.id(), value);
    }

    /** Does what {@link #unlink(long, long, Class)} does. */
    default void unlink(Entity source, Entity target, Class<? extends Record> relation) {
        unlink(source.id(), target.id(), relation);
    }

    /** Does what {@link #setName(long, String)} does. */
    default void setName(Entity entity, String name) {
        setName(entity.id(), name);
    }
}
