package khora.ecs.relation;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import khora.ecs.storage.ChunkedInts;
import khora.ecs.storage.Component;
import org.jspecify.annotations.Nullable;

/**
 * All relations of a world. It works on entity indices. It counts each entity's links, so that despawning one that has
 * none costs a single read, however many relations there are.
 */
public final class Relations {
    /** Sorted by name, so that the order of a cascade does not depend on which relation was used first. */
    private LinkTable[] tables = {};

    private @Nullable LinkTable[] byComponent = {};
    private final ChunkedInts degrees = new ChunkedInts();

    /** Returns the tables in the order of their names. Do not change the array. */
    public LinkTable[] tables() {
        return tables;
    }

    /** Returns a relation's table, or null if it has never had a link. */
    public @Nullable LinkTable find(Component relation) {
        return relation.id() < byComponent.length ? byComponent[relation.id()] : null;
    }

    public LinkTable tableOf(Component relation) {
        LinkTable table = find(relation);
        if (table == null) {
            table = new LinkTable(relation);
            byComponent = Arrays.copyOf(byComponent, Math.max(byComponent.length, relation.id() + 1));
            byComponent[relation.id()] = table;
            tables = Stream.concat(Stream.of(tables), Stream.of(table))
                    .sorted(Comparator.comparing(
                            each -> each.component().schema().name()))
                    .toArray(LinkTable[]::new);
        }
        return table;
    }

    /** Returns, for each entity, how many ends of links it is. A restore or a load sets them. */
    public ChunkedInts degrees() {
        return degrees;
    }

    public boolean isEmpty() {
        for (LinkTable table : tables) {
            if (table.graph().size() > 0) {
                return false;
            }
        }
        return true;
    }

    public boolean isLinked(int entity) {
        return degrees.get(entity) != 0;
    }

    /** Returns the link between two entities, adding it if need be. */
    public int link(LinkTable table, int source, int target) {
        int link = table.graph().find(source, target);
        if (link == LinkGraph.NONE) {
            link = table.add(source, target);
            count(table.graph(), link, 1);
        }
        return link;
    }

    public void unlink(LinkTable table, int link) {
        count(table.graph(), link, -1);
        table.remove(link);
    }

    /** Adds to the degrees of a link's two ends. */
    public void count(LinkGraph graph, int link, int change) {
        for (int end = LinkGraph.SOURCE; end <= LinkGraph.TARGET; end++) {
            int entity = graph.entity(link, end);
            degrees.set(entity, degrees.get(entity) + change);
        }
    }

    /** Removes every link of an entity that is being despawned, and names the sources that have to follow it. */
    public void unlinkAll(int entity, IntConsumer doomed) {
        for (int i = 0; i < tables.length && isLinked(entity); i++) {
            LinkTable table = tables[i];
            LinkGraph graph = table.graph();
            for (int link; (link = graph.first(entity, LinkGraph.SOURCE)) != LinkGraph.NONE; ) {
                unlink(table, link);
            }
            for (int link; (link = graph.first(entity, LinkGraph.TARGET)) != LinkGraph.NONE; ) {
                if (table.despawnsSources()) {
                    doomed.accept(graph.entity(link, LinkGraph.SOURCE));
                }
                unlink(table, link);
            }
        }
    }
}
