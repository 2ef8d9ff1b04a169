package khora.ecs.snapshot;

import java.util.ArrayList;
import java.util.List;
import khora.ecs.storage.Cells;
import khora.ecs.storage.Component;
import khora.ecs.storage.Page;
import khora.ecs.storage.Store;

/** A reusable copy of one page's rows. */
final class PageImage {
    /** The archetype's columns, then one for each transient component. */
    private final List<ColumnImage> columns = new ArrayList<>();

    private long[] entities = {};

    void capture(Page page, Store store) {
        if (entities.length < page.count()) {
            entities = new long[entities.length == 0 ? page.count() : page.entities().length];
        }
        System.arraycopy(page.entities(), page.start(), entities, 0, page.count());
        int position = 0;
        for (Component component : page.archetype().components()) {
            column(position++).capture(component.on(page), page.start(), page.count());
        }
        for (Component component : store.components().transients()) {
            ColumnImage image = column(position++);
            Cells cells = component.on(page.id());
            image.filled = false;
            if (cells != null) {
                image.capture(cells, page.start(), page.count());
            }
        }
    }

    /** Fills a page that has been given the right number of rows. */
    void restore(Page page, Store store) {
        System.arraycopy(entities, 0, page.entities(), page.start(), page.count());
        int position = 0;
        for (Component component : page.archetype().components()) {
            column(position++).restore(component.on(page), page.start(), store.codecs());
        }
        for (Component component : store.components().transients()) {
            ColumnImage image = column(position++);
            Cells cells = image.filled ? store.pages().sideCells(page, component) : component.on(page.id());
            if (cells != null && image.filled) {
                image.restore(cells, page.start(), store.codecs());
            } else if (cells != null) {
                for (int row = page.start(); row < page.end(); row++) {
                    store.rows().detach(cells, row);
                }
            }
        }
    }

    /** Converts the columns of components whose schema has changed, so that a restore cannot fail half-way. */
    void prepare(Component[] components, Store store) {
        for (int position = 0; position < components.length; position++) {
            column(position).valuesFor(components[position], store.codecs());
        }
    }

    private ColumnImage column(int position) {
        if (position == columns.size()) {
            columns.add(new ColumnImage());
        }
        return columns.get(position);
    }
}
