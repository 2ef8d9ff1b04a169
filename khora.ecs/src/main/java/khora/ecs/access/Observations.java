package khora.ecs.access;

import khora.ecs.entity.LongStack;

/**
 * What one projection of a cached flow learned that no epoch follows. Its view holds for as long as the world would give
 * the same answers. Owned by the world's thread.
 */
public final class Observations {
    private static final int DEAD = 0;
    private static final int DISABLED = 1;
    private static final int ENABLED = 2;

    private final Core core;

    /** Pairs of an entity and its status. */
    private final LongStack entities = new LongStack();

    private boolean sawStep;
    private long step;
    private boolean sawEntityCount;
    private int entityCount;
    private boolean sawAllEntities;

    public Observations(Core core) {
        this.core = core;
    }

    /** Forgets everything, before a new projection. */
    public void clear() {
        sawStep = sawEntityCount = sawAllEntities = false;
        entities.truncate(0);
    }

    void noteStep() {
        sawStep = true;
        step = core.steps().get();
    }

    void noteEntityCount() {
        sawEntityCount = true;
        entityCount = core.store().directory().alive();
    }

    /** Notes that the view depends on whether an entity is alive or enabled. */
    void noteEntity(long entity) {
        int status = statusOf(entity);
        entities.push(entity);
        entities.push(status);
    }

    /** Notes a query that any entity may come to match. Checking that would cost as much as projecting again. */
    public void noteAllEntities() {
        sawAllEntities = true;
    }

    public boolean stillHold() {
        if (sawAllEntities
                || (sawStep && step != core.steps().get())
                || (sawEntityCount && entityCount != core.store().directory().alive())) {
            return false;
        }
        for (int i = 0; i < entities.size(); i += 2) {
            if (statusOf(entities.get(i)) != entities.get(i + 1)) {
                return false;
            }
        }
        return true;
    }

    private int statusOf(long entity) {
        if (!core.entities().isAlive(entity)) {
            return DEAD;
        }
        return core.store().has(entity, core.store().components().disabled()) ? DISABLED : ENABLED;
    }
}
