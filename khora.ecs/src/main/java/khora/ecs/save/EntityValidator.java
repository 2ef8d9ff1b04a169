package khora.ecs.save;

import static khora.ecs.save.InconsistentState.require;

import java.util.BitSet;
import khora.ecs.storage.EntityIndex;

/**
 * Checks that the sections of a save agree on its entities: every index is in exactly one row, or free, or retired. The
 * writer and the reader make the same checks, so a world that would be refused on loading is never written.
 */
public final class EntityValidator {
    private final BitSet free = new BitSet();
    private final BitSet alive = new BitSet();
    private EntityIndex ids = new EntityIndex(0);

    EntityValidator() {}

    /** Sets the ids that the sections which follow refer to. */
    public void begin(EntityIndex index) {
        ids = index;
    }

    public EntityIndex ids() {
        return ids;
    }

    public void addFree(int index) throws InconsistentState {
        add(index, free);
    }

    public void addAlive(int index) throws InconsistentState {
        add(index, alive);
    }

    private void add(int index, BitSet use) throws InconsistentState {
        require(index >= 0 && index < ids.indices(), "an index is out of range");
        require(!free.get(index) && !alive.get(index), "an entity is there twice");
        use.set(index);
    }

    /** Checks that no index has been left out, and returns how many are alive. */
    public int requireComplete() throws InconsistentState {
        for (int index = 0; index < ids.indices(); index++) {
            boolean retired = ids.idAt(index) >>> Integer.SIZE == 0;
            require(retired != (free.get(index) || alive.get(index)), "an entity is neither alive nor free");
        }
        return alive.cardinality();
    }

    /** Says whether a row holds the entity of this index, which may be any number. */
    public boolean isAlive(int index) {
        return index >= 0 && alive.get(index);
    }

    public void requireLinkable(int child, int parent) throws InconsistentState {
        require(child >= 0 && parent >= 0, "an index is out of range");
        require(alive.get(child) && alive.get(parent), "a dead entity is in the hierarchy");
    }
}
