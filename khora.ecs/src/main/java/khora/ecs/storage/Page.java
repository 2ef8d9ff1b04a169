package khora.ecs.storage;

import org.jspecify.annotations.Nullable;

/**
 * Up to {@value #MAX_ROWS} rows of one archetype. A page keeps its id for the life of the world, even while it has no
 * memory, so the {@link Directory} can be copied as it is.
 *
 * <p>An entity's <em>slot</em> counts from the page's first row; its <em>row</em> indexes the arrays. The two differ
 * only while the page is packed: then it is a slice, beginning at {@link #start()}, of arrays that it shares with
 * others.
 */
public final class Page {
    static final int ROW_BITS = 14;

    /** Large enough that a loop over pages is as fast as one over flat arrays. */
    public static final int MAX_ROWS = 1 << ROW_BITS;

    static final long[] NO_ROWS = {};

    private final int id;
    private final Archetype archetype;

    /** In the order of the archetype's components. */
    final Cells[] cells;

    long[] entities = NO_ROWS;
    int start;
    int count;
    boolean packed;
    boolean hasSideCells;

    /**
     * The array of every field of every component, if the page is <em>plain</em>: unpacked, with an array to each field, and
     * with no objects, change marks or transient components. Otherwise null.
     */
    Object @Nullable [] strips;

    Page(int id, Archetype archetype, Cells[] cells) {
        this.id = id;
        this.archetype = archetype;
        this.cells = cells;
    }

    public int id() {
        return id;
    }

    public Archetype archetype() {
        return archetype;
    }

    /** Returns the ids of the entities, by row. */
    public long[] entities() {
        return entities;
    }

    public Cells cells(int position) {
        return cells[position];
    }

    public int start() {
        return start;
    }

    public int end() {
        return start + count;
    }

    public int count() {
        return count;
    }

    /** Returns the row of a location on this page. */
    public int row(int location) {
        return start + Directory.slot(location);
    }

    /** Brings {@link #strips} up to date, after any change to the page's memory. */
    void restrip() {
        strips = null;
        if (packed || hasSideCells || entities.length == 0) {
            return;
        }
        int count = 0;
        for (Cells each : cells) {
            if (each.hasBookkeeping() || !each.shape().isPlain()) {
                return;
            }
            each.firstStrip = count;
            count += each.shape().stripCount();
        }
        Object[] all = new Object[count];
        for (Cells each : cells) {
            for (int field = 0; field < each.shape().stripCount(); field++) {
                all[each.firstStrip + field] = each.strip(field);
            }
        }
        strips = all;
    }

    public boolean has(Component component, int row) {
        Cells found = component.on(id);
        return found != null && found.isPresent(row);
    }

    /** Says whether this page's rows directly follow another's in the same arrays. */
    public boolean follows(Page other) {
        return entities == other.entities && start == other.end();
    }
}
