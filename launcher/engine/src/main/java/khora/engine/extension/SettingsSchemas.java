package khora.engine.extension;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import khora.api.settings.Setting;
import khora.engine.agent.AgentCandidate;
import khora.engine.agent.AgentRegistry;
import khora.engine.plugin.BundleId;
import khora.engine.plugin.Plugin;
import khora.engine.settings.SettingsSchema;

/** Builds a {@link SettingsSchema} from the bundles and agents that are present. */
public final class SettingsSchemas {
    private SettingsSchemas() {}

    /**
     * Returns the schema. Agents that replace each other may share a name, and a mode may then name a strategy of
     * either.
     */
    public static SettingsSchema of(
            List<BundleId> bundles, List<Plugin> running, List<AgentCandidate> gameAgents, Set<String> actions) {
        Map<String, List<Setting<?>>> settings = new HashMap<>();
        settings.put(
                AgentRegistry.GAME,
                gameAgents.stream().flatMap(agent -> agent.settings().stream()).toList());
        running.forEach(plugin -> settings.put(plugin.name(), plugin.settings()));
        return new SettingsSchema(
                Stream.concat(bundles.stream().map(BundleId::name), Stream.of(AgentRegistry.GAME))
                        .collect(toSet()),
                settings,
                Stream.concat(gameAgents.stream(), running.stream().flatMap(plugin -> plugin.agents().stream()))
                        .collect(toMap(
                                agent -> agent.profile().name(),
                                AgentCandidate::strategyNames,
                                (first, second) -> Stream.concat(first.stream(), second.stream())
                                        .distinct()
                                        .toList())),
                actions);
    }
}
