package khora.ecs.entity;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.ecs.Template;
import khora.ecs.storage.Archetype;
import khora.ecs.storage.Component;
import khora.ecs.storage.EntityStore;
import khora.ecs.storage.ObjectCopier;

/** A template, with its components and its archetype looked up once. */
public final class Prefab implements Template {
    private final EntityStore store;
    private final Archetype archetype;

    final Record[] values;
    final Component[] components;
    final boolean hasCopiedFields;

    Prefab(EntityStore store, Archetype archetype, Record[] values, Component[] components) {
        this.store = store;
        this.archetype = archetype;
        this.values = values;
        this.components = components;
        this.hasCopiedFields = Stream.of(components)
                .anyMatch(component -> component.arrayLayout().hasCopiedFields());
    }

    /** Returns the template as a prefab of this store. */
    public static Prefab of(Template template, EntityStore store) {
        if (template instanceof Prefab prefab && prefab.store == store) {
            return prefab;
        }
        throw new IllegalArgumentException(
                "The template " + template.components() + " is not of this world. Make one with World.template.");
    }

    public Archetype archetype() {
        return archetype;
    }

    @Override
    public List<Record> components() {
        return IntStream.range(0, values.length)
                .mapToObj(i -> ObjectCopier.unshared(components[i], values[i]))
                .toList();
    }
}
