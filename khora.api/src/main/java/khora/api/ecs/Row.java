package khora.api.ecs;

/** One entity of a block, for code that is meant to be short and need not be fast. Valid only during its callback. */
public interface Row {
    /** Returns the entity. */
    Entity entity();

    /** Says whether it has a component that the query names as optional. */
    boolean has(Class<? extends Record> component);

    /** Returns a copy of a component that the query may read. */
    <T extends Record> T get(Class<T> component);

    /** Overwrites a component that the query may write. A parallel system may do so too. */
    void set(Record value);

    /** Returns the row's block, for {@linkplain Scope#commands commands} and for other entities. */
    Block block();

    /**
     * Work on a row and one of its components.
     *
     * @param <A> the component
     */
    @FunctionalInterface
    interface Of1<A> {
        /** Does the work. */
        void accept(Row row, A first);
    }

    /**
     * Work on a row and two of its components.
     *
     * @param <A> the first component
     * @param <B> the second
     */
    @FunctionalInterface
    interface Of2<A, B> {
        /** Does the work. */
        void accept(Row row, A first, B second);
    }
}
