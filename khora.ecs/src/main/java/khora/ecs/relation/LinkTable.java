package khora.ecs.relation;

import khora.api.ecs.Relation;
import khora.ecs.storage.Component;
import khora.ecs.storage.PageColumn;
import org.jspecify.annotations.Nullable;

/**
 * One relation in one world: its {@link LinkGraph}, and a column with a row for each link. The column belongs to the
 * relation's {@link Component}, so it follows changes of layout and plugin swaps like any other.
 */
public final class LinkTable {
    private static final int FIRST_CAPACITY = 16;

    private final Component component;
    private final PageColumn values;
    private LinkGraph graph = new LinkGraph();

    /** The policy that was last known. It stands while the relation is dormant. */
    private boolean despawnsSources;

    private @Nullable Runnable beforeNextChange;

    LinkTable(Component component) {
        this.component = component;
        values = component.allocateLinkValues(FIRST_CAPACITY, () -> graph.used(), link -> graph.isLink(link));
    }

    public Component component() {
        return component;
    }

    public LinkGraph graph() {
        return graph;
    }

    public PageColumn values() {
        return values;
    }

    public boolean despawnsSources() {
        if (!component.isDormant()) {
            despawnsSources = component.relation() == Relation.Policy.DESPAWN_SOURCE;
        }
        return despawnsSources;
    }

    /** Has an action run once, before a link comes or goes. Null takes it back. */
    public void beforeNextChange(@Nullable Runnable action) {
        beforeNextChange = action;
    }

    private void announceChange() {
        Runnable action = beforeNextChange;
        if (action != null) {
            beforeNextChange = null;
            action.run();
        }
    }

    /** Prepares for a restore or a load, after which the caller fills in the graph and the values. */
    public void reset(LinkGraph replacement, int rows) {
        announceChange();
        values.dropReferences(Math.min(rows, graph.used()), graph.used());
        if (rows > values.capacity()) {
            values.resize(rows, 0);
        }
        graph = replacement;
    }

    public void setPolicyIfDormant(boolean despawns) {
        despawnsSources = despawns;
    }

    /** Adds a link that is not there yet, with blank values. */
    int add(int source, int target) {
        if (graph.size() == LinkGraph.MAX_LINKS) {
            throw new IllegalStateException(
                    component + " has reached the limit of " + LinkGraph.MAX_LINKS + " links. Remove some first.");
        }
        announceChange();
        if (graph.size() == values.capacity()) {
            values.resize(2 * graph.size(), graph.used());
        }
        var _ = despawnsSources();
        component.domain().bump();
        return graph.add(source, target);
    }

    void remove(int link) {
        announceChange();
        graph.remove(link);
        values.clear(link);
        values.markWritten(link, link + 1);
        component.domain().bump();
    }
}
