package khora.ecs.state;

import static khora.ecs.save.InconsistentState.require;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import khora.ecs.save.SaveWriter;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.Page;

/**
 * A reusable copy of every archetype's rows. Pages keep their ids and the entity index holds slots, not rows, so it
 * fits the copy of that index whatever has been packed meanwhile.
 */
final class TablesImage implements StatePart.Image {
    private static final class Table {
        final Archetype archetype;
        final List<PageImage> pages = new ArrayList<>();
        int size;
        int pageCount;

        Table(Archetype archetype) {
            this.archetype = archetype;
        }
    }

    private final EntityStore store;
    private final boolean borrows;

    /** By the rank of the archetype. */
    private final List<Table> tables = new ArrayList<>();

    /** Where {@link #captureSome} goes on. */
    private int nextRank;

    private int nextPage;

    TablesImage(EntityStore store, boolean borrows) {
        this.store = store;
        this.borrows = borrows;
    }

    @Override
    public void capture() {
        nextRank = nextPage = 0;
        captureSome(() -> true);
    }

    @Override
    public boolean captureSome(BooleanSupplier hasTime) {
        for (Component component : store.components().all()) {
            component.changes().collect(false);
        }
        List<Archetype> archetypes = store.archetypes().byRank();
        for (int common = commonRanks(); tables.size() > common; ) {
            tables.removeLast();
        }
        while (tables.size() < archetypes.size()) {
            tables.add(new Table(archetypes.get(tables.size())));
        }
        for (; nextRank < tables.size(); nextRank++, nextPage = 0) {
            Table table = tables.get(nextRank);
            resize(table);
            while (nextPage < table.pageCount) {
                table.pages.get(nextPage).capture(table.archetype.page(nextPage));
                nextPage++;
                if (!hasTime.getAsBoolean()) {
                    return false;
                }
            }
        }
        nextRank = 0;
        return true;
    }

    /** Keeps one page more than is needed, as the archetype itself does. */
    private void resize(Table table) {
        table.size = table.archetype.size();
        table.pageCount = table.archetype.pageCount();
        while (table.pages.size() < table.pageCount) {
            table.pages.add(new PageImage(table.archetype, store, borrows));
        }
        while (table.pages.size() > table.pageCount + 1) {
            table.pages.removeLast();
        }
        if (table.pages.size() > table.pageCount) {
            table.pages.getLast().clear();
        }
    }

    /** Returns how many of the first archetypes are the same here and in the world. */
    private int commonRanks() {
        List<Archetype> archetypes = store.archetypes().byRank();
        int rank = 0;
        while (rank < Math.min(tables.size(), archetypes.size())
                && tables.get(rank).archetype == archetypes.get(rank)) {
            rank++;
        }
        return rank;
    }

    @Override
    public long bytesToGrow() {
        long bytes = 0;
        int common = commonRanks();
        List<Archetype> archetypes = store.archetypes().byRank();
        for (int rank = 0; rank < archetypes.size(); rank++) {
            long rowBytes = Long.BYTES;
            for (Component component : archetypes.get(rank).components()) {
                rowBytes += component.arrayLayout().bytesPerRow();
            }
            bytes += rowBytes * Math.max(0, archetypes.get(rank).size() - (rank < common ? tables.get(rank).size : 0));
        }
        return bytes + sideBytesToGrow();
    }

    /** A side column is copied whole, however few of its rows have a value. */
    private long sideBytesToGrow() {
        long bytes = 0;
        for (Component component : store.components().sparse()) {
            for (Page page : component.pages()) {
                bytes += (long) page.count() * component.arrayLayout().bytesPerRow();
            }
        }
        long held = tables.stream()
                .flatMap(table -> table.pages.stream())
                .flatMap(PageImage::sideColumns)
                .mapToLong(SideColumnImage::bytes)
                .sum();
        return Math.max(0, bytes - held);
    }

    @Override
    public void prepare() throws IOException {
        for (int rank = 0; rank < tables.size(); rank++) {
            for (int index = 0; index < tables.get(rank).pageCount; index++) {
                tables.get(rank).pages.get(index).prepare();
            }
        }
    }

    @Override
    public void restore() {
        // Archetypes that were listed after the capture are unlisted, so that running on lists them in the same order.
        store.emptyFrom(commonRanks());
        for (int rank = 0; rank < tables.size(); rank++) {
            Table table = tables.get(rank);
            store.archetypes().list(table.archetype);
            store.rows().resize(table.archetype, table.size);
            for (int index = 0; index < table.pageCount; index++) {
                table.pages.get(index).restore(table.archetype.page(index));
            }
        }
    }

    @Override
    public void write(SaveWriter out) throws IOException {
        out.list(tables, table -> {
            out.list(List.of(table.archetype.components()), out::type);
            out.list(table.pages.subList(0, table.pageCount), page -> page.write(out));
        });
        require(out.entities().requireComplete() == out.entities().ids().alive(), "the count of entities is wrong");
    }

    /** Returns the sparse values that a save holds, page by page in the order of the tables. */
    Stream<SideColumnImage> savedSideColumns() {
        return tables.stream()
                .flatMap(table -> table.pages.subList(0, table.pageCount).stream())
                .flatMap(PageImage::sideColumns)
                .filter(side -> !side.component().isTransient());
    }

    @Override
    public void forEachColumn(Consumer<ColumnImage> action) {
        tables.forEach(table -> table.pages.forEach(page -> page.forEachColumn(action)));
    }
}
