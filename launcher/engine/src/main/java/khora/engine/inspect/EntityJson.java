package khora.engine.inspect;

import java.util.List;
import khora.api.ecs.Entity;
import khora.api.spi.WorldBrowser;
import khora.formats.json.Json;
import tools.jackson.core.JsonGenerator;

/** Writes entities and singletons as {@code docs/inspector.md} specifies them. Ids are text, as JavaScript would round them. */
final class EntityJson {
    private EntityJson() {}

    static String page(WorldBrowser.Found found) {
        return Json.line(json -> {
            Json.objects(json, "entities", found.entities(), (entity, _) -> {
                writeIdentity(json, entity);
                Json.strings(json, "components", entity.components());
            });
            if (found.next() >= 0) {
                json.writeNumberProperty("next", found.next());
            }
        });
    }

    static String entity(WorldBrowser.Details entity) {
        return Json.line(json -> {
            writeIdentity(json, entity.summary());
            writeComponents(json, entity.components());
            if (entity.parent() != Entity.NO_ID) {
                json.writeStringProperty("parent", Long.toString(entity.parent()));
            }
            Json.strings(
                    json,
                    "children",
                    entity.children().stream().map(Object::toString).toList());
            Json.objects(json, "links", entity.links(), (link, _) -> {
                json.writeStringProperty("relation", link.values().component());
                json.writeStringProperty(link.outgoing() ? "to" : "from", Long.toString(link.other()));
                writeFields(json, "fields", link.values());
            });
        });
    }

    static String singletons(List<WorldBrowser.Values> singletons) {
        return Json.line(json -> writeComponents(json, singletons));
    }

    private static void writeIdentity(JsonGenerator json, WorldBrowser.Summary entity) {
        json.writeStringProperty("id", Long.toString(entity.id())).writeStringProperty("name", entity.name());
    }

    private static void writeComponents(JsonGenerator json, List<WorldBrowser.Values> components) {
        json.writeObjectPropertyStart("components");
        components.forEach(values -> writeFields(json, values.component(), values));
        json.writeEndObject();
        Json.strings(
                json,
                "dormant",
                components.stream()
                        .filter(WorldBrowser.Values::dormant)
                        .map(WorldBrowser.Values::component)
                        .toList());
    }

    private static void writeFields(JsonGenerator json, String name, WorldBrowser.Values values) {
        json.writeObjectPropertyStart(name);
        values.fields().forEach((field, value) -> {
            switch (value) {
                case Boolean flag -> json.writeBooleanProperty(field, flag);
                case Number number -> json.writeName(field).writeNumber(number.toString());
                default -> json.writeStringProperty(field, value.toString());
            }
        });
        json.writeEndObject();
    }
}
