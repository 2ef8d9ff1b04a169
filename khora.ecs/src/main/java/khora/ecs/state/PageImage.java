package khora.ecs.state;

import static khora.ecs.save.InconsistentState.require;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import khora.ecs.save.SaveWriter;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;
import khora.ecs.storage.WriteStamp;

/** A reusable copy of one page's rows. */
final class PageImage {
    private final EntityStore store;
    private final boolean borrows;

    /** In the order of the archetype's components. */
    private final ColumnImage[] columns;

    /** In the order of the world's sparse components, as far as any of them has been on this page. */
    private final List<SideColumnImage> sideColumns = new ArrayList<>();

    private long[] entities = {};
    private int start;
    private int count;

    /** The page's {@link WriteStamp} when its entities were copied. */
    private long stamp;

    PageImage(Archetype archetype, EntityStore store, boolean borrows) {
        this.store = store;
        this.borrows = borrows;
        columns = Stream.of(archetype.components())
                .map(component -> new ColumnImage(component, borrows))
                .toArray(ColumnImage[]::new);
    }

    void capture(Page page) {
        long current = page.sealStamp();
        boolean sameRows = current == stamp;
        // If the heap fills up half-way, the next capture must not take this image for a whole one.
        stamp = WriteStamp.WRITTEN;
        if (!sameRows) {
            captureEntities(page);
        }
        for (ColumnImage column : columns) {
            column.capture(page, column.component().on(page), sameRows);
        }
        Component[] sparse = store.components().sparse();
        for (int position = 0; position < sparse.length; position++) {
            PageColumn side = sparse[position].on(page.id());
            while (side != null && sideColumns.size() <= position) {
                sideColumns.add(new SideColumnImage(sparse[sideColumns.size()], borrows));
            }
            if (side != null) {
                sideColumns.get(position).capture(page, side, sameRows, entities, start);
            } else if (position < sideColumns.size()) {
                sideColumns.get(position).clear();
            }
        }
        stamp = current;
    }

    private void captureEntities(Page page) {
        count = page.count();
        if (borrows) {
            entities = page.entities();
            start = page.start();
            return;
        }
        if (entities.length < count) {
            entities = new long[entities.length == 0 ? count : page.entities().length];
        }
        System.arraycopy(page.entities(), page.start(), entities, 0, count);
    }

    void prepare() throws IOException {
        for (ColumnImage column : columns) {
            column.prepare(store.codecs());
        }
        for (int position = 0; position < sideColumns.size(); position++) {
            sideColumns.get(position).prepare(store.codecs());
        }
    }

    /** Fills a page that has been given the right number of rows. */
    void restore(Page page) {
        boolean sameRows = page.sealStamp() == stamp;
        if (!sameRows) {
            System.arraycopy(entities, 0, page.entities(), page.start(), count);
        }
        for (ColumnImage column : columns) {
            column.restore(page, column.component().on(page), sameRows);
        }
        Component[] sparse = store.components().sparse();
        for (int position = 0; position < sparse.length; position++) {
            PageColumn side = sparse[position].on(page.id());
            if (position < sideColumns.size() && sideColumns.get(position).isFilled()) {
                sideColumns.get(position).restore(page, store.pages().sideColumn(page, sparse[position]), sameRows);
            } else if (side != null && side.presence().mayHaveAny()) {
                for (int row = page.start(); row < page.end(); row++) {
                    side.detach(row);
                }
            }
        }
        page.restoreStamp(stamp);
    }

    void write(SaveWriter out) throws IOException {
        out.integer(count);
        for (int row = start; row < start + count; row++) {
            int index = EntityIndex.index(entities[row]);
            out.entities().addAlive(index);
            require(out.entities().ids().locate(entities[row]) != EntityIndex.NOWHERE, "a row holds a dead entity");
            out.integer(index);
        }
        for (ColumnImage column : columns) {
            column.writeValues(out);
            column.writePendingChanges(out);
        }
    }

    /** Returns the side columns that hold a value. */
    Stream<SideColumnImage> sideColumns() {
        return sideColumns.stream().filter(SideColumnImage::isFilled);
    }

    void forEachColumn(Consumer<ColumnImage> action) {
        Stream.concat(Stream.of(columns), sideColumns().map(SideColumnImage::column))
                .filter(ColumnImage::isFilled)
                .forEach(action);
    }

    /** Marks the image as unused, and lets go of any objects. */
    void clear() {
        if (count > 0) {
            count = 0;
            stamp = WriteStamp.WRITTEN;
            for (ColumnImage column : columns) {
                column.clear();
            }
            for (int position = 0; position < sideColumns.size(); position++) {
                sideColumns.get(position).clear();
            }
        }
    }
}
