package khora.ecs.storage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of the entities that have one exact set of components. Sparse components do not count. */
public final class Archetype {
    static final int UNLISTED = -1;

    /** Sorted by name, so that nothing depends on the order in which the world met them. */
    private final Component[] components;

    final BitSet ids;
    final List<ArchetypeMatch> matches = new ArrayList<>();

    /** Edges of the archetype graph that were used before, in a table that {@link ArchetypeGraph} indexes by component id. */
    @Nullable
    Edge[] edges = ArchetypeGraph.NO_EDGES;

    int edgeCount;

    Page[] pages = {};
    int size;

    /** The page that holds the last row. In an empty archetype it is any empty page, or null before the first. */
    @Nullable
    Page last;

    /** The position in the order in which archetypes received their first entity. */
    int rank = UNLISTED;

    /** Whether some query has cached ranges that the next structural change must invalidate. */
    private boolean cached;

    private int stableFrames;

    /**
     * The count of epoch reads when its domains were last bumped. Until the next read, another bump would add nothing.
     */
    private long bumpedAt = -1;

    private final Domain.EpochReads epochReads;

    Archetype(Component[] components, BitSet ids, Domain.EpochReads epochReads) {
        this.epochReads = epochReads;
        this.components = components;
        this.ids = ids;
    }

    public Component[] components() {
        return components;
    }

    public boolean has(Component component) {
        return ids.get(component.id());
    }

    public int size() {
        return size;
    }

    /** Returns the number of pages that hold rows. */
    public int pageCount() {
        return (size + Page.MAX_ROWS - 1) >>> Page.ROW_BITS;
    }

    /** Returns the number of pages that it has ever had. A page keeps its id while it is empty. */
    public int pagesCreated() {
        return pages.length;
    }

    public Page page(int index) {
        return pages[index];
    }

    /** Adds to the size; a negative number takes rows away. */
    void grow(int rows) {
        size += rows;
        if (size > 0 && last != pages[(size - 1) >>> Page.ROW_BITS]) {
            last = pages[(size - 1) >>> Page.ROW_BITS];
        }
        changed();
    }

    /** Does the same for a change that leaves the last page the last. */
    void growWithinPage(int rows) {
        size += rows;
        changed();
    }

    /** Records a structural change: rows were added, removed or reordered. */
    void changed() {
        stableFrames = 0;
        if (bumpedAt != epochReads.count) {
            bumpedAt = epochReads.count;
            for (Component component : components) {
                component.domain().bump();
            }
        }
        moved();
    }

    /**
     * Invalidates cached ranges, since the rows lie elsewhere in memory. By itself that does not change the simulation.
     */
    void moved() {
        if (cached) {
            cached = false;
            for (int i = 0; i < matches.size(); i++) {
                matches.get(i).invalidate();
            }
        }
    }

    /** Drops what its edges have cached. Call it after any change to the memory of one of its pages. */
    void forgetTransitions() {
        for (Edge edge : edges) {
            if (edge != null) {
                edge.forget();
            }
        }
    }

    /** Records that a query has cached this archetype's ranges. Queries may call this at the same time. */
    public void noteCached() {
        cached = true;
    }

    /** Counts one more frame, and returns how many have passed without a structural change. */
    public int age() {
        if (stableFrames < Integer.MAX_VALUE) {
            stableFrames++;
        }
        return stableFrames;
    }

    public int stableFrames() {
        return stableFrames;
    }

    @Override
    public String toString() {
        return Arrays.toString(components);
    }
}
