package khora.ecs.storage;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import khora.api.spi.Attachment;
import org.jspecify.annotations.Nullable;

/**
 * All archetypes of a world, the edges between those that differ by one component, and their order of iteration.
 *
 * <p>An archetype is <em>listed</em>, which gives it its place in that order, when it receives its first entity and not
 * when it is first looked up. So making a template, or passing through an archetype on the way to another, has no
 * effect on the simulation.
 */
public final class ArchetypeGraph {
    static final @Nullable Edge[] NO_EDGES = new Edge[1];

    private final ComponentRegistry components;
    private final ArchetypeOrder groups = new ArchetypeOrder();
    private final Map<BitSet, Archetype> byIds = new HashMap<>();
    private final Map<ArchetypeMatch.Filter, ArchetypeMatch> matches = new LinkedHashMap<>();
    private final List<Archetype> byRank = new ArrayList<>();
    private final List<Archetype> inOrder = new ArrayList<>();
    private final Archetype empty;

    ArchetypeGraph(ComponentRegistry components) {
        this.components = components;
        this.empty = of(new BitSet());
    }

    public Archetype empty() {
        return empty;
    }

    public ArchetypeOrder groups() {
        return groups;
    }

    /** Returns the listed archetypes in the order of their creation. Do not change the list. */
    public List<Archetype> byRank() {
        return byRank;
    }

    /** Returns the listed archetypes in the order of iteration. Do not change the list. */
    public List<Archetype> inOrder() {
        return inOrder;
    }

    /** Returns the archetype that also has the component; the same one if it has, or the component is sparse. */
    public Archetype with(Archetype archetype, Component component) {
        return component.isSparse() || archetype.has(component) ? archetype : toggled(archetype, component);
    }

    /** Returns the archetype that differs by exactly this component. */
    public Archetype toggled(Archetype archetype, Component component) {
        return edge(archetype, component).target;
    }

    Edge edge(Archetype archetype, Component component) {
        @Nullable Edge[] edges = archetype.edges;
        Edge edge = edges[component.id() & (edges.length - 1)];
        return edge != null && edge.componentId == component.id() ? edge : findEdge(archetype, component.id());
    }

    /** The table is a hash table with linear probing, so its size follows the edges and not the number of types. */
    private Edge findEdge(Archetype archetype, int id) {
        Edge edge = archetype.edges[slotOf(archetype.edges, id)];
        if (edge == null) {
            if (!archetype.ids.get(id)) {
                components.all()[id].requireNotRelation();
            }
            BitSet ids = (BitSet) archetype.ids.clone();
            ids.flip(id);
            edge = new Edge(id, archetype, of(ids));
            addEdge(archetype, edge);
            addEdge(edge.target, edge.reverse);
        }
        return edge;
    }

    private static void addEdge(Archetype origin, Edge edge) {
        if (++origin.edgeCount * 2 > origin.edges.length) {
            origin.edges = rehashed(origin.edges);
        }
        origin.edges[slotOf(origin.edges, edge.componentId)] = edge;
    }

    private static int slotOf(@Nullable Edge[] edges, int id) {
        int slot = id & (edges.length - 1);
        for (Edge edge; (edge = edges[slot]) != null && edge.componentId != id; ) {
            slot = (slot + 1) & (edges.length - 1);
        }
        return slot;
    }

    private static @Nullable Edge[] rehashed(@Nullable Edge[] edges) {
        @Nullable Edge[] larger = new Edge[edges.length * 4];
        for (Edge edge : edges) {
            if (edge != null) {
                larger[slotOf(larger, edge.componentId)] = edge;
            }
        }
        return larger;
    }

    /** Returns the archetype with exactly these component ids. The caller must not change the set afterwards. */
    public Archetype of(BitSet ids) {
        return byIds.computeIfAbsent(ids, _ -> {
            Component[] all = components.all();
            Component[] members = ids.stream()
                    .mapToObj(id -> all[id])
                    .sorted(Comparator.comparing(member -> member.schema().name()))
                    .toArray(Component[]::new);
            return new Archetype(members, ids, components.epochReads);
        });
    }

    /** Returns the match of a filter, which is kept up to date until each caller has {@linkplain #release released} it. */
    public ArchetypeMatch match(ArchetypeMatch.Filter filter) {
        ArchetypeMatch shared = matches.computeIfAbsent(filter, _ -> {
            ArchetypeMatch match = new ArchetypeMatch(filter);
            inOrder.forEach(archetype -> offer(match, archetype));
            return match;
        });
        shared.users++;
        return shared;
    }

    public void release(ArchetypeMatch match) {
        if (--match.users == 0) {
            matches.remove(match.filter);
            match.archetypes.forEach(archetype -> archetype.matches.remove(archetype.matches.lastIndexOf(match)));
        }
    }

    /** Returns the archetype with exactly these component ids, or null if there has been none. */
    public @Nullable Archetype find(BitSet ids) {
        return byIds.get(ids);
    }

    /** Gives an archetype its place in the order, if it has none. */
    public void list(Archetype archetype) {
        if (archetype.rank == Archetype.UNLISTED) {
            archetype.rank = byRank.size();
            byRank.add(archetype);
            insert(inOrder, archetype);
            matches.values().forEach(match -> offer(match, archetype));
        }
    }

    /** Adds a group, and returns the way to take it out again. The listener is told whenever that changes the order. */
    public Attachment addGroup(List<Component> group, Runnable onReorder) {
        groups.add(group);
        reorder(onReorder);
        return new Attachment() {
            private int position;

            @Override
            public void detach() {
                position = groups.remove(group);
                reorder(onReorder);
            }

            @Override
            public void attach() {
                groups.putBack(group, position);
                reorder(onReorder);
            }
        };
    }

    private void reorder(Runnable listener) {
        List<Archetype> listed = List.copyOf(byRank);
        unlistFrom(0);
        listed.forEach(this::list);
        components.bumpAllDomains();
        listener.run();
    }

    /** Takes the archetypes from a rank on out of the order, as if they had never had an entity. */
    public void unlistFrom(int rank) {
        if (rank == byRank.size()) {
            return;
        }
        List<Archetype> dropped = byRank.subList(rank, byRank.size());
        for (Archetype archetype : dropped) {
            archetype.rank = Archetype.UNLISTED;
            archetype.matches.clear();
        }
        dropped.clear();
        inOrder.removeIf(archetype -> archetype.rank == Archetype.UNLISTED);
        for (ArchetypeMatch match : matches.values()) {
            match.archetypes.removeIf(archetype -> archetype.rank == Archetype.UNLISTED);
            match.invalidate();
        }
    }

    private void offer(ArchetypeMatch match, Archetype archetype) {
        if (match.filter.accepts(archetype)) {
            insert(match.archetypes, archetype);
            archetype.matches.add(match);
            match.invalidate();
        }
    }

    private void insert(List<Archetype> sorted, Archetype archetype) {
        sorted.add(-Collections.binarySearch(sorted, archetype, groups) - 1, archetype);
    }
}
