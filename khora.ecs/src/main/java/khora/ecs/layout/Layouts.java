package khora.ecs.layout;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import khora.api.generated.Schema;
import khora.api.layout.Layout;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;

/** Checking and listing layouts, in the user's terms. */
public final class Layouts {
    private Layouts() {}

    static void requireFreeFor(Component component, Layout layout) {
        Layout pinned = concrete(component.schema().layout());
        if (component.layoutState().isPinned() && layout != pinned) {
            throw new IllegalStateException(component + " is pinned to " + pinned
                    + (component.schema().layout() == Layout.AUTO
                            ? " by a system or query that declares arrays for it. Use the accessors there instead."
                            : " by its annotation. Leave the layout out of @ComponentData to let it change."));
        }
    }

    static Layout concrete(Layout layout) {
        return layout == Layout.AUTO ? Layout.FIELDS : layout;
    }

    public static Map<String, Layout> list(ComponentRegistry components) {
        List<Component> stored = stored(components);
        Function<Schema, String> names =
                namesAmong(stored.stream().map(Component::schema).toList());
        Map<String, Layout> layouts = new TreeMap<>();
        stored.forEach(component -> layouts.put(
                names.apply(component.schema()), component.arrayLayout().layout()));
        return Collections.unmodifiableMap(layouts);
    }

    /** Returns the components that have fields. */
    static List<Component> stored(ComponentRegistry components) {
        return Stream.of(components.all())
                .filter(component -> !component.schema().fields().isEmpty())
                .toList();
    }

    /** Names a component without its package, unless another would then have the same name. */
    public static Function<Schema, String> namesAmong(List<Schema> schemas) {
        Map<String, Long> uses = schemas.stream().collect(groupingBy(Schema::shortName, counting()));
        return schema -> uses.getOrDefault(schema.shortName(), 0L) == 1 ? schema.shortName() : schema.name();
    }
}
