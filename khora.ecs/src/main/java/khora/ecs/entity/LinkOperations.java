package khora.ecs.entity;

import khora.ecs.relation.LinkGraph;
import khora.ecs.relation.LinkTable;
import khora.ecs.relation.Relations;
import khora.ecs.storage.ColumnData;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityIndex;

/** Links and unlinks entities, given by their ids. */
public record LinkOperations(Relations relations, EntityOperations entities) {
    public void link(long source, long target, Component relation, Record value) {
        relation.requireRelation();
        entities.require(source, "link by", relation);
        entities.require(target, "link by", relation);
        relation.checkAlways(value);
        LinkTable table = relations.tableOf(relation);
        table.values().store(link(table, source, target), value);
    }

    /** Links two live entities, with a row of a column of the same schema as the value. */
    public void link(long source, long target, Component relation, ColumnData from, int fromRow) {
        LinkTable table = relations.tableOf(relation);
        int link = link(table, source, target);
        table.values().separateBackup();
        table.values().copyRow(from, fromRow, link);
        table.values().markWritten(link, link + 1);
    }

    private int link(LinkTable table, long source, long target) {
        table.component().domain().bump();
        return relations.link(table, EntityIndex.index(source), EntityIndex.index(target));
    }

    public boolean unlink(long source, long target, Component relation) {
        relation.requireRelation();
        LinkTable table = relations.find(relation);
        int link = find(relation, source, target);
        if (table == null || link == LinkGraph.NONE) {
            return false;
        }
        relations.unlink(table, link);
        return true;
    }

    /** Returns the link between two entities, or {@link LinkGraph#NONE}, also if one of them is dead. */
    public int find(Component relation, long source, long target) {
        LinkTable table = relations.find(relation);
        return entities.isAlive(source) && entities.isAlive(target) && table != null
                ? table.graph().find(EntityIndex.index(source), EntityIndex.index(target))
                : LinkGraph.NONE;
    }

    /** Returns an entity's first link at one end, or {@link LinkGraph#NONE}, also if it is dead. */
    public int first(Component relation, long entity, int end) {
        LinkTable table = relations.find(relation);
        return entities.isAlive(entity) && table != null
                ? table.graph().first(EntityIndex.index(entity), end)
                : LinkGraph.NONE;
    }
}
