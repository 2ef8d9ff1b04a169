package khora.engine.trace;

import static java.util.stream.Collectors.toMap;

import khora.api.spi.Injection;
import khora.engine.settings.AgentSettings;
import tools.jackson.core.JsonGenerator;

/** Writes and reads the entries for settings, edits and events from outside. */
final class OutsideJson {
    private OutsideJson() {}

    static void write(AgentSettings.Values values, JsonGenerator json) {
        json.writeObjectPropertyStart("bundles");
        values.byBundle().forEach((bundle, table) -> {
            json.writeObjectPropertyStart(bundle);
            table.forEach((key, value) -> {
                switch (value) {
                    case Boolean flag -> json.writeBooleanProperty(key, flag);
                    case Long whole -> json.writeNumberProperty(key, whole);
                    case Number number -> json.writeNumberProperty(key, number.doubleValue());
                    default -> json.writeStringProperty(key, value.toString());
                }
            });
            json.writeEndObject();
        });
        json.writeEndObject();
    }

    static AgentSettings.Values settings(JsonFields fields) {
        JsonFields bundles = fields.get("bundles", JsonFields.class);
        return new AgentSettings.Values(bundles.values().keySet().stream()
                .collect(toMap(
                        bundle -> bundle,
                        bundle -> bundles.get(bundle, JsonFields.class).values())));
    }

    static void write(Injection.Edit edit, JsonGenerator json) {
        json.writeNumberProperty("entity", edit.entity())
                .writeStringProperty("field", edit.field())
                .writeStringProperty("value", edit.value());
    }

    static Injection.Edit edit(JsonFields fields) {
        return new Injection.Edit(fields.get("entity", Long.class), fields.text("field"), fields.text("value"));
    }

    static void write(Injection.Event event, JsonGenerator json) {
        json.writeStringProperty("record", event.type()).writeObjectPropertyStart("fields");
        event.fields().forEach(json::writeStringProperty);
        json.writeEndObject();
    }

    static Injection.Event event(JsonFields fields) {
        JsonFields values = fields.get("fields", JsonFields.class);
        return new Injection.Event(
                fields.text("record"), values.values().keySet().stream().collect(toMap(name -> name, values::text)));
    }
}
