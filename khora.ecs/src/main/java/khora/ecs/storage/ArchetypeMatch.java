package khora.ecs.storage;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The archetypes that pass a filter, in iteration order, kept up to date. Queries with equal filters share one. */
public final class ArchetypeMatch {
    /**
     * A condition on an archetype's component ids. The sets are not changed once they are in a filter.
     *
     * @param all what it must have
     * @param none what it must not have
     * @param any sets of which it must have at least one member each
     */
    public record Filter(BitSet all, BitSet none, List<BitSet> any) {
        boolean accepts(Archetype archetype) {
            BitSet ids = archetype.ids;
            for (int id = all.nextSetBit(0); id >= 0; id = all.nextSetBit(id + 1)) {
                if (!ids.get(id)) {
                    return false;
                }
            }
            for (int i = 0; i < any.size(); i++) {
                if (!any.get(i).intersects(ids)) {
                    return false;
                }
            }
            return !none.intersects(ids);
        }
    }

    final Filter filter;
    final List<Archetype> archetypes = new ArrayList<>();
    int users;
    private long version;

    public ArchetypeMatch(Filter filter) {
        this.filter = filter;
    }

    public boolean accepts(Archetype archetype) {
        return filter.accepts(archetype);
    }

    /** Do not change the list. */
    public List<Archetype> archetypes() {
        return archetypes;
    }

    public int size() {
        return archetypes.size();
    }

    public Archetype get(int index) {
        return archetypes.get(index);
    }

    /**
     * Returns a number that changes whenever ranges that were cached after {@link Archetype#noteCached} become invalid.
     */
    public long version() {
        return version;
    }

    void invalidate() {
        version++;
    }
}
