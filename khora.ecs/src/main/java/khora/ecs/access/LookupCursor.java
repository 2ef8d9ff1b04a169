package khora.ecs.access;

import khora.api.ecs.Column;
import khora.api.ecs.Lookup;
import khora.ecs.storage.PageColumn;

/**
 * Implements a lookup. Until it has found an entity itself it follows the other lookups of its component, so {@code
 * lookup(type).find(id)} may be followed by {@code lookup(type).read()}.
 */
final class LookupCursor<C extends Column<?>> implements Lookup<C> {
    /** A slot on page 0, so it is no entity's location. */
    private static final int FOLLOWING = 1;

    private final ComponentAccess access;
    private final boolean ofWorld;
    private int location = FOLLOWING;

    /** Set by its pool and cleared by any use, which shows that somebody still holds it. */
    boolean idle;

    LookupCursor(ComponentAccess access, boolean ofWorld) {
        this.ofWorld = ofWorld;
        this.access = access;
    }

    void reset() {
        location = FOLLOWING;
    }

    @Override
    public int find(long entity) {
        int found = access.find(entity);
        location = found;
        access.lastFound = found;
        idle = false;
        return access.rowAt(found);
    }

    @Override
    @SuppressWarnings("unchecked") // The component was found by the same type.
    public C read() {
        return (C) access.readerAt(current());
    }

    @Override
    @SuppressWarnings("unchecked") // The component was found by the same type.
    public C write() {
        PageColumn column = access.columnToWrite(current());
        if (ofWorld) { // No callback bounds the use of this accessor.
            column.noteWriterKept();
        }
        return (C) column.writer();
    }

    private int current() {
        return location == FOLLOWING ? access.lastFound : location;
    }
}
