package khora.api.layout;

/** Where a component lies. It decides the order of rows, so it is declared and never changed by the engine. */
public enum Placement {
    /** In the table of its archetype. Loops are fastest, and adding or removing it moves the entity's row. */
    TABLE,

    /**
     * Beside the table, so that adding or removing it leaves the row where it is. That suits what comes and goes often. A
     * query that names it gets a block for each run of neighbouring rows that match.
     */
    SPARSE
}
