package khora.ecs.storage;

/**
 * Counts the use of one component: once per run of a query, and once per so many lookups. Workers add to it without
 * synchronising, so a count may come out a little low. No result depends on it.
 */
public final class Traffic {
    /** A power of two. */
    public static final int LOOKUPS_PER_COUNT = 64;

    public long queries;
    public long rowsScanned;
    public long lookups;
}
