package khora.ecs.state;

import static khora.ecs.save.InconsistentState.require;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import khora.ecs.save.PageDemand;
import khora.ecs.save.SaveReader;
import khora.ecs.save.SavedColumn;
import khora.ecs.save.SavedType;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.ChangeWatcher;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;
import khora.ecs.storage.RowBitSet;
import khora.ecs.storage.RowOperations;
import khora.ecs.storage.SchemaMigration;

/**
 * The tables of a save, read and checked. Restoring them uses them up: each page's memory is dropped once its rows are
 * in the world, so a load needs room for the data only once.
 */
final class LoadedTables implements StatePart.Restorable {
    private record Column(SavedColumn saved, Map<String, RowBitSet> pendingByWatcher) {}

    /** At most a page of an archetype's rows. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Run(int[] indices, List<Column> columns) {}

    private record Table(List<SavedType> types, Deque<Run> runs) {}

    private final EntityStore store;
    private final PageDemand pageDemand;
    private final List<Table> tables;

    LoadedTables(EntityStore store, SaveReader in) throws IOException {
        this.store = store;
        pageDemand = in.pages();
        tables = in.list(Integer.MAX_VALUE, () -> readTable(in));
        in.entities().ids().setAlive(in.entities().requireComplete());
    }

    private static Table readTable(SaveReader in) throws IOException {
        List<SavedType> members = in.list(ComponentRegistry.MAX_TYPES + 1, in::type);
        require(
                members.stream().map(SavedType::name).distinct().count() == members.size(),
                "an archetype has a component twice");
        require(members.stream().noneMatch(SavedType::isSparse), "an archetype has a sparse component");
        return new Table(members, new ArrayDeque<>(in.list(Integer.MAX_VALUE, () -> readRun(in, members))));
    }

    private static Run readRun(SaveReader in, List<SavedType> members) throws IOException {
        int rows = in.count(Integer.BYTES);
        require(rows > 0 && rows <= Page.MAX_ROWS, "a page has an impossible size");
        int[] indices = new int[rows];
        for (int row = 0; row < rows; row++) {
            indices[row] = in.integer();
            in.entities().addAlive(indices[row]);
        }
        List<Column> columns = new ArrayList<>();
        for (SavedType type : members) {
            // A plain tag has no bytes in the file, so it must cost no memory either.
            if (!type.schema().fields().isEmpty() || !type.watchers().isEmpty()) {
                Column column = new Column(in.values(type, rows), new HashMap<>());
                for (String watcher : type.watchers()) {
                    column.pendingByWatcher().put(watcher, in.rowBits(rows));
                }
                columns.add(column);
            }
        }
        return new Run(indices, columns);
    }

    @Override
    public void prepare() throws IOException {
        pageDemand.add(store.pages(), tables.size(), newPages());
        for (Table table : tables) {
            for (Run run : table.runs()) {
                for (Column column : run.columns()) {
                    column.saved().type.requireFit(store, false);
                    column.saved().migrate(store);
                }
            }
        }
    }

    /** Counts the pages that the rows need beyond those that their archetypes already have in this world. */
    private long newPages() {
        long pages = 0;
        Map<Archetype, Long> rowsOfKnown = new HashMap<>();
        for (Table table : tables) {
            boolean typesKnown =
                    table.types().stream().allMatch(type -> store.components().named(type.name()) != null);
            Archetype known = typesKnown ? store.archetypes().find(idsOf(table)) : null;
            if (known == null) {
                pages += table.runs().size();
            } else {
                table.runs().forEach(run -> rowsOfKnown.merge(known, (long) run.indices().length, Long::sum));
            }
        }
        for (Map.Entry<Archetype, Long> known : rowsOfKnown.entrySet()) {
            pages += Math.max(
                    0,
                    Math.ceilDiv(known.getValue(), Page.MAX_ROWS)
                            - known.getKey().pagesCreated());
        }
        return pages;
    }

    /** A component that has become sparse or transient is in no archetype, so two tables may turn out to be one archetype. */
    private BitSet idsOf(Table table) {
        BitSet ids = new BitSet();
        table.types().stream()
                .map(type -> type.in(store))
                .filter(component -> !component.isSparse())
                .forEach(component -> ids.set(component.id()));
        return ids;
    }

    /** The world's entity index must have been replaced by the save's. */
    @Override
    public void restore() {
        store.emptyFrom(0);
        for (Table table : tables) {
            Archetype archetype = store.archetypes().of(idsOf(table));
            store.archetypes().list(archetype);
            for (Run run; (run = table.runs().poll()) != null; ) {
                for (int done = 0, rows; done < run.indices().length; done += rows) {
                    rows = RowOperations.fitting(archetype, run.indices().length - done);
                    fill(store.rows().extend(archetype, rows), rows, table, run, done);
                }
            }
        }
    }

    /** Fills the last rows of a page from a run. */
    private void fill(Page page, int rows, Table table, Run run, int from) {
        int start = page.count() - rows;
        for (int i = 0; i < rows; i++) {
            store.rows().assignRow(store.entityIndex().idAt(run.indices()[from + i]), page, start + i);
        }
        for (SavedType type : table.types()) {
            Component component = type.in(store);
            if (component.isTransient()) {
                continue;
            }
            PageColumn column = component.isSparse()
                    ? store.rows().attach(component, page, start, start + rows)
                    : component.on(page);
            // What was a tag has no column in the save, and must not inherit the rows' old values.
            SchemaMigration.fillDefaults(column, start, rows);
            column.unmark(start, start + rows);
            column.markAdded(start, start + rows);
        }
        for (Column column : run.columns()) {
            Component component = column.saved().type.in(store);
            if (component.isTransient()) {
                continue;
            }
            PageColumn target = component.on(page);
            target.copyRows(column.saved().values(), from, start, rows);
            for (ChangeWatcher watcher : component.changes().watchers()) {
                RowBitSet pending = column.pendingByWatcher().get(watcher.name());
                if (pending != null) {
                    watcher.pending(target).copy(pending, from, start, rows);
                }
            }
        }
    }
}
