package khora.ecs.state;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import khora.ecs.entity.EntityOperations;
import khora.ecs.save.SaveReader;
import khora.ecs.save.SaveWriter;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;
import khora.ecs.storage.PresentRows;
import org.jspecify.annotations.Nullable;

/**
 * The values of the sparse components that are not transient, and the changes to them that filters have yet to see.
 * Only rows that have a value count, so a world without any has the hash and the save that it would have without this
 * part.
 */
record SparsePart(EntityStore store, EntityOperations entities) implements StatePart {
    @Override
    public String section() {
        return "sparse";
    }

    @Override
    public Image newImage(boolean borrows) {
        return new SparseImage();
    }

    @Override
    public Restorable read(SaveReader in) throws IOException {
        return new LoadedSparse(store, entities, in);
    }

    /** Restoring the tables has removed every sparse value. */
    @Override
    public Restorable readAbsent() {
        return () -> {};
    }

    @Override
    public void hash(StateHasher hasher) {
        for (Component component : store.components().savedSparse()) {
            if (component.pages().isEmpty()) {
                continue;
            }
            for (Archetype archetype : store.archetypes().inOrder()) {
                for (int index = 0; index < archetype.pageCount(); index++) {
                    hash(hasher, component, archetype.page(index));
                }
            }
        }
    }

    private static void hash(StateHasher hasher, Component component, Page page) {
        PageColumn column = component.on(page.id());
        if (column == null) {
            return;
        }
        int[] rows = PresentRows.of(column.presence(), page.start(), page.end());
        if (rows.length > 0) {
            hasher.add(rows.length);
            for (int row : rows) {
                hasher.add(page.entities()[row]);
            }
            hasher.addValues(PresentRows.gather(column, 0, rows), 0, rows.length);
        }
    }

    /** Side columns lie on pages, so the image of the tables copies and restores them. This one only writes them. */
    private static final class SparseImage implements Image {
        private @Nullable TablesImage tables;

        @Override
        public void join(List<Image> snapshot) {
            for (Image image : snapshot) {
                if (image instanceof TablesImage found) {
                    tables = found;
                }
            }
        }

        @Override
        public void capture() {}

        @Override
        public void restore() {}

        @Override
        public boolean hasSection() {
            return requireNonNull(tables).savedSideColumns().findAny().isPresent();
        }

        @Override
        public void write(SaveWriter out) throws IOException {
            Map<String, List<SideColumnImage>> byName = requireNonNull(tables)
                    .savedSideColumns()
                    .collect(groupingBy(side -> out.typeOf(side.component()).name(), TreeMap::new, toList()));
            out.list(List.copyOf(byName.values()), pages -> {
                out.type(pages.getFirst().component());
                out.list(pages, page -> page.write(out));
            });
        }
    }
}
