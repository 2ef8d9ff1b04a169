package khora.ecs.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import khora.api.ecs.World;
import khora.api.generated.FieldKind;
import khora.ecs.access.ContextScope;
import khora.ecs.access.WorldParts;
import khora.ecs.entity.Hierarchy;
import khora.ecs.relation.LinkGraph;
import khora.ecs.relation.LinkTable;
import khora.ecs.relation.Relations;

/** Checks every rule that the storage relies on. */
public final class Invariants {
    private Invariants() {}

    public static void check(World world) {
        WorldParts parts = ((ContextScope) world).context().parts();
        EntityStore store = parts.store();
        BitSet seen = new BitSet();
        List<Archetype> listed = store.archetypes().byRank();
        for (int rank = 0; rank < listed.size(); rank++) {
            require(listed.get(rank).rank == rank, "an archetype knows its rank");
            checkArchetype(store, listed.get(rank), seen);
        }
        require(
                Set.copyOf(listed).equals(Set.copyOf(store.archetypes().inOrder())),
                "both orders have the same archetypes");
        assertThat(store.archetypes().inOrder())
                .isSortedAccordingTo(store.archetypes().groups());
        checkEntityIndex(store.entityIndex(), seen);
        checkHierarchy(parts.entities().hierarchy(), store.entityIndex(), seen);
        checkLinks(parts.entities().relations(), store.entityIndex(), seen);
    }

    /** A page may lack its lists of arrays, but those that it has are of its present memory. */
    private static void checkRowArrays(Page page) {
        RowArrays listed = page.rowArrays;
        if (listed != null) {
            page.refreshRowArrays();
            for (Field list : RowArrays.class.getDeclaredFields()) {
                if (Object[].class.isAssignableFrom(list.getType())) {
                    require(
                            Arrays.equals(read(list, listed), read(list, page.rowArrays)),
                            "a page lists the arrays that it has now");
                }
            }
        }
    }

    private static Object[] read(Field list, RowArrays arrays) {
        try {
            list.setAccessible(true);
            return (Object[]) list.get(arrays);
        } catch (IllegalAccessException e) {
            throw new LinkageError("Cannot read " + list, e);
        }
    }

    private static void checkLinks(Relations relations, EntityIndex index, BitSet alive) {
        int[] degrees = new int[index.indices()];
        for (LinkTable table : relations.tables()) {
            LinkGraph graph = table.graph();
            require(graph.used() <= table.values().capacity(), "each link has a row");
            for (int end : new int[] {LinkGraph.SOURCE, LinkGraph.TARGET}) {
                for (int link : graph.inOrderOf(end)) {
                    require(alive.get(graph.entity(link, end)), "a link's ends are alive");
                    require(
                            graph.find(graph.entity(link, LinkGraph.SOURCE), graph.entity(link, LinkGraph.TARGET))
                                    == link,
                            "a link is found by its ends");
                    degrees[graph.entity(link, end)]++;
                }
            }
        }
        for (int entity = 0; entity < degrees.length; entity++) {
            require(relations.degrees().get(entity) == degrees[entity], "an entity knows how many links it has");
        }
    }

    private static void checkArchetype(EntityStore store, Archetype archetype, BitSet seen) {
        for (int index = 0; index < archetype.pages.length; index++) {
            Page page = archetype.pages[index];
            int expected = Math.clamp(archetype.size - (long) index * Page.MAX_ROWS, 0, Page.MAX_ROWS);
            require(index != archetype.pageCount() - 1 || archetype.last == page, "an archetype knows its last page");
            require(page.count == expected, "all pages but the last are full");
            require(page.packed || page.start == 0, "only a slice starts late");
            require(page.end() <= page.entities.length, "rows fit their arrays");
            for (int row = page.start; row < page.end(); row++) {
                int location = store.entityIndex().locate(page.entities[row]);
                require(
                        location != EntityIndex.NOWHERE && store.pages().at(location) == page,
                        "the entity index knows the page");
                require(page.row(location) == row, "the entity index knows the row");
                seen.set(EntityIndex.index(page.entities[row]));
            }
            if (page.entities.length > 0) {
                checkColumns(store, page);
                checkRowArrays(page);
                assertThat(page.sideColumns)
                        .containsExactlyInAnyOrder(Stream.of(store.components().sparse())
                                .map(each -> each.on(page.id()))
                                .filter(Objects::nonNull)
                                .toArray(PageColumn[]::new));
            }
        }
    }

    private static void checkColumns(EntityStore store, Page page) {
        for (Component component : store.components().all()) {
            PageColumn column = component.on(page.id());
            require(component.isSparse() || page.archetype().has(component) == (column != null), "columns match");
            if (column == null) {
                continue;
            }
            require(
                    column.arrayLayout() == component.arrayLayout()
                            || (component.layoutState().isMixed() && column.schema() == component.schema()),
                    "columns are in their component's layout, unless it is being repacked");
            require(column.capacity() == page.entities.length, "all columns share one row index");
            require(
                    component.readerOn(page.id()) == null
                            || (component.readerOn(page.id()) == column.reader() && page.start == 0),
                    "a lookup's fast path leads to the present accessor");
            require(component.pages().contains(page), "a component knows its pages");
            require(
                    !component.changes().isWatched()
                            || column.marks().pending.length
                                    == component.changes().watchers().length,
                    "marks");
            for (int row = page.end(); !page.packed && row < Math.min(column.capacity(), page.end() + 64); row++) {
                require(!component.isSparse() || !column.isPresent(row), "an unused row has no sparse value");
                checkHoldsNoObject(column, row);
            }
        }
    }

    private static void checkHoldsNoObject(PageColumn column, int row) {
        for (int field = 0; field < column.schema().fields().size(); field++) {
            if (column.schema().fields().get(field).kind() == FieldKind.OBJECT) {
                require(column.object(field, row) == null, "an unused row keeps no object alive");
            }
        }
    }

    private static void checkEntityIndex(EntityIndex entityIndex, BitSet alive) {
        require(entityIndex.alive() == alive.cardinality(), "the count of entities is right");
        BitSet free = new BitSet();
        entityIndex.free().stream().forEach(index -> {
            require(!free.get(index), "an index is free once");
            free.set(index);
        });
        require(!free.intersects(alive), "no live index is free");
        for (int index = 0; index < entityIndex.indices(); index++) {
            require(entityIndex.isUsed(index) == alive.get(index), "only live entities have a place");
            require(alive.get(index) || free.get(index) || entityIndex.idAt(index) >>> 32 == 0, "no index is lost");
        }
    }

    private static void checkHierarchy(Hierarchy hierarchy, EntityIndex entityIndex, BitSet alive) {
        require(!hierarchy.hasCycle(), "the hierarchy is a forest");
        for (int index = 0; index < entityIndex.indices(); index++) {
            int parent = hierarchy.parent(index);
            require(parent == Hierarchy.NONE || (alive.get(index) && alive.get(parent)), "only the living are related");
        }
    }

    private static void require(boolean condition, String invariant) {
        if (!condition) {
            throw new AssertionError("Broken invariant: " + invariant);
        }
    }
}
