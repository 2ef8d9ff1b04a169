package khora.engine.plugin;

/**
 * A line of the report's list of plugins.
 *
 * @param state "active", "quarantined", "disabled" or "rejected"
 */
public record PluginStatus(String name, String version, String state) {}
