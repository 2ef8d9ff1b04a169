package khora.ecs.entity;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import khora.api.ecs.Entity;
import khora.ecs.relation.LinkGraph;
import khora.ecs.relation.LinkTable;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;

/**
 * Copies some entities once, within a world or from one to another, and maps the references among them. All that can
 * fail comes before the first entity is made, and add hooks run when the last is whole.
 */
public final class EntityCopier {
    /** A link between two originals, or within one world from an original to any entity. */
    private record Link(long source, long target, CopiedValues values, boolean despawnsSource) {}

    /** What the entities of one page may have, and the archetype that their copies go to. */
    private record Shape(List<Component> components, Archetype archetype) {}

    private final EntityStore from;
    private final EntityOperations originals;
    private final EntityStore into;
    private final EntityOperations entities;

    /** Each original's copy, in the order of copying. It is {@link Entity#NONE} until the copy is made. */
    private final Map<Entity, Entity> copies = new LinkedHashMap<>();

    private final Map<Component, CopiedValues> values = new LinkedHashMap<>();
    private final Map<Component, CopiedValues> linkValues = new LinkedHashMap<>();
    private final Map<Page, Shape> shapes = new HashMap<>();
    private final List<Link> links = new ArrayList<>();

    public EntityCopier(EntityStore from, EntityOperations originals, EntityStore into, EntityOperations entities) {
        this.from = from;
        this.originals = originals;
        this.into = into;
        this.entities = entities;
    }

    /** Chooses every entity, in the order of iteration. */
    public void addAll() {
        for (Archetype archetype : from.archetypes().inOrder()) {
            for (int index = 0; index < archetype.pageCount(); index++) {
                Page page = archetype.page(index);
                for (int row = page.start(); row < page.end(); row++) {
                    copies.put(new Entity(page.entities()[row]), Entity.NONE);
                }
            }
        }
    }

    /** Chooses an entity and its descendants, breadth first. */
    public void addTree(long root) {
        originals.require(root, "copy", "it");
        Hierarchy hierarchy = originals.hierarchy();
        LongStack tree = new LongStack();
        tree.push(root);
        for (int i = 0; i < tree.size(); i++) {
            if (copies.putIfAbsent(new Entity(tree.get(i)), Entity.NONE) == null) {
                int child = hierarchy.firstChild(EntityIndex.index(tree.get(i)));
                for (; child != Hierarchy.NONE; child = hierarchy.nextSibling(child)) {
                    tree.push(from.entityIndex().idAt(child));
                }
            }
        }
    }

    /** Copies what was chosen, and returns each original's copy. */
    public Map<Entity, Entity> copy(LongFunction<Entity> handles) {
        into.entityIndex().requireRoomFor(copies.size());
        Map<Archetype, Integer> rows = new LinkedHashMap<>();
        copies.keySet().forEach(original -> rows.merge(gather(original.id()), 1, Integer::sum));
        values.values().forEach(each -> each.convert(into, false));
        linkValues.values().forEach(each -> each.convert(into, true));
        rows.forEach(into.pages()::provide);

        copies.replaceAll((_, _) -> handles.apply(into.entityIndex().reserve()));
        copies.forEach((original, copy) -> place(original.id(), copy.id()));
        copies.keySet().forEach(original -> attachChildren(original.id()));
        links.forEach(this::link);
        linkValues.forEach((relation, copied) -> orderByTarget(relation, copied.target));
        copies.values().forEach(copy -> entities.runAddHooks(copy.id()));
        return Collections.unmodifiableMap(copies);
    }

    /** Gathers an original's values and links, and returns the archetype of its copy. */
    private Archetype gather(long original) {
        int location = from.entityIndex().locate(original);
        Page page = from.pages().at(location);
        Shape shape = shapes.computeIfAbsent(page, this::shapeOf);
        for (Component component : shape.components()) {
            if (page.has(component, page.row(location))) {
                valuesOf(component).add(component.on(page), page.row(location));
            }
        }
        if (originals.relations().isLinked(EntityIndex.index(original))) {
            for (LinkTable table : originals.relations().tables()) {
                gatherLinks(original, table);
            }
        }
        return shape.archetype();
    }

