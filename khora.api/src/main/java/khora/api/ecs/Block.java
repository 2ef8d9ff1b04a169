package khora.api.ecs;

import java.util.function.Consumer;

/**
 * A range of matching rows, handed to a callback that loops from {@link #start()} to {@link #end()}. All of a block's
 * columns share that row index. The block and its columns are valid only during the callback.
 */
public interface Block extends Scope {
    /** Returns the first row. */
    int start();

    /** Returns the row after the last. */
    int end();

    /** Returns how many matching rows come before {@link #start()}: where this block goes in a flat array. */
    int offset();

    /** Returns the id of the entity in a row. */
    long entity(int row);

    /** Copies the ids of all the block's entities into an array, from a position on. */
    void copyEntities(long[] into, int position);

    /** Says whether these rows have a component that the query names as optional or among {@code anyOf}. */
    boolean has(ComponentType<?, ?> type);

    /** Returns a read-only column. */
    <C extends Column<?>> C read(ComponentType<?, C> type);

    /** Returns a writable column, and bumps the epoch of the component's domain. */
    <C extends Column<?>> C write(ComponentType<?, C> type);

    /** Hands each row to the body. It copies records, and is many times slower than a loop over columns. */
    void each(Consumer<Row> body);

    /** Does the same, with a copy of one component. */
    default <A extends Record> void each(Class<A> first, Row.Of1<A> body) {
        each(row -> body.accept(row, row.get(first)));
    }

    /** Does the same, with copies of two components. */
    default <A extends Record, B extends Record> void each(Class<A> first, Class<B> second, Row.Of2<A, B> body) {
        each(row -> body.accept(row, row.get(first), row.get(second)));
    }

    /**
     * Drops this block's versioned writes and its commands when the callback returns. Only a system that writes a
     * {@linkplain Storage#VERSIONED versioned} component has a transaction to roll back.
     */
    void rollback();
}
