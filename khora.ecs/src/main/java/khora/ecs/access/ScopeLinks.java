package khora.ecs.access;

import khora.api.ecs.Column;
import khora.api.ecs.Entity;
import khora.api.ecs.Links;
import khora.ecs.access.AccessPolicy.Use;
import khora.ecs.relation.LinkGraph;
import khora.ecs.relation.LinkTable;
import khora.ecs.storage.ArrayLayout;
import khora.ecs.storage.Component;
import khora.ecs.storage.PageColumn;

/** One context's view of a relation's links. */
record ScopeLinks<C extends Column<?>>(AccessContext context, Component relation) implements Links<C> {
    @Override
    public int find(long source, long target) {
        context.requireUsable(relation);
        return context.parts().links().find(relation, source, target);
    }

    @Override
    public int find(Entity source, Entity target) {
        return find(context.idOf(source), context.idOf(target));
    }

    @Override
    public int firstFrom(long source) {
        context.requireUsable(relation);
        return context.parts().links().first(relation, source, LinkGraph.SOURCE);
    }

    @Override
    public int firstFrom(Entity source) {
        return firstFrom(context.idOf(source));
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
    public int firstTo(Entity target) {
        return firstTo(context.idOf(target));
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
        return (C) accessor(relation.linkValuesOrNone(), false);
    }

    @Override
    @SuppressWarnings("unchecked") // The relation was found by the same type.
    public C write() {
        context.require(relation, Use.WRITE);
        relation.domain().bump();
        PageColumn values = relation.linkValuesOrNone();
        if (context.isWorld()) { // No callback bounds the use of this accessor.
            values.noteWriterKept();
        }
        return (C) accessor(values, true);
    }

    private Column<?> accessor(PageColumn values, boolean writable) {
        if (context.parts().checks() == null) {
            return writable ? values.writer() : values.reader();
        }
        int capacity = values.capacity();
        ArrayLayout layout = values.arrayLayout();
        return values.checkedAccessor(writable, false, link -> {
            if (values != relation.linkValuesOrNone()
                    || values.capacity() != capacity
                    || values.arrayLayout() != layout) {
                throw MisuseChecks.keptTooLong(
                        context.policy().subject(), "the column of " + relation, "a new link, a load or a repack");
            }
            var _ = graphWith(link);
            return link;
        });
    }
}
