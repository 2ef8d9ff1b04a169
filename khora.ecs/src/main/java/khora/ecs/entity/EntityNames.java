package khora.ecs.entity;

import static java.util.Objects.requireNonNull;

import java.util.function.LongConsumer;
import khora.api.ecs.ComponentData;
import khora.api.layout.Placement;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityIndex;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.Page;
import khora.ecs.storage.PageColumn;

/** The entities' names. They are a built-in sparse component, so they are saved, rewound and copied like any other. */
public record EntityNames(EntityStore store, EntityOperations entities) {
    /** The component's stable name. */
    public static final String COMPONENT = "khora.Name";

    /** The component. Only structural changes write it, so every system may read it without declaring that. */
    @ComponentData(name = COMPONENT, domain = "names", placement = Placement.SPARSE)
    public record Name(String text) {
        public Name {
            requireNonNull(text, "A name cannot be null. The empty one stands for none.");
        }
    }

    public Component component() {
        return store.components().of(NameColumn.TYPE);
    }

    public void set(long entity, String name) {
        Name value = new Name(name);
        if (name.isEmpty()) {
            entities.remove(entity, component());
        } else {
            entities.add(entity, component(), value);
        }
    }

    public String of(long entity) {
        int location = store.entityIndex().locate(entity);
        return location == EntityIndex.NOWHERE
                ? ""
                : at(store.pages().at(location), store.pages().at(location).row(location));
    }

    private String at(Page page, int row) {
        PageColumn column = component().on(page.id());
        return column != null && column.isPresent(row) && column.object(0, row) instanceof String text ? text : "";
    }

    /** Hands over the entities that have a name, in the order of iteration. */
    public void find(String name, LongConsumer found) {
        for (Archetype archetype : store.archetypes().inOrder()) {
            for (int index = 0; index < archetype.pageCount() && !name.isEmpty(); index++) {
                Page page = archetype.page(index);
                for (int row = page.start(); component().on(page.id()) != null && row < page.end(); row++) {
                    if (at(page, row).equals(name)) {
                        found.accept(page.entities()[row]);
                    }
                }
            }
        }
    }
}
