package khora.ecs.snapshot;

import java.util.ArrayList;
import java.util.List;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.Store;

/** A reusable copy of one archetype's rows. */
final class TableImage {
    final Archetype archetype;

    private final List<PageImage> pages = new ArrayList<>();
    private int size;
    private int pageCount;

    TableImage(Archetype archetype) {
        this.archetype = archetype;
    }

    void capture(Store store) {
        size = archetype.size();
        pageCount = archetype.pageCount();
        for (int index = 0; index < pageCount; index++) {
            if (index == pages.size()) {
                pages.add(new PageImage());
            }
            pages.get(index).capture(archetype.page(index), store);
        }
    }

    void prepare(Store store) {
        for (int index = 0; index < pageCount; index++) {
            pages.get(index).prepare(archetype.components(), store);
        }
    }

    void restore(Store store) {
        store.archetypes().list(archetype);
        store.rows().resize(archetype, size);
        for (int index = 0; index < pageCount; index++) {
            pages.get(index).restore(archetype.page(index), store);
        }
    }
}
