package khora.engine.settings;

import java.util.List;
import java.util.Map;
import java.util.Set;
import khora.api.settings.Setting;

/**
 * What the settings may name besides the engine's own keys. It changes as plugins come and go.
 *
 * @param bundles the names of all bundles that have a file, running or not
 * @param settings the settings that each running bundle declares, by the bundle's name
 * @param strategies the strategies that each agent quotes, by the agent's name
 * @param actions the names of the game's actions
 */
public record SettingsSchema(
        Set<String> bundles,
        Map<String, List<Setting<?>>> settings,
        Map<String, List<String>> strategies,
        Set<String> actions) {
    public static final SettingsSchema EMPTY = new SettingsSchema(Set.of(), Map.of(), Map.of(), Set.of());
}
