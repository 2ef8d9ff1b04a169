package khora.ecs.world;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import khora.api.ecs.Layout;
import khora.ecs.storage.Component;
import khora.ecs.storage.Components;

/** Changing and listing layouts, in the user's terms. */
final class Layouts {
    private Layouts() {}

    static void set(Component component, Layout layout) {
        if (component.isPinned() && concrete(layout) != component.shape().layout()) {
            throw new IllegalStateException(
                    component + " is pinned to " + component.shape().layout()
                            + (component.schema().layout() == Layout.AUTO
                                    ? " by a system or query that declares arrays for it. Use the accessors there instead."
                                    : " by its annotation. Leave the layout out of @ComponentData to let it change."));
        }
        component.relayout(concrete(layout));
    }

    static Layout concrete(Layout layout) {
        return layout == Layout.AUTO ? Layout.FIELDS : layout;
    }

    static Map<String, Layout> list(Components components) {
        List<Component> stored = Stream.of(components.all())
                .filter(component -> !component.schema().fields().isEmpty())
                .toList();
        Map<String, Long> uses = stored.stream().collect(groupingBy(Component::toString, counting()));
        Map<String, Layout> layouts = new TreeMap<>();
        for (Component component : stored) {
            boolean unique = uses.getOrDefault(component.toString(), 0L) == 1;
            layouts.put(
                    unique ? component.toString() : component.schema().name(),
                    component.shape().layout());
        }
        return Collections.unmodifiableMap(layouts);
    }
}
