package khora.api.ecs;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import khora.api.layout.Layout;
import khora.api.layout.LayoutAdvice;

/**
 * Entities and their components. One thread at a time owns a world; while systems run they reach it only through their
 * own {@link Scope}.
 *
 * <p>The methods here change the world's structure at once, so they are refused during iteration, where
 * {@link #commands()} does the same later.
 */
public interface World extends Scope, AutoCloseable {
    /** The domain whose epoch follows parents and children. */
    String HIERARCHY_DOMAIN = "hierarchy";

    /** Spawns an entity with these components. */
    Entity spawn(Record... components);

    /** Spawns an entity from a template without allocating, and returns its id. */
    long spawn(Template template);

    /** Spawns a batch from a template and hands the new rows, all writable, to {@code init} before any hook runs. */
    void spawn(Template template, int count, Consumer<Block> init);

    /** Returns a template for this world. Its values may not hold a provisional id. */
    Template template(Record... components);

    /** Spawns an entity with the components, the parent and the links of another, but not its children, and returns its id. */
    long clone(long entity);

    /** Spawns an entity with the components, the parent and the links of another, but not its children. */
    default Entity clone(Entity entity) {
        return new Entity(clone(entity.id()));
    }

    /**
     * Clones an entity and its descendants, and returns the clone. It has the original's parent. {@link Entity} fields and
     * links that point within the original's tree point within the clone's, and the others where they did.
     */
    Entity cloneWithChildren(Entity entity);

    /**
     * Copies every entity of another world into this one, with its components, name, parent and links, and returns each
     * original's copy. {@link Entity} fields and links point to the copies. Singletons are not copied. If it throws,
     * nothing has been copied.
     */
    Map<Entity, Entity> copyFrom(World other);

    /**
     * Does the same for some entities and their descendants. A field that points to any other entity becomes {@link
     * Entity#NONE}, and such a link or parent is left out.
     */
    Map<Entity, Entity> copyFrom(World other, List<Entity> roots);

    /** Despawns the entity and its descendants, children first. Returns false if it was dead already. */
    boolean despawn(long entity);

    /** Despawns the entity and its descendants, children first. Returns false if it was dead already. */
    default boolean despawn(Entity entity) {
        return despawn(entity.id());
    }

    /** Adds a component, or overwrites it if the entity has it. */
    void add(long entity, Record value);

    /** Adds a component, or overwrites it if the entity has it. */
    default void add(Entity entity, Record value) {
        add(entity.id(), value);
    }

    /** Removes a component. Returns false if the entity did not have it. */
    boolean remove(long entity, Class<? extends Record> component);

    /** Removes a component. Returns false if the entity did not have it. */
    default boolean remove(Entity entity, Class<? extends Record> component) {
        return remove(entity.id(), component);
    }

    /** Returns a copy of each of the entity's components, in the order of their names: for tools and debugging. */
    List<Record> components(long entity);

    /** Returns a copy of each of the entity's components, in the order of their names: for tools and debugging. */
    default List<Record> components(Entity entity) {
        return components(entity.id());
    }

    /** Hides the entity from queries, or shows it again. Its data and its children are not affected. */
    void setEnabled(long entity, boolean enabled);

    /** Hides the entity from queries, or shows it again. Its data and its children are not affected. */
    default void setEnabled(Entity entity, boolean enabled) {
        setEnabled(entity.id(), enabled);
    }

    /** Attaches a child to a parent, or detaches it if the parent is {@link Entity#NO_ID}. A cycle is refused. */
    void setParent(long child, long parent);

    /** Attaches a child to a parent, or detaches it if the parent is {@link Entity#NONE}. A cycle is refused. */
    default void setParent(Entity child, Entity parent) {
        setParent(child.id(), parent.id());
    }

    /** Links a source to a target by the {@link Relation} of this value, or overwrites the value of that link. */
    void link(long source, long target, Record value);

    /** Links a source to a target by the {@link Relation} of this value, or overwrites the value of that link. */
    default void link(Entity source, Entity target, Record value) {
        link(source.id(), target.id(), value);
    }

    /** Removes a link. Returns false if it was not there. */
    boolean unlink(long source, long target, Class<? extends Record> relation);

    /** Removes a link. Returns false if it was not there. */
    default boolean unlink(Entity source, Entity target, Class<? extends Record> relation) {
        return unlink(source.id(), target.id(), relation);
    }

    /** Gives the entity a name, which need not be unique. The empty one takes its name away. */
    void setName(Entity entity, String name);

    /** Does the same for an id. */
    void setName(long entity, String name);

