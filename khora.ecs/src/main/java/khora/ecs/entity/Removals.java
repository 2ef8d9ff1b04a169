package khora.ecs.entity;

/** The removals that have begun and not ended, as a stack, so that a hook cannot begin one of them again. */
final class Removals {
    /** The component id that stands for the entity itself. */
    static final int WHOLE_ENTITY = -1;

    /** Pairs of an entity and a component id. */
    private final LongStack pairs = new LongStack();

    /** Records a removal, or returns false if it has begun already. */
    boolean begin(long entity, int componentId) {
        if (contains(entity, componentId)) {
            return false;
        }
        pairs.push(entity);
        pairs.push(componentId);
        return true;
    }

    boolean contains(long entity, int componentId) {
        for (int i = 0; i < pairs.size(); i += 2) {
            if (pairs.get(i) == entity && pairs.get(i + 1) == componentId) {
                return true;
            }
        }
        return false;
    }

    /** Returns a position for {@link #truncate}, which is 0 if there is no removal. */
    int size() {
        return pairs.size();
    }

    /** Ends the removals that have begun since it had this size. */
    void truncate(int size) {
        pairs.truncate(size);
    }
}
