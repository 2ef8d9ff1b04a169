package khora.ecs.swap;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import khora.ecs.relation.LinkGraph;
import khora.ecs.relation.LinkTable;
import khora.ecs.relation.Relations;
import khora.ecs.storage.ColumnData;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;

/**
 * The values that some components had before a swap, for undoing it. They share their arrays with the world, and a page is copied only when
 * the arriving code is about to change it.
 */
final class SwapBackup {
    private final EntityStore store;
    private final Relations relations;
    private final List<Component> components = new ArrayList<>();

    /** For the columns whose rows are still in their places. */
    private final IdentityHashMap<PageColumn, ColumnData> byColumn = new IdentityHashMap<>();

    /** For the other values, what finds their owners and puts them back. */
    private final List<Runnable> restorers = new ArrayList<>();

    SwapBackup(EntityStore store, Relations relations) {
        this.store = store;
        this.relations = relations;
    }

    void add(Component component, ObjectEvictor evictor) {
        components.add(component);
        component.forEachColumn(
                column -> byColumn.computeIfAbsent(column, _ -> column.beginBackup(evictor.evictedFields(column))));
        component.pages().forEach(page -> page.beforeNextChange(this::backUpByEntity));
        LinkTable links = relations.find(component);
        if (links != null) {
            links.beforeNextChange(() -> backUpByEnds(links));
        }
        PageColumn singleton = component.singleton();
        if (singleton != null) {
            ColumnData value = takeBackupOf(singleton);
            restorers.add(() -> restoreSingleton(component, value));
        }
    }

    private ColumnData takeBackupOf(PageColumn column) {
        column.separateBackup();
        return requireNonNull(byColumn.remove(column));
    }

    /** Rows are about to move, so a backup's rows will no longer be those of its column. */
    private void backUpByEntity(Page changing) {
        for (Component component : components) {
            PageColumn column = component.on(changing.id());
            if (column == null || !byColumn.containsKey(column)) {
                continue;
            }
            ColumnData values = takeBackupOf(column);
            for (Page page : changing.isPacked() ? component.pages() : List.of(changing)) {
                if (component.on(page) == column) {
                    int start = page.start();
                    long[] entities = Arrays.copyOfRange(page.entities(), start, page.end());
                    restorers.add(() -> restoreRows(component, values, start, entities));
                }
            }
        }
    }

    /** The numbers of links are used again, so a link is known by its two ends. */
    private void backUpByEnds(LinkTable table) {
        ColumnData values = takeBackupOf(table.values());
        LinkGraph graph = new LinkGraph();
        var _ = graph.copyFrom(table.graph(), () -> true);
        restorers.add(() -> restoreLinks(table, values, graph));
    }

    /** Stops copying on write. */
    void end() {
        byColumn.keySet().forEach(PageColumn::endBackup);
        for (Component component : components) {
            component.pages().forEach(page -> page.beforeNextChange(null));
            component.refreshFastPaths();
        }
        Stream.of(relations.tables()).forEach(table -> table.beforeNextChange(null));
    }

    /** Returns a column's old values, or the column itself if it is new or its rows have moved. */
    ColumnData valuesFor(PageColumn column) {
        return byColumn.getOrDefault(column, column);
    }

    /** Puts back the values that {@link #valuesFor} does not. The components must have their old schemas again. */
    void restoreMovedValues() {
        restorers.forEach(Runnable::run);
    }

    private void restoreRows(Component component, ColumnData values, int start, long[] entities) {
        ObjectEvictor.forgetDecoded(values, values.capacity());
        for (int i = 0; i < entities.length; i++) {
            int location = store.entityIndex().locate(entities[i]);
            PageColumn column = component.on(EntityIndex.pageId(location));
            if (location != EntityIndex.NOWHERE && column != null) {
                column.copyRow(values, start + i, store.pages().at(location).row(location));
            }
        }
    }

    private static void restoreLinks(LinkTable table, ColumnData values, LinkGraph before) {
        ObjectEvictor.forgetDecoded(values, values.capacity());
        for (int link = 0; link < before.used(); link++) {
            int now = before.isLink(link)
                    ? table.graph().find(before.entity(link, LinkGraph.SOURCE), before.entity(link, LinkGraph.TARGET))
                    : LinkGraph.NONE;
            if (now != LinkGraph.NONE) {
                table.values().copyRow(values, link, now);
            }
        }
    }

    private static void restoreSingleton(Component component, ColumnData value) {
        ObjectEvictor.forgetDecoded(value, 1);
        component.createSingleton().copyRow(value, 0, 0);
    }
}
