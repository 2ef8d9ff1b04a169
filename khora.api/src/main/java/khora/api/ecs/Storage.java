package khora.api.ecs;

import khora.api.layout.Placement;

/** How a component's values are kept. */
public enum Storage {
    /** One copy, written in place. */
    SINGLE,
    /**
     * A system writes it in a transaction per block, while every block reads the values as they stood when the system
     * began.
     */
    VERSIONED,
    /**
     * Left out of saves and of the state hash. It is {@linkplain Placement#SPARSE sparse}, so that it moves no row.
     */
    TRANSIENT
}
