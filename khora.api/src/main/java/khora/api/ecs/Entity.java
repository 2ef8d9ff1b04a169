package khora.api.ecs;

/**
 * A handle that is safe to keep: once its entity is despawned it reaches nothing, even when the slot is reused. Every
 * method that takes an {@code Entity} also takes its {@link #id()}, the form that allocates nothing.
 *
 * @param id a 32-bit generation above a 32-bit index
 */
public record Entity(long id) {
    /** The id that no entity has. */
    public static final long NO_ID = 0;

    /** The handle that no entity has, for entity fields that point nowhere. */
    public static final Entity NONE = new Entity(NO_ID);

    /**
     * Says whether an id came from {@link Commands#spawn} and stands for an entity that the next fence will create.
     */
    public static boolean isProvisional(long id) {
        return (int) id < 0;
    }

    @Override
    public String toString() {
        if (id == NO_ID) {
            return "no entity";
        }
        return isProvisional(id) ? "a provisional entity" : "entity " + (int) id + "v" + (id >>> Integer.SIZE);
    }
}
