package khora.ecs.state;

import static khora.ecs.save.InconsistentState.require;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import khora.ecs.relation.LinkGraph;
import khora.ecs.relation.LinkTable;
import khora.ecs.relation.Relations;
import khora.ecs.save.SaveReader;
import khora.ecs.save.SavedColumn;
import khora.ecs.save.SavedType;
import khora.ecs.storage.ChunkedInts;
import khora.ecs.storage.ColumnData;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.EntityStore;

/**
 * The links of every relation, with the order of each entity's. The numbers of the links are no part of the state: a save
 * and the hash list them by source. Transient relations are in snapshots only.
 */
record LinksPart(Relations relations, EntityStore store) implements StatePart {
    private record Loaded(boolean despawnsSources, LinkGraph graph, SavedColumn values) {}

    @Override
    public String section() {
        return "links";
    }

    @Override
    public Image newImage(boolean borrows) {
        return new LinksImage(relations, store.codecs(), borrows);
    }

    @Override
    public Restorable read(SaveReader in) throws IOException {
        List<Loaded> loaded = in.list(ComponentRegistry.MAX_TYPES, () -> readRelation(in));
        require(
                loaded.stream().map(each -> each.values().type).distinct().count() == loaded.size(),
                "a relation is there twice");
        return new Restorable() {
            @Override
            public void prepare() throws IOException {
                for (Loaded relation : loaded) {
                    relation.values().type.requireFit(store, true);
                    relation.values().migrate(store);
                }
            }

            @Override
            public void restore() {
                clear();
                loaded.forEach(LinksPart.this::restore);
            }
        };
    }

    @Override
    public Restorable readAbsent() {
        return this::clear;
    }

    private static Loaded readRelation(SaveReader in) throws IOException {
        SavedType type = in.type();
        boolean despawnsSources = in.flag();
        int count = in.count(3 * Integer.BYTES);
        require(count <= LinkGraph.MAX_LINKS, "a relation has too many links");
        LinkGraph graph = new LinkGraph();
        for (int link = 0; link < count; link++) {
            int source = in.integer();
            int target = in.integer();
            require(in.entities().isAlive(source) && in.entities().isAlive(target), "a dead entity has a link");
            require(graph.find(source, target) == LinkGraph.NONE, "a link is there twice");
            graph.addToSourceOnly(source, target);
        }
        BitSet listed = new BitSet();
        for (int left = count; left > 0; left--) {
            int link = in.integer();
            require(link >= 0 && link < count && !listed.get(link), "the order of a relation's links is damaged");
            listed.set(link);
            graph.append(link, LinkGraph.TARGET);
        }
        return new Loaded(despawnsSources, graph, in.values(type, count));
    }

    private void clear() {
        for (LinkTable table : relations.tables()) {
            table.reset(new LinkGraph(), 0);
        }
        relations.degrees().copyFrom(new ChunkedInts(), () -> true);
    }

    private void restore(Loaded loaded) {
        Component component = loaded.values().type.in(store);
        if (component.isTransient()) {
            return;
        }
        int count = loaded.graph().size();
        LinkTable table = relations.tableOf(component);
        table.reset(loaded.graph(), count);
        table.setPolicyIfDormant(loaded.despawnsSources());
        table.values().copyRows(loaded.values().values(), 0, 0, count);
        table.values().markWritten(0, count);
        for (int link = 0; link < count; link++) {
            relations.count(loaded.graph(), link, 1);
        }
    }

    @Override
    public void hash(StateHasher hasher) {
        for (LinkTable table : relations.tables()) {
            LinkGraph graph = table.graph();
            if (graph.size() > 0 && !table.component().isTransient()) {
                int[] bySource = graph.inOrderOf(LinkGraph.SOURCE);
                hasher.addValues(gather(table.values(), bySource), 0, bySource.length);
                for (int[] order : List.of(bySource, graph.inOrderOf(LinkGraph.TARGET))) {
                    for (int link : order) {
                        hasher.add((long) graph.entity(link, LinkGraph.SOURCE) << Integer.SIZE
                                | graph.entity(link, LinkGraph.TARGET));
                    }
                }
            }
        }
    }

    /** Returns the values of some links, in their order. */
    static ColumnData gather(ColumnData values, int[] links) {
        ColumnData gathered = new ColumnData(values.arrayLayout(), links.length);
        for (int row = 0; row < links.length; row++) {
            gathered.copyRow(values, links[row], row);
        }
        return gathered;
    }
}
