package khora.engine.trace;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import khora.api.game.Gamepad;
import khora.api.game.InputEvent;
import khora.api.game.Key;
import khora.engine.input.InputState;
import khora.engine.input.PolledView;
import khora.formats.json.Json;
import tools.jackson.core.JsonGenerator;

/** Writes and reads the input in a trace. A property that has its default is left out. */
final class InputJson {
    private InputJson() {}

    static void write(InputEvent event, JsonGenerator json) {
        json.writeStringProperty("kind", event.kind().name());
        if (event.key() != null) {
            json.writeStringProperty("key", event.key().name());
        }
        if (event.gamepad() != 0) {
            json.writeNumberProperty("gamepad", event.gamepad());
        }
        if (!event.text().isEmpty()) {
            json.writeStringProperty("text", event.text());
        }
        if (event.wheel() != 0) {
            json.writeNumberProperty("wheel", (double) event.wheel());
        }
        if (!event.modifiers().isEmpty()) {
            Json.strings(
                    json,
                    "modifiers",
                    event.modifiers().stream().map(Enum::name).toList());
        }
        write(event.mouse(), json);
    }

    static InputEvent event(JsonFields fields) {
        return new InputEvent(
                InputEvent.Kind.valueOf(fields.text("kind")),
                fields.has("key") ? Key.valueOf(fields.text("key")) : null,
                fields.has("gamepad") ? (int) fields.whole("gamepad", 0, Gamepad.MAX_COUNT - 1) : 0,
                requireNonNullElse(fields.textIfGiven("text"), ""),
                fields.has("wheel") ? (float) fields.number("wheel") : 0,
                fields.list("modifiers", String.class).stream()
                        .map(InputEvent.Modifier::valueOf)
                        .collect(toSet()),
                mouse(fields));
    }

    private static void write(InputEvent.Mouse mouse, JsonGenerator json) {
        json.writeNumberProperty("x", (double) mouse.x())
                .writeNumberProperty("y", (double) mouse.y())
                .writeNumberProperty("worldX", (double) mouse.worldX())
                .writeNumberProperty("worldY", (double) mouse.worldY());
    }

    private static InputEvent.Mouse mouse(JsonFields fields) {
        return new InputEvent.Mouse(
                (float) fields.number("x"), (float) fields.number("y"), (float) fields.number("worldX"), (float)
                        fields.number("worldY"));
    }

    static void write(InputState.Size size, JsonGenerator json) {
        json.writeNumberProperty("width", size.width()).writeNumberProperty("height", size.height());
        if (size.viewWidth() != size.width() || size.viewHeight() != size.height()) {
            json.writeNumberProperty("viewWidth", (double) size.viewWidth())
                    .writeNumberProperty("viewHeight", (double) size.viewHeight());
        }
    }

    static InputState.Size size(JsonFields fields) {
        int width = (int) fields.whole("width", 1, Integer.MAX_VALUE);
        int height = (int) fields.whole("height", 1, Integer.MAX_VALUE);
        return fields.has("viewWidth")
                ? new InputState.Size(
                        width, height, (float) fields.number("viewWidth"), (float) fields.number("viewHeight"))
                : new InputState.Size(width, height, width, height);
    }

    static void writeStrengths(Map<String, Float> strengths, JsonGenerator json) {
        json.writeObjectPropertyStart("keys");
        strengths.forEach((key, strength) -> json.writeNumberProperty(key, (double) strength));
        json.writeEndObject();
    }

    static Map<String, Float> strengths(JsonFields fields) {
        JsonFields keys = fields.get("keys", JsonFields.class);
        return keys.values().keySet().stream().collect(toMap(key -> key, key -> (float) keys.number(key)));
    }

    static void writeBindings(Map<String, List<Key>> bindings, JsonGenerator json) {
        json.writeObjectPropertyStart("actions");
        new TreeMap<>(bindings)
                .forEach((action, keys) ->
                        Json.strings(json, action, keys.stream().map(Key::name).toList()));
        json.writeEndObject();
    }

    static Map<String, List<Key>> bindings(JsonFields fields) {
        JsonFields actions = fields.get("actions", JsonFields.class);
        return actions.values().keySet().stream()
                .collect(toMap(
                        action -> action,
                        action -> actions.list(action, String.class).stream()
                                .map(Key::valueOf)
                                .toList()));
    }

    static void write(InputState.Copy input, JsonGenerator json) {
        write("byFrame", input.byFrame(), json);
        write("byStep", input.byStep(), json);
        json.writeBooleanProperty("focused", input.focused()).writeArrayPropertyStart("gamepads");
        input.gamepads().forEach(json::writeNumber);
        json.writeEndArray();
    }

    static InputState.Copy state(JsonFields fields) {
        return new InputState.Copy(
                view(fields.get("byFrame", JsonFields.class)),
                view(fields.get("byStep", JsonFields.class)),
                fields.get("focused", Boolean.class),
                fields.list("gamepads", Long.class));
    }

    private static void write(String name, PolledView.Copy view, JsonGenerator json) {
        json.writeObjectPropertyStart(name);
        Json.strings(json, "held", view.held());
        Json.strings(json, "pressed", view.pressed());
        Json.strings(json, "released", view.released());
        Json.objects(json, "events", view.events(), InputJson::write);
        Json.objects(json, "arrived", view.arrived(), InputJson::write);
        Json.objects(json, "waiting", view.waiting(), InputJson::write);
        if (view.click() != null) {
            write(view.click(), json);
        }
        json.writeEndObject();
    }

    private static PolledView.Copy view(JsonFields fields) {
        return new PolledView.Copy(
                fields.list("held", String.class),
                fields.list("pressed", String.class),
                fields.list("released", String.class),
                events(fields, "events"),
                events(fields, "arrived"),
                events(fields, "waiting"),
                fields.has("x") ? mouse(fields) : null);
    }

    private static List<InputEvent> events(JsonFields fields, String name) {
        return fields.list(name, JsonFields.class).stream()
                .map(InputJson::event)
                .toList();
    }
}