    /** Returns the entities that have this name, in the order of iteration. It looks at every entity that has a name. */
    List<Entity> named(String name);

    /** Removes a singleton. Returns false if there was none. */
    boolean removeSingleton(Class<? extends Record> component);

    /** Begins a query. */
    QueryBuilder query();

    /** Applies the pending {@link #commands()} now: a fence. */
    void flush();

    /** Returns how many commands have been skipped because their entity was dead. */
    long skippedCommands();

    /** Calls the hook with the id of each entity that has just gained the component. Hooks may change the world. */
    Registration onAdd(Class<? extends Record> component, LongConsumer hook);

    /** Calls the hook with the id of each entity that is about to lose the component, also through a despawn. */
    Registration onRemove(Class<? extends Record> component, LongConsumer hook);

    /** Calls the hook with the id of each entity that is about to be despawned, while its data is still there. */
    Registration onDespawn(LongConsumer hook);

    /** Sends an event to every reader of its type, at once. */
    void send(Record event);

    /**
     * Opens a reader of the events sent from now on.
     *
     * @param name identifies the reader in snapshots and saves; unique among the readers of this type
     */
    <T extends Record, C extends Column<T>> EventReader<T, C> reader(String name, ComponentType<T, C> type);

    /** Returns the domain's epoch. Two equal readings mean that nothing in the domain changed between them. */
    long epoch(String domain);

    /** Adds a flow, which {@link #publishViews()} will run after those added before it. */
    Registration addFlow(Flow<?> flow);

    /** Runs the flows whose inputs have changed. A scheduler does this once a frame. */
    void publishViews();

    /** Returns the published views of one type, in the order of their flows. The list is read-only and live. */
    <V> List<V> views(Class<V> type);

    /**
     * Declares components that are often queried together, most common first. Archetypes are ordered so that those with
     * any prefix of the list are adjacent. Where an archetype falls in two groups, the earlier group decides its place.
     */
    void group(Class<?>... components);

    /** Ends a frame: packs small archetypes that have been stable, within a budget. A scheduler does this. */
    void maintain();

    /** Packs all neighbouring small archetypes now, stable or not. */
    void pack();

    /** Counts one more fixed step. A scheduler does this. */
    void advanceStep();

    /** Moves a component whose layout is not pinned to another layout. In a running engine its pages follow over some frames. */
    void setLayout(Class<? extends Record> component, Layout layout);

    /** Moves every component whose layout is not pinned, present or future, to a layout. Returns how many moved. */
    int setDefaultLayout(Layout layout);

    /** Returns the layout of each component that has fields, by the simple name of its record where that is unique. */
    Map<String, Layout> layouts();

    /**
     * Returns the advisors' standing advice, by the names of {@link #layouts()}. It has no entry for a component on
     * which they have no opinion, and none at all outside an engine. It follows timing, so keep it out of the
     * simulation. Any thread.
     */
    Map<String, LayoutAdvice> layoutAdvice();

    /** Returns a hash of the simulation's state that no layout, packing or transient component affects. */
    long stateHash();

    /** Applies the pending commands and takes a snapshot. */
    Snapshot snapshot();

    /**
     * Takes a snapshot into an earlier one of this world, reusing its memory. It copies only the columns that differ
     * from that snapshot's, as does {@link #restore}.
     */
    void snapshot(Snapshot into);

    /** Puts the world back as it was, drops pending commands and bumps every epoch. Only {@link #onRestore} hooks run. */
    void restore(Snapshot snapshot);

    /** Calls the hook each time the world's state has been replaced by {@link #restore} or {@link #load}. */
    Registration onRestore(Runnable hook);

    /**
     * Puts state from outside the world into its snapshots and saves. If a save or an earlier owner has left state under
     * this name, it is read at once. Closing the result writes the state a last time, for the next owner.
     */
    Registration addState(String name, PrivateState state);

    /** Sets the codec for object fields whose declared type is exactly this class. */
    <T> void setCodec(Class<T> type, Codec<T> codec);

    /**
     * Applies the pending commands and writes the world to a file, which is replaced whole or not at all. A missing
     * folder is created.
     */
    void save(Path file) throws SaveException;

    /**
     * Replaces the world's state with a save, or throws and leaves it untouched. Create queries, readers and codecs
     * first. The data of components that this world has not met is kept until it does. Only {@link #onRestore}
     * hooks run.
     */
    void load(Path file) throws SaveException;

    /** Lets go of the world's say in how generated accessors are compiled. It cannot be used afterwards. */
    @Override
    void close();
}
