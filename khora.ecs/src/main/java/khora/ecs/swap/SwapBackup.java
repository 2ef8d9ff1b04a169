package khora.ecs.swap;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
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
    /** The backup of a page's values, with the entities that its rows had, from {@code start} on. */
    private record MovedRows(Component component, ColumnData values, int start, LongBuffer entities) {}

    private final EntityStore store;
    private final List<Component> components = new ArrayList<>();

    /** For the columns whose rows are still in their places. */
    private final IdentityHashMap<PageColumn, ColumnData> byColumn = new IdentityHashMap<>();

    private final List<MovedRows> moved = new ArrayList<>();

    SwapBackup(EntityStore store) {
        this.store = store;
    }

    void add(Component component, ObjectEvictor evictor) {
        components.add(component);
        component.forEachColumn(
                column -> byColumn.computeIfAbsent(column, _ -> column.beginBackup(evictor.evictedFields(column))));
        component.pages().forEach(page -> page.beforeNextChange(this::backUpByEntity));
        PageColumn singleton = component.singleton();
        if (singleton != null) {
            singleton.separateBackup();
        }
    }

    /** Rows are about to move, so a backup's rows will no longer be those of its column. */
    private void backUpByEntity(Page changing) {
        for (Component component : components) {
            PageColumn column = component.on(changing.id());
            ColumnData values = column == null ? null : byColumn.remove(column);
            if (column == null || values == null) {
                continue;
            }
            column.separateBackup();
            for (Page page : changing.isPacked() ? component.pages() : List.of(changing)) {
                if (component.on(page) == column) {
                    long[] entities = Arrays.copyOfRange(page.entities(), page.start(), page.end());
                    moved.add(new MovedRows(component, values, page.start(), LongBuffer.wrap(entities)));
                }
            }
        }
    }

    /** Stops copying on write. */
    void end() {
        byColumn.keySet().forEach(PageColumn::endBackup);
        for (Component component : components) {
            component.pages().forEach(page -> page.beforeNextChange(null));
            component.refreshFastPaths();
        }
    }

    /** Returns a column's old values, or the column itself if it is new or its rows have moved. */
    ColumnData valuesFor(PageColumn column) {
        return byColumn.getOrDefault(column, column);
    }

    /** Gives the entities on pages whose rows have moved their old values. The components must have their old schemas again. */
    void restoreMovedRows() {
        for (MovedRows rows : moved) {
            ObjectEvictor.forgetDecoded(rows.values(), rows.values().capacity());
            for (int i = 0; i < rows.entities().limit(); i++) {
                int location = store.entityIndex().locate(rows.entities().get(i));
                PageColumn column = rows.component().on(EntityIndex.pageId(location));
                if (location != EntityIndex.NOWHERE && column != null) {
                    column.copyRow(
                            rows.values(),
                            rows.start() + i,
                            store.pages().at(location).row(location));
                }
            }
        }
    }
}
