package khora.api.ecs;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * What can be done to a world without changing its structure. The {@link World} itself is a scope that allows
 * everything; the scope of a system or a flow allows what it declared. A scope belongs to the thread it was handed to.
 */
public interface Scope {
    /** Returns the number of live entities, disabled ones included. */
    int entityCount();

    /** Returns the number of fixed steps that the world has completed. */
    long step();

    /** Says whether the entity exists. */
    boolean isAlive(long entity);

    /** Says whether the entity exists. */
    default boolean isAlive(Entity entity) {
        return isAlive(entity.id());
    }

    /** Says whether the entity exists and is not disabled. */
    boolean isEnabled(long entity);

    /** Says whether the entity exists and is not disabled. */
    default boolean isEnabled(Entity entity) {
        return isEnabled(entity.id());
    }

    /** Says whether the entity exists and has the component. */
    boolean has(long entity, Class<? extends Record> component);

    /** Says whether the entity exists and has the component. */
    default boolean has(Entity entity, Class<? extends Record> component) {
        return has(entity.id(), component);
    }

    /** Returns a copy of a component that the entity has. Loops are faster with {@link #byEntity}. */
    <T extends Record> T get(long entity, Class<T> component);

    /** Returns a copy of a component that the entity has. Loops are faster with {@link #byEntity}. */
    default <T extends Record> T get(Entity entity, Class<T> component) {
        return get(entity.id(), component);
    }

    /** Overwrites a component that the entity has. */
    void set(long entity, Record value);

    /** Overwrites a component that the entity has. */
    default void set(Entity entity, Record value) {
        set(entity.id(), value);
    }

    /**
     * Returns a cursor for reaching the component by entity, independent of any other. One from a callback's scope is
     * valid until that callback returns, and one from the world may be kept.
     */
    <C extends Column<?>> Lookup<C> lookup(ComponentType<?, C> type);

    /**
     * Returns the component's accessor by entity, as in {@code positions.x(entity)}. It throws for an entity that is dead
     * or lacks the component. One from a callback's scope is valid until that callback returns, and one from the world may
     * be kept. Neither taking nor using it allocates.
     */
    <A> A byEntity(ByEntityType<A> type);

    /** Returns the links of a {@link Relation}. They may be kept as long as {@linkplain #byEntity an accessor}. */
    <C extends Column<?>> Links<C> links(ComponentType<?, C> relation);

    /** Returns the entity's name, which is empty if it has none or is dead. */
    String name(long entity);

    /** Returns the entity's name, which is empty if it has none or is dead. */
    default String name(Entity entity) {
        return name(entity.id());
    }

    /**
     * Returns random numbers that follow from the world's seed, the step, the entity and the purpose alone. So they rewind,
     * and no worker count changes them. Asking again in the same step gives the same numbers again. The generator is this
     * scope's only one, and starts afresh at the next call.
     *
     * @param purpose keeps apart the numbers that one entity draws for different things, such as {@code "loot"}
     * @param entity any id but a provisional one; {@link Entity#NO_ID} for what concerns no entity
     */
    RandomGenerator random(String purpose, long entity);

    /** Does what {@link #random(String, long)} does. */
    default RandomGenerator random(String purpose, Entity entity) {
        return random(purpose, entity.id());
    }

    /** Says whether the world has a singleton of this type. */
    boolean hasSingleton(Class<? extends Record> component);

    /** Returns a copy of a singleton. */
    <T extends Record> T singleton(Class<T> component);

    /** Overwrites a singleton. Only the world itself can create one this way. */
    void setSingleton(Record value);

    /** Returns a singleton as a read-only column whose only row is 0. */
    <C extends Column<?>> C readSingleton(ComponentType<?, C> type);

    /** Returns a singleton as a writable column whose only row is 0. */
    <C extends Column<?>> C writeSingleton(ComponentType<?, C> type);

    /** Returns the entity's parent, or {@link Entity#NO_ID}. */
    long parent(long entity);

    /** Returns the entity's parent, or {@link Entity#NONE}. */
    default Entity parent(Entity entity) {
        return new Entity(parent(entity.id()));
    }

    /** Returns the child that was attached first, or {@link Entity#NO_ID}. */
    long firstChild(long entity);

    /** Returns the next child of the same parent, or {@link Entity#NO_ID}. */
    long nextSibling(long entity);

    /** Returns a new list of the entity's children, in the order in which they were attached. */
    default List<Entity> children(Entity entity) {
        List<Entity> children = new ArrayList<>();
        for (long child = firstChild(entity.id()); child != Entity.NO_ID; child = nextSibling(child)) {
            children.add(new Entity(child));
        }
        return children;
    }

    /** Returns the buffer for structural changes and events, which take effect at the next fence. */
    Commands commands();
}
