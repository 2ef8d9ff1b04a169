package khora.ecs.inspect;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import khora.api.generated.Schema;
import khora.api.spi.WorldBrowser.Filter;
import khora.api.spi.WorldBrowser.Found;
import khora.api.spi.WorldBrowser.Summary;
import khora.ecs.entity.EntityNames;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;
import org.jspecify.annotations.Nullable;

/** Finds entities for a tool, a bounded number of rows at a time. A position counts the rows of the archetypes that may match. */
final class EntitySearch {
    /** A fraction of a millisecond, even where each row has a name to compare. */
    private static final int MAX_ROWS = 8192;

    private final EntityStore store;
    private final List<Component> with;
    private final List<Component> without;
    private final String name;
    private final Function<Schema, String> names;
    private @Nullable Page lastPage;
    private int lastRow;
    private List<String> lastNames = List.of();

    EntitySearch(EntityStore store, Filter filter) {
        this.store = store;
        with = filter.with().stream()
                .map(each -> ComponentNames.find(store.components(), each))
                .toList();
        without = filter.without().stream()
                .map(each -> ComponentNames.find(store.components(), each))
                .toList();
        name = filter.name().toLowerCase(Locale.ROOT);
        names = ComponentNames.of(store.components());
    }

    Found run(int from, int limit) {
        List<Summary> found = new ArrayList<>();
        int position = 0;
        int rowsLeft = MAX_ROWS;
        for (Archetype archetype : store.archetypes().inOrder()) {
            for (int index = 0; mayMatch(archetype) && index < archetype.pageCount(); index++) {
                Page page = archetype.page(index);
                for (int slot = mayMatch(page) ? Math.max(0, from - position) : page.count();
                        slot < page.count();
                        slot++) {
                    if (found.size() == limit || rowsLeft-- == 0) {
                        return new Found(found, position + slot);
                    }
                    if (matches(page, page.start() + slot)) {
                        found.add(summary(page, page.start() + slot));
                    }
                }
                position += page.count();
            }
        }
        return new Found(found, -1);
    }

    private boolean mayMatch(Archetype archetype) {
        return with.stream().allMatch(component -> component.isSparse() || archetype.has(component))
                && without.stream().noneMatch(archetype::has);
    }

    private boolean mayMatch(Page page) {
        return with.stream().allMatch(component -> component.on(page.id()) != null)
                && (name.isEmpty() || namesOn(page) != null);
    }

    private boolean matches(Page page, int row) {
        for (Component component : with) {
            if (!page.has(component, row)) {
                return false;
            }
        }
        for (Component component : without) {
            if (page.has(component, row)) {
                return false;
            }
        }
        return name.isEmpty() || nameAt(page, row).toLowerCase(Locale.ROOT).contains(name);
    }

    /** It does not register the component, as looking at a world must not change it. */
    private static @Nullable PageColumn namesOn(Page page) {
        for (PageColumn column : page.sideColumns()) {
            if (column.schema().name().equals(EntityNames.COMPONENT)) {
                return column;
            }
        }
        return null;
    }

    private String nameAt(Page page, int row) {
        PageColumn column = namesOn(page);
        return column == null || !column.isPresent(row)
                ? ""
                : new ObjectText(store.codecs()).of(column.schema().fields().getFirst(), column.object(0, row));
    }

    /** Neighbouring rows mostly have the same components, and then share one list of names. */
    Summary summary(Page page, int row) {
        if (page != lastPage || !hasSameSparseComponents(page, row, lastRow)) {
            lastPage = page;
            lastRow = row;
            lastNames = store.pages().componentsOn(page).stream()
                    .filter(component -> page.has(component, row))
                    .map(component -> names.apply(component.schema()))
                    .sorted()
                    .toList();
        }
        return new Summary(page.entities()[row], nameAt(page, row), lastNames);
    }

    private static boolean hasSameSparseComponents(Page page, int row, int other) {
        for (PageColumn column : page.sideColumns()) {
            if (column.isPresent(row) != column.isPresent(other)) {
                return false;
            }
        }
        return true;
    }
}
