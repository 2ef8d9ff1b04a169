package khora.ecs.storage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The order in which queries visit archetypes, which follows the declared groups. Archetypes are sorted by how long a
 * prefix of the first group they have, longest first; then likewise for the next group; and last by creation.
 */
public final class ArchetypeOrder implements Comparator<Archetype> {
    private final List<List<Component>> groups = new ArrayList<>();

    ArchetypeOrder() {}

    void add(List<Component> group) {
        if (group.isEmpty()) {
            throw new IllegalArgumentException("A group needs at least one component.");
        }
        for (Component component : group) {
            if (component.isSparse()) {
                throw new IllegalArgumentException(
                        component + " is " + (component.isTransient() ? "transient" : "sparse")
                                + " and no part of any archetype. Leave it out of the group.");
            }
            if (group.indexOf(component) != group.lastIndexOf(component)) {
                throw new IllegalArgumentException(component + " is twice in the group " + group + ". Name it once.");
            }
            for (List<Component> other : groups) {
                if (other.contains(component)) {
                    throw new IllegalArgumentException(component + " is in the group " + other
                            + " already and cannot be in " + group + " too. Extend the first group, or leave it out.");
                }
            }
        }
        groups.add(group);
    }

    /** Removes a group, and returns the position that it had. */
    int remove(List<Component> group) {
        int position = groups.indexOf(group);
        groups.remove(position);
        return position;
    }

    void putBack(List<Component> group, int position) {
        groups.add(Math.min(position, groups.size()), group);
    }

    /** Returns the index of the first group that the archetype is in, or -1. */
    public int groupOf(Archetype archetype) {
        for (int i = 0; i < groups.size(); i++) {
            if (archetype.has(groups.get(i).getFirst())) {
                return i;
            }
        }
        return -1;
    }

    @Override
    public int compare(Archetype a, Archetype b) {
        for (List<Component> group : groups) {
            int order = Integer.compare(depth(b, group), depth(a, group));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(a.rank, b.rank);
    }

    private static int depth(Archetype archetype, List<Component> group) {
        int depth = 0;
        while (depth < group.size() && archetype.has(group.get(depth))) {
            depth++;
        }
        return depth;
    }
}
