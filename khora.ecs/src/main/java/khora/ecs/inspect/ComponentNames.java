package khora.ecs.inspect;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import khora.api.generated.Schema;
import khora.ecs.layout.Layouts;
import khora.ecs.storage.Component;
import khora.ecs.storage.ComponentRegistry;

/** The names by which people know components: without the package, unless two would then be alike. */
final class ComponentNames {
    private ComponentNames() {}

    static Function<Schema, String> of(ComponentRegistry components) {
        return Layouts.namesAmong(
                Stream.of(components.all()).map(Component::schema).toList());
    }

    /** Takes the stable name too. Of a tag and a component with fields that share a short name, it means the latter. */
    static Component find(ComponentRegistry components, String name) {
        Component exact = components.named(name);
        if (exact != null) {
            return exact;
        }
        List<Component> alike = Stream.of(components.all())
                .filter(component -> component.schema().shortName().equals(name))
                .toList();
        List<Component> meant = alike.size() == 1
                ? alike
                : alike.stream()
                        .filter(component -> !component.schema().fields().isEmpty())
                        .toList();
        if (meant.size() == 1) {
            return meant.getFirst();
        }
        throw new IllegalArgumentException(
                alike.isEmpty()
                        ? "There is no component " + name + "."
                        : name + " may mean "
                                + alike.stream()
                                        .map(component -> component.schema().name())
                                        .collect(joining(" or ")) + ".");
    }
}
