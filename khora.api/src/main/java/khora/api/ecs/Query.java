package khora.api.ecs;

import java.util.function.Consumer;

/** The entities that match some {@link Terms}, in an order that depends only on the world's history and groups. */
public interface Query extends AutoCloseable {
    /**
     * Hands every matching row to the body, a block at a time. Meanwhile structural changes must go through
     * {@link Block#commands()}; they are applied when the outermost loop returns, and dropped if it throws.
     */
    void forEach(Consumer<Block> body);

    /** Runs the query from inside a system or a flow, which must have declared what the query touches. */
    void forEach(Scope scope, Consumer<Block> body);

    /** Does what {@link #forEach(Consumer)} does, {@linkplain Block#each(Consumer) a row at a time and by value}. */
    default void each(Consumer<Row> body) {
        forEach(block -> block.each(body));
    }

    /** Does the same, with a copy of one component. */
    default <A extends Record> void each(Class<A> first, Row.Of1<A> body) {
        forEach(block -> block.each(first, body));
    }

    /** Does the same, with copies of two components. */
    default <A extends Record, B extends Record> void each(Class<A> first, Class<B> second, Row.Of2<A, B> body) {
        forEach(block -> block.each(first, second, body));
    }

    /** Says whether the entity is alive and matches, change filters aside. */
    boolean matches(long entity);

    /** Says whether the entity is alive and matches, change filters aside. */
    default boolean matches(Entity entity) {
        return matches(entity.id());
    }

    /** Returns the number of matching entities, change filters aside. */
    int count();

    /**
     * Returns the id of the matching entity at a position in the order of iteration, as {@link Block#offset} counts it. It
     * turns an index into an array that was filled by offset back into its entity, until the next structural change.
     *
     * @throws IndexOutOfBoundsException unless the position is below {@link #count}
     * @throws IllegalStateException if the query names changes, links or sparse components
     */
    long entityAt(int position);

    /** Adds a component to every matching entity, or overwrites it. */
    void addToAll(Record value);

    /** Removes a component from every matching entity that has it. */
    void removeFromAll(Class<? extends Record> component);

    /** Despawns every matching entity and its descendants. */
    void despawnAll();

    /**
     * Reorders the rows of each matching archetype by ascending key; equal keys keep their order. The query may not
     * filter on changes, links, or sparse or transient components.
     */
    void sort(SortKeys keys);

    /**
     * Does a bounded share of a {@link #sort}: asks for the keys of so many rows at most, and reorders only those. Calls with
     * successive turns bring all rows into order, and keep them near it while keys drift and entities come and go. Equal keys may
     * change places.
     *
     * @param turn picks the rows, and must count up by one from call to call. Derive it from the world's step, so that a loaded or
     *     rewound world goes on alike: {@code step / 4} for a call in every fourth
     */
    void sortGradually(long turn, int maxRows, SortKeys keys);

    /** Stops tracking changes for this query. It cannot be used afterwards. */
    @Override
    void close();

    /** Computes the keys for {@link #sort} and {@link #sortGradually}. */
    @FunctionalInterface
    interface SortKeys {
        /** Sets {@code keys[row]} for every row of the block. */
        void fill(Block block, int[] keys);
    }
}
