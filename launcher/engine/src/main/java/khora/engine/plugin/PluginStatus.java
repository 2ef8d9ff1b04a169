package khora.engine.plugin;

import tools.jackson.core.JsonGenerator;

/**
 * The state of one bundle, as the report and the inspector list it.
 *
 * @param file the name of its jar
 * @param state "active", "waiting", "quarantined", "stopped", "disabled" or "rejected"
 * @param reason why it is not active, or empty
 */
public record PluginStatus(String name, String version, String file, String state, String reason) {
    public void write(JsonGenerator json) {
        json.writeStringProperty("name", name)
                .writeStringProperty("version", version)
                .writeStringProperty("file", file)
                .writeStringProperty("state", state);
        if (!reason.isEmpty()) {
            json.writeStringProperty("reason", reason);
        }
    }
}
