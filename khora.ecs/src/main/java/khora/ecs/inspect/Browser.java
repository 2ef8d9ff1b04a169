package khora.ecs.inspect;

import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.ecs.Entity;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.generated.Schema;
import khora.api.render.Filter;
import khora.api.spi.Injection;
import khora.api.spi.StateDump;
import khora.api.spi.WorldBrowser;
import khora.ecs.access.WorldParts;
import khora.ecs.entity.EntityNames;
import khora.ecs.entity.Hierarchy;
import khora.ecs.relation.LinkGraph;
import khora.ecs.relation.LinkTable;
import khora.ecs.state.WorldState;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.InlineArray;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;

/** Implements the browser. */
public final class Browser implements WorldBrowser {
    private static final Filter EVERYTHING = new Filter(List.of(), List.of(), "");

    private final WorldParts parts;
    private final EntityStore store;
    private final Dumper dumper;
    private final Injector injector;

    public Browser(WorldParts parts, WorldState state) {
        this.parts = parts;
        store = parts.store();
        dumper = new Dumper(parts, state);
        injector = new Injector(parts);
    }

    @Override
    public Found search(Filter filter, int from, int limit) {
        return new EntitySearch(store, filter).run(from, limit);
    }

    @Override
    public Optional<Details> entity(long id) {
        int location = store.entityIndex().locate(id);
        if (location == EntityIndex.NOWHERE) {
            return Optional.empty();
        }
        Page page = store.pages().at(location);
        int row = page.row(location);
        int index = EntityIndex.index(id);
        Hierarchy hierarchy = parts.entities().hierarchy();
        Function<Schema, String> names = ComponentNames.of(store.components());
        return Optional.of(new Details(
                new EntitySearch(store, EVERYTHING).summary(page, row),
                store.pages().componentsOn(page).stream()
                        .filter(component -> page.has(component, row))
                        .map(component -> values(component.on(page), row, names))
                        .sorted(Comparator.comparing(Values::component))
                        .toList(),
                hierarchy.parent(index) == Hierarchy.NONE
                        ? Entity.NO_ID
                        : store.entityIndex().idAt(hierarchy.parent(index)),
                IntStream.iterate(hierarchy.firstChild(index), child -> child != Hierarchy.NONE, hierarchy::nextSibling)
                        .limit(MAX_RELATED)
                        .mapToObj(store.entityIndex()::idAt)
                        .toList(),
                Stream.of(parts.entities().relations().tables())
                        .flatMap(table ->
                                Stream.concat(links(table, index, true, names), links(table, index, false, names)))
                        .limit(MAX_RELATED)
                        .toList()));
    }

    private Stream<Link> links(LinkTable table, int index, boolean outgoing, Function<Schema, String> names) {
        LinkGraph graph = table.graph();
        int near = outgoing ? LinkGraph.SOURCE : LinkGraph.TARGET;
        int far = outgoing ? LinkGraph.TARGET : LinkGraph.SOURCE;
        return IntStream.iterate(
                        graph.first(index, near), link -> link != LinkGraph.NONE, link -> graph.next(link, near))
                .limit(MAX_RELATED)
                .mapToObj(link -> new Link(
                        outgoing,
                        store.entityIndex().idAt(graph.entity(link, far)),
                        values(table.values(), link, names)));
    }

    private Values values(PageColumn column, int row, Function<Schema, String> names) {
        Map<String, Object> values = new LinkedHashMap<>();
        List<Field> fields = column.schema().fields();
        for (int position = 0; position < fields.size(); position++) {
            InlineArray array = column.arrayLayout().inlineArrayAt(position);
            for (int at = position; at <= position + (array == null ? 0 : array.length(column, row)); at++) {
                Field field = fields.get(at);
                values.put(
                        field.name(),
                        field.kind() == FieldKind.OBJECT
                                ? new ObjectText(store.codecs()).of(field, column.object(at, row))
                                : FieldText.value(field, column.bits(at, row)));
            }
            position += array == null ? 0 : array.capacity();
        }
        return new Values(names.apply(column.schema()), isDormant(column.component()), values);
    }

    /** The engine's own components have no class in a world that has only loaded them, yet nothing is missing. */
    private boolean isDormant(Component component) {
        return component.isDormant()
                && component != store.components().disabled()
                && !component.schema().name().equals(EntityNames.COMPONENT);
    }

    private Stream<PageColumn> singletonColumns() {
        return Stream.of(store.components().all()).map(Component::singleton).filter(Objects::nonNull);
    }

    @Override
    public List<Values> singletons() {
        Function<Schema, String> names = ComponentNames.of(store.components());
        return singletonColumns()
                .map(column -> values(column, 0, names))
                .sorted(Comparator.comparing(Values::component))
                .toList();
    }

    @Override
    public List<Record> singletonRecords(Set<String> names) {
        return singletonColumns()
                .filter(column -> names.contains(column.schema().name())
                        && !column.component().isDormant())
                .<Record>map(column -> column.reader().get(0))
                .toList();
    }

    @Override
    public Set<String> dormant() {
        return Stream.of(store.components().all())
                .filter(this::isDormant)
                .map(Component::schema)
                .map(ComponentNames.of(store.components()))
                .collect(toSet());
    }

    @Override
    public void apply(Injection injection) {
        parts.guard().requireIdle("Changing the world from outside");
        switch (injection) {
            case Injection.Edit edit -> injector.edit(edit);
            case Injection.Event event -> injector.send(event);
        }
    }

    @Override
    public Injection.Event describe(Record event) {
        return injector.describe(event);
    }

    @Override
    public StateDump dump() {
        return dumper.dump(false);
    }

    @Override
    public StateDump dumpWithPrivateStates() {
        return dumper.dump(true);
    }
}
