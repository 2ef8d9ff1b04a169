package khora.api.generated;

import java.util.function.IntUnaryOperator;
import khora.api.layout.Layout;
import org.jspecify.annotations.Nullable;

/** The memory behind a generated column, supplied by the world. */
public interface ColumnSource {
    /** Returns the component's schema. */
    Schema schema();

    /** Returns the array that holds a field. */
    Object array(int field);

    /** Returns where a field lies in its array, as made by {@link Fold#placement}. */
    int placement(int field);

    /** Returns the layout that the placements are from. */
    default Layout layout() {
        return Layout.FIELDS;
    }

    /**
     * Returns the array in which the rows layout interleaves its fields of one element type, or null if it has none. A column in
     * another layout may return an array of that size, which is never used.
     */
    default @Nullable Object interleaved(Class<?> elementType) {
        return null;
    }

    /** Returns the byte per row that setters mark, or null if no query filters on changes to the component. */
    byte @Nullable [] marks();

    /** Says whether a query reads those marks. */
    default boolean isWatched() {
        return marks() != null;
    }

    /** Says whether setters may be called. */
    boolean writable();

    /** Says whether whole arrays may be taken. */
    boolean exposesArrays();

    /** Reports that a provisional id is about to be stored, and throws if its fence has passed. Any thread. */
    void storingProvisional(long id);

    /** Returns a function that validates a row and maps it to the real one; null outside the checked mode. */
    default @Nullable IntUnaryOperator rowCheck() {
        return null;
    }
}
