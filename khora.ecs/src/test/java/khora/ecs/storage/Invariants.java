package khora.ecs.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import khora.api.ecs.World;
import khora.api.generated.FieldKind;
import khora.ecs.access.Core;
import khora.ecs.access.VisitorScope;
import khora.ecs.entity.Hierarchy;

/** Checks every rule that the storage relies on. */
public final class Invariants {
    private Invariants() {}

    public static void check(World world) {
        Core core = ((VisitorScope) world).visitor().core();
        Store store = core.store();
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
        checkDirectory(store.directory(), seen);
        checkHierarchy(core.entities().hierarchy(), store.directory(), seen);
    }

    private static void checkArchetype(Store store, Archetype archetype, BitSet seen) {
        for (int index = 0; index < archetype.pages.length; index++) {
            Page page = archetype.pages[index];
            int expected = Math.clamp(archetype.size - (long) index * Page.MAX_ROWS, 0, Page.MAX_ROWS);
            require(index != archetype.pageCount() - 1 || archetype.last == page, "an archetype knows its last page");
            require(page.count == expected, "all pages but the last are full");
            require(page.packed || page.start == 0, "only a slice starts late");
            require(page.end() <= page.entities.length, "rows fit their arrays");
            for (int row = page.start; row < page.end(); row++) {
                int location = store.directory().locate(page.entities[row]);
                require(
                        location != Directory.NOWHERE && store.pages().at(location) == page,
                        "the directory knows the page");
                require(page.row(location) == row, "the directory knows the row");
                seen.set(Directory.index(page.entities[row]));
            }
            if (page.entities.length > 0) {
                checkColumns(store, page);
                Object[] strips = page.strips;
                page.restrip();
                require(Arrays.equals(strips, page.strips), "a plain page lists the arrays that it has now");
            }
        }
    }

    private static void checkColumns(Store store, Page page) {
        for (Component component : store.components().all()) {
            Cells cells = component.on(page.id());
            require(component.isTransient() || page.archetype().has(component) == (cells != null), "columns match");
            if (cells == null) {
                continue;
            }
            require(
                    cells.shape() == component.shape() || (component.isMixed() && cells.schema() == component.schema()),
                    "cells are in their component's shape, unless it is being repacked");
            require(cells.capacity() == page.entities.length, "all columns share one row index");
            require(
                    component.readerOn(page.id()) == null
                            || (component.readerOn(page.id()) == cells.reader() && page.start == 0),
                    "a lookup's short way leads to the present column");
            require(component.pages().contains(page), "a component knows its pages");
            require(!component.isWatched() || cells.marks().pending.length == component.watchers().length, "marks");
            for (int row = page.end(); !page.packed && row < Math.min(cells.capacity(), page.end() + 64); row++) {
                require(!component.isTransient() || !cells.isPresent(row), "an unused row has no transient");
                checkHoldsNoObject(cells, row);
            }
        }
    }

    private static void checkHoldsNoObject(Cells cells, int row) {
        for (int field = 0; field < cells.schema().fields().size(); field++) {
            if (cells.schema().fields().get(field).kind() == FieldKind.OBJECT) {
                require(cells.object(field, row) == null, "an unused row keeps no object alive");
            }
        }
    }

    private static void checkDirectory(Directory directory, BitSet alive) {
        require(directory.alive() == alive.cardinality(), "the count of entities is right");
        BitSet free = new BitSet();
        for (int position = 0; position < directory.freeCount(); position++) {
            require(!free.get(directory.freeAt(position)), "an index is free once");
            free.set(directory.freeAt(position));
        }
        require(!free.intersects(alive), "no live index is free");
        for (int index = 0; index < directory.indices(); index++) {
            require(directory.isUsed(index) == alive.get(index), "only live entities have a place");
            require(alive.get(index) || free.get(index) || directory.idAt(index) >>> 32 == 0, "no index is lost");
        }
    }

    private static void checkHierarchy(Hierarchy hierarchy, Directory directory, BitSet alive) {
        require(!hierarchy.hasCycle(), "the hierarchy is a forest");
        for (int index = 0; index < directory.indices(); index++) {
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
