package khora.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import khora.engine.plugin.Plugin;

/**
 * What an engine would make of a jar.
 *
 * @param name its symbolic name and version, or its file's name if it is no bundle
 * @param digest its SHA-256, as {@code trust.allow} takes it; empty if it is no bundle
 * @param offers a line for each extension, component and setting
 * @param refusal why it would not be loaded, if so
 */
public record Inspection(String name, String digest, List<String> offers, Optional<String> refusal) {
    static Inspection of(Plugin plugin) {
        List<String> offers = new ArrayList<>();
        plugin.heuristics()
                .forEach(offer ->
                        offers.add("heuristic " + offer.service().getClass().getName()));
        plugin.sensors()
                .forEach(offer ->
                        offers.add("sensor " + offer.service().getClass().getName()));
        plugin.advisors()
                .forEach(offer -> offers.add(
                        "layout advisor " + offer.service().getClass().getName()));
        plugin.monitors()
                .forEach(offer ->
                        offers.add("monitor " + offer.service().getClass().getName()));
        plugin.agents()
                .forEach(agent -> offers.add("agent " + agent.profile().name() + ", of the lane kind "
                        + agent.profile().laneKind() + " with ranking "
                        + agent.offer().ranking() + ": " + String.join(", ", agent.strategyNames())));
        plugin.code().components().forEach(component -> offers.add("component " + component.getName()));
        plugin.settings()
                .forEach(setting -> offers.add(
                        "setting " + setting.key() + " = " + setting.fallback() + " (" + setting.expectation() + ")"));
        return new Inspection(
                plugin.name() + " " + plugin.jar().version(), plugin.jar().digest(), offers, Optional.empty());
    }
}
