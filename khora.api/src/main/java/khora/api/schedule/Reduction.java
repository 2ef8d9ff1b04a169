package khora.api.schedule;

import khora.api.ecs.Block;
import khora.api.ecs.Scope;

/**
 * Combines values from a system's blocks into one. Each block has a partial result and these are combined in block
 * order, so even a floating-point sum is the same on any number of workers. Packing never joins the blocks of a
 * system that declares a reduction, nor those of the queries nested in it.
 */
public interface Reduction {
    /** Combines a value into the block's partial result, which is dropped if the block throws or rolls back. */
    void add(Block block, double value);

    /** Does the same for the scope of a part, or of a system that runs once. */
    default void add(Scope scope, double value) {
        if (!(scope instanceof Block block)) {
            throw new IllegalStateException("A reduction takes the scope that a system was given, and not the world.");
        }
        add(block, value);
    }

    /**
     * Returns the result of the system's last run, or the identity before its first. It is in snapshots and saves,
     * under the name of the system.
     */
    double result();
}
