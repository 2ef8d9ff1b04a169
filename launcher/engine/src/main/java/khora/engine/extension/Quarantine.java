package khora.engine.extension;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import khora.api.spi.Extension;
import khora.api.spi.Notice;
import khora.engine.plugin.Plugin;
import khora.engine.plugin.PluginStatus;

/** The extensions that are not called because they kept failing. The frame thread changes it, and any thread may ask. */
final class Quarantine {
    private final Map<Extension<?>, String> reasons = new ConcurrentHashMap<>();

    /** Returns the notice to log, or nothing if the extension belongs to none of the plugins or is in quarantine already. */
    Optional<Notice> add(Extension<?> extension, String reason, List<Plugin> plugins) {
        Optional<Plugin> owner = plugins.stream()
                .filter(plugin -> plugin.extensions().anyMatch(extension::equals))
                .findFirst();
        if (owner.isEmpty() || reasons.putIfAbsent(extension, reason) != null) {
            return Optional.empty();
        }
        return owner.map(plugin -> Notice.plugin(Notice.Type.PLUGIN_QUARANTINED, plugin.name(), reason, plugin.file()));
    }

    boolean holds(Extension<?> extension) {
        return reasons.containsKey(extension);
    }

    /** Forgets the extensions of all other plugins. */
    void retain(List<Plugin> plugins) {
        reasons.keySet().retainAll(plugins.stream().flatMap(Plugin::extensions).collect(toSet()));
    }

    /** Returns the status as "quarantined" if one of the bundle's extensions is. */
    PluginStatus appliedTo(PluginStatus status) {
        return reasons.entrySet().stream()
                .filter(entry -> Set.of("active", "waiting").contains(status.state())
                        && entry.getKey().source().equals(status.name()))
                .findFirst()
                .map(entry -> new PluginStatus(
                        status.name(), status.version(), status.file(), "quarantined", entry.getValue()))
                .orElse(status);
    }
}