    private Shape shapeOf(Page page) {
        Archetype archetype = into.archetypes().empty();
        for (Component component : page.archetype().components()) {
            archetype = into.archetypes().with(archetype, valuesOf(component).target);
        }
        return new Shape(from.pages().componentsOn(page), archetype);
    }

    private CopiedValues valuesOf(Component component) {
        return values.computeIfAbsent(component, _ -> new CopiedValues(component, into));
    }

    private void gatherLinks(long original, LinkTable table) {
        LinkGraph graph = table.graph();
        int link = graph.first(EntityIndex.index(original), LinkGraph.SOURCE);
        for (; link != LinkGraph.NONE; link = graph.next(link, LinkGraph.SOURCE)) {
            long target = from.entityIndex().idAt(graph.entity(link, LinkGraph.TARGET));
            if (from == into || copies.containsKey(new Entity(target))) {
                CopiedValues gathered =
                        linkValues.computeIfAbsent(table.component(), relation -> new CopiedValues(relation, into));
                gathered.add(table.values(), link);
                links.add(new Link(original, target, gathered, table.despawnsSources()));
            }
        }
    }

    private void place(long original, long copy) {
        int location = from.entityIndex().locate(original);
        Page source = from.pages().at(location);
        Shape shape = requireNonNull(shapes.get(source));
        into.rows().insert(copy, shape.archetype());
        for (Component component : shape.components()) {
            if (source.has(component, source.row(location))) {
                CopiedValues copied = valuesOf(component);
                // It may be sparse in one of the worlds and not in the other.
                entities.ensure(copy, copied.target);
                int placed = into.entityIndex().locate(copy);
                Page page = into.pages().at(placed);
                PageColumn column = copied.target.on(page);
                copied.takeInto(column, page.row(placed), this::mapped);
            }
        }
    }

    /** Attaches the copies of an original's children in their order. Within one world, a root gets the original's parent. */
    private void attachChildren(long original) {
        Hierarchy hierarchy = originals.hierarchy();
        int index = EntityIndex.index(original);
        for (int child = hierarchy.firstChild(index); child != Hierarchy.NONE; child = hierarchy.nextSibling(child)) {
            entities.setParent(mapped(from.entityIndex().idAt(child)), mapped(original));
        }
        int parent = hierarchy.parent(index);
        if (from == into
                && parent != Hierarchy.NONE
                && !copies.containsKey(new Entity(from.entityIndex().idAt(parent)))) {
            entities.setParent(mapped(original), from.entityIndex().idAt(parent));
        }
    }

    private void link(Link link) {
        LinkTable table = entities.relations().tableOf(link.values().target);
        if (table.graph().size() == 0) {
            table.setPolicyIfDormant(link.despawnsSource());
        }
        int row = entities.relations()
                .link(table, EntityIndex.index(mapped(link.source())), EntityIndex.index(mapped(link.target())));
        link.values().takeInto(table.values(), row, this::mapped);
    }

    /** The links were made source by source. This gives those to each copy the order that its original's have. */
    private void orderByTarget(Component relation, Component copiedRelation) {
        LinkGraph graph = requireNonNull(originals.relations().find(relation)).graph();
        LinkGraph copied = entities.relations().tableOf(copiedRelation).graph();
        copies.forEach((original, copy) -> {
            int link = graph.first(EntityIndex.index(original.id()), LinkGraph.TARGET);
            for (; link != LinkGraph.NONE; link = graph.next(link, LinkGraph.TARGET)) {
                Entity source = copies.get(new Entity(from.entityIndex().idAt(graph.entity(link, LinkGraph.SOURCE))));
                if (source != null) {
                    copied.moveToBack(
                            copied.find(EntityIndex.index(source.id()), EntityIndex.index(copy.id())),
                            LinkGraph.TARGET);
                }
            }
        });
    }

    /** Returns the id that a reference has in a copy. */
    private long mapped(long id) {
        Entity copy = copies.get(new Entity(id));
        return copy != null ? copy.id() : from == into ? id : Entity.NO_ID;
    }
}
