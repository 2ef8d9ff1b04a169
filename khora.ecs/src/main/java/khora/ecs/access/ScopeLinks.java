package khora.ecs.access;

import khora.api.ecs.Column;
import khora.api.ecs.Links;
import khora.ecs.access.AccessPolicy.Use;
import khora.ecs.relation.LinkGraph;
import khora.ecs.relation.LinkTable;
import khora.ecs.storage.Component;

/** One context's view of a relation's links. */
record ScopeLinks<C extends Column<?>>(AccessContext context, Component relation) implements Links<C> {
    @Override
    public int find(long source, long target) {
        context.requireUsable(relation);
        return context.parts().links().find(relation, source, target);
    }

    @Override
    public int firstFrom(long source) {
        context.requireUsable(relation);
        return context.parts().links().first(relation, source, LinkGraph.SOURCE);
    }

    @Override
    public int nextFrom(int link) {
        return graphWith(link).next(link, LinkGraph.SOURCE);
    }

    @Override
    public int firstTo(long target) {
        context.requireUsable(relation);
        return context.parts().links().first(relation, target, LinkGraph.TARGET);
    }

    @Override
    public int nextTo(int link) {
        return graphWith(link).next(link, LinkGraph.TARGET);
    }

    @Override
    public long source(int link) {
        return context.parts().store().entityIndex().idAt(graphWith(link).entity(link, LinkGraph.SOURCE));
    }

    @Override
    public long target(int link) {
        return context.parts().store().entityIndex().idAt(graphWith(link).entity(link, LinkGraph.TARGET));
    }

    private LinkGraph graphWith(int link) {
        LinkTable table = context.parts().links().relations().find(relation);
        if (table == null || !table.graph().isLink(link)) {
            throw new IllegalArgumentException(link + " is not a link of " + relation
                    + ". Check for Links.NONE, and ask for the next link before you remove one.");
        }
        return table.graph();
    }

    @Override
    @SuppressWarnings("unchecked") // The relation was found by the same type.
    public C read() {
        context.requireUsable(relation);
        return (C) relation.linkValuesOrNone().reader();
    }

    @Override
    @SuppressWarnings("unchecked") // The relation was found by the same type.
    public C write() {
        context.require(relation, Use.WRITE);
        relation.domain().bump();
        return (C) relation.linkValuesOrNone().writer();
    }
}
