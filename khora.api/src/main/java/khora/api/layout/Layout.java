package khora.api.layout;

/** How a component's fields lie in memory. The layout changes speed and never results. */
public enum Layout {
    /** Starts as {@link #FIELDS} and may be changed while the game runs. */
    AUTO,
    /** One primitive array per field: fastest to sweep. */
    FIELDS,
    /** Fields of one primitive type interleaved in one array: fastest to look up by entity. */
    ROWS,
    /** {@code @Hot} fields as {@link #FIELDS}, the others as {@link #ROWS}. */
    SPLIT
}
