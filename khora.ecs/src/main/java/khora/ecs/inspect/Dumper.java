package khora.ecs.inspect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import khora.api.ecs.Entity;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.generated.Schema;
import khora.api.spi.StateDump;
import khora.ecs.access.WorldParts;
import khora.ecs.entity.Hierarchy;
import khora.ecs.relation.LinkGraph;
import khora.ecs.relation.LinkTable;
import khora.ecs.state.WorldState;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;
import org.jspecify.annotations.Nullable;

/** Makes a world's dumps. It copies only the columns whose write stamps have moved since the last one. */
final class Dumper {
    // A table's key begins with one of these, which puts the differences in the order in which they are told.
    private static final String SINGLETON = "1 ";
    private static final String WORLD = "2 ";
    private static final String ENTITIES = "3 ";
    private static final String COMPONENT = "4 ";
    private static final String RELATION = "5 ";

    private static final long[] NO_ENTITY = {Entity.NO_ID};
    private static final long[] NONE = {};
    private static final List<Field> TEXT = List.of(new Field("", FieldKind.OBJECT, false, "", List.of()));
    private static final List<Field> ENTITY = List.of(new Field("", FieldKind.ENTITY, false, "", List.of()));

    /** Names a component's column on a page, or with -1 for the component the page's entities. */
    private record Place(int component, int page) {}

    private record Copy(
            long pageStamp, long columnStamp, @Nullable Schema schema, Slice slice) {}

    private final WorldParts parts;
    private final EntityStore store;
    private final WorldState state;
    private final ObjectText objects;
    private Map<Place, Copy> last = Map.of();
    private Map<Place, Copy> next = new HashMap<>();

    Dumper(WorldParts parts, WorldState state) {
        this.parts = parts;
        this.store = parts.store();
        this.state = state;
        objects = new ObjectText(store.codecs());
    }

    StateDump dump(boolean withPrivateStates) {
        SortedMap<String, Table> tables = new TreeMap<>();
        addFact(tables, "step", String.valueOf(parts.steps().get()));
        addFact(tables, "seed", String.valueOf(parts.seed().value));
        addFact(tables, "mode", state.schedules().first().mode);
        if (withPrivateStates) {
            state.schedules().first().results().stream()
                    .filter(result -> result.present)
                    .forEach(result -> addFact(tables, "reduction " + result.name, String.valueOf(result.value)));
            state.privateStates()
                    .kept()
                    .forEach((name, bytes) -> addFact(tables, "private state " + name, ObjectText.describe(bytes)));
        }
        Function<Schema, String> names = ComponentNames.of(store.components());
        for (Component component : store.components().all()) {
            PageColumn singleton = component.singleton();
            if (singleton != null && !component.isTransient()) {
                add(tables, SINGLETON, component, names, new Slice(NO_ENTITY, NONE, singleton, new int[] {0}, objects));
            }
        }
        for (Archetype archetype : store.archetypes().inOrder()) {
            for (int index = 0; index < archetype.pageCount(); index++) {
                addPage(tables, archetype.page(index), names);
            }
        }
        addParents(tables);
        for (LinkTable links : parts.entities().relations().tables()) {
            if (links.graph().size() > 0 && !links.component().isTransient()) {
                add(tables, RELATION, links.component(), names, copyLinks(links));
            }
        }
        last = next;
        next = new HashMap<>();
        return new WorldDump(tables);
    }

    private static void addFact(Map<String, Table> tables, String name, String text) {
        add(tables, WORLD + name, name, TEXT, new Slice(NO_ENTITY, TEXT, NONE, new String[] {text}));
    }

    private static void add(
            Map<String, Table> tables, String kind, Component component, Function<Schema, String> names, Slice slice) {
        Schema schema = component.schema();
        add(tables, kind + schema.name(), names.apply(schema), schema.fields(), slice);
    }

    private static void add(Map<String, Table> tables, String key, String name, List<Field> fields, Slice slice) {
        if (slice.entities.length > 0) {
            tables.computeIfAbsent(key, _ -> new Table(name, fields, new ArrayList<>()))
                    .slices()
                    .add(slice);
        }
    }

    private void addPage(Map<String, Table> tables, Page page, Function<Schema, String> names) {
        long stamp = page.sealStamp();
        Slice entities = copyOf(
                new Place(-1, page.id()),
                stamp,
                0,
                null,
                () -> new Slice(
                        Arrays.copyOfRange(page.entities(), page.start(), page.end()), List.of(), NONE, new String[0]));
        add(tables, ENTITIES + "entity", "entity", List.of(), entities);
        for (Component component : store.pages().componentsOn(page)) {
            if (component.isTransient()) {
                continue;
            }
            PageColumn column = component.on(page);
            // An object can be changed in place, which moves no stamp.
            Slice slice = column.arrayLayout().hasObjects()
                    ? copyRows(page, column)
                    : copyOf(
                            new Place(component.id(), page.id()),
                            stamp,
                            column.sealStamp(),
                            component.schema(),
                            () -> copyRows(page, column));
            add(tables, COMPONENT, component, names, slice);
        }
    }

    private Slice copyOf(
            Place place, long pageStamp, long columnStamp, @Nullable Schema schema, Supplier<Slice> copier) {
        Copy copy = last.get(place);
        if (copy == null || copy.pageStamp != pageStamp || copy.columnStamp != columnStamp || copy.schema != schema) {
            Slice slice = copier.get();
            copy = new Copy(
                    pageStamp,
                    columnStamp,
                    schema,
                    copy != null && copy.schema == schema && copy.slice.isSameAs(slice) ? copy.slice : slice);
        }
        next.put(place, copy);
        return copy.slice;
    }

    private Slice copyRows(Page page, PageColumn column) {
        int[] rows = new int[page.count()];
        long[] entities = new long[page.count()];
        int count = 0;
        for (int row = page.start(); row < page.end(); row++) {
            if (column.isPresent(row)) {
                entities[count] = page.entities()[row];
                rows[count++] = row;
            }
        }
        return new Slice(Arrays.copyOf(entities, count), NONE, column, Arrays.copyOf(rows, count), objects);
    }

    private void addParents(Map<String, Table> tables) {
        Hierarchy hierarchy = parts.entities().hierarchy();
        int[] children = IntStream.range(0, hierarchy.isEmpty() ? 0 : hierarchy.capacity())
                .filter(index -> hierarchy.parent(index) != Hierarchy.NONE)
                .toArray();
        add(
                tables,
                ENTITIES + "parent",
                "parent",
                ENTITY,
                new Slice(ids(children, child -> child), ENTITY, ids(children, hierarchy::parent), new String[0]));
    }

    private Slice copyLinks(LinkTable table) {
        LinkGraph graph = table.graph();
        int[] links = graph.inOrderOf(LinkGraph.SOURCE);
        return new Slice(
                ids(links, link -> graph.entity(link, LinkGraph.SOURCE)),
                ids(links, link -> graph.entity(link, LinkGraph.TARGET)),
                table.values(),
                links,
                objects);
    }

    private long[] ids(int[] items, IntUnaryOperator indexOf) {
        return IntStream.of(items)
                .map(indexOf)
                .mapToLong(store.entityIndex()::idAt)
                .toArray();
    }
}
