package khora.engine.settings;

import java.util.List;
import java.util.Map;
import java.util.Set;
import khora.api.settings.Setting;

/**
 * What there is to set at the moment, beyond the engine's own keys.
 *
 * @param jars the names of all bundles that have a file, running or not
 * @param settings what each running bundle declares, by its name
 * @param strategies what each agent quotes, by its name
 */
public record Catalogue(
        Set<String> jars, Map<String, List<Setting<?>>> settings, Map<String, List<String>> strategies) {
    public static final Catalogue EMPTY = new Catalogue(Set.of(), Map.of(), Map.of());
}
