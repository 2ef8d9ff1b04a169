package khora.ecs.storage;

import org.jspecify.annotations.Nullable;

/**
 * Leads from an archetype to the one that has a component added, or removed if the origin has it. It also caches what moving
 * a row that way needs.
 */
final class Edge {
    final int componentId;
    final Archetype target;
    final Edge reverse;

    /** The target's page that {@link #arrays} are of, or null if nothing is cached. */
    @Nullable
    Page page;

    /** That page's arrays, in the order of the origin's. */
    @Nullable
    RowArrays arrays;

    Edge(int componentId, Archetype origin, Archetype target) {
        this.componentId = componentId;
        this.target = target;
        this.reverse = new Edge(this, origin);
    }

    private Edge(Edge reverse, Archetype target) {
        this.componentId = reverse.componentId;
        this.target = target;
        this.reverse = reverse;
    }

    /** Caches the way from a page of the origin to the target's last page. Says whether rows can take it. */
    boolean prepare(Page source) {
        Page last = target.last;
        if (last == null || last.rowArrays == null || source.rowArrays == null) {
            return false;
        }
        arrays = new RowArrays(last, source);
        page = last;
        return true;
    }

    /** Drops the cache, in both directions. */
    void forget() {
        page = reverse.page = null;
        arrays = reverse.arrays = null;
    }
}
