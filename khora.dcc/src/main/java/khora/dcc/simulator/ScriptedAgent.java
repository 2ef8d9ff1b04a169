package khora.dcc.simulator;

import static khora.dcc.capture.CaptureFormat.MAX_FACTOR;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import khora.api.agent.AgentProfile;
import khora.api.agent.Importance;
import khora.api.control.AgentMode;
import khora.dcc.capture.CaptureFormat;
import khora.dcc.link.AgentLink;
import khora.dcc.link.AgentModeToml;
import khora.formats.BadInputException;
import khora.formats.toml.TomlValue;

/**
 * An agent of a scenario. Its true cost is its quote times its bias and its load.
 *
 * @param blocks the number of equal blocks into which its amortised work is divided
 * @param overlaps the agents that can run at the same time
 * @param captured the names of the strategies that a capture's data file counts, in its order
 */
record ScriptedAgent(
        AgentProfile profile,
        List<ScriptedStrategy> strategies,
        double bias,
        Curve load,
        AgentMode mode,
        int blocks,
        Set<String> overlaps,
        List<String> captured) {
    private static final int DEFAULT_BLOCKS = 100;

    static ScriptedAgent read(TomlValue table) {
        table.withKeys(Stream.concat(
                        Stream.of(
                                "name",
                                "priority",
                                "strategies",
                                "bias",
                                "load",
                                "mode",
                                "blocks",
                                "overlaps",
                                "captured",
                                "optional",
                                "presentation_only"),
                        ScriptedStrategy.SHARED_KEYS.stream())
                .toArray(String[]::new));
        AgentProfile profile = profile(table);
        List<ScriptedStrategy> strategies = strategies(table);
        List<String> names = strategies.stream().map(ScriptedStrategy::name).toList();
        return new ScriptedAgent(
                profile,
                strategies,
                table.find("bias").map(value -> value.number(0, MAX_FACTOR)).orElse(1.0),
                table.find("load").map(value -> Curve.read(value, MAX_FACTOR)).orElse(Curve.constant(1)),
                table.find("mode")
                        .map(value -> AgentModeToml.read(value, names))
                        .orElse(AgentMode.LEARNING),
                table.find("blocks")
                        .map(value -> Scenario.whole(value, 1, 1 << 20))
                        .orElse(DEFAULT_BLOCKS),
                Set.copyOf(table.find("overlaps").map(TomlValue::list).orElse(List.of()).stream()
                        .map(TomlValue::text)
                        .toList()),
                table.find("captured").map(list -> captured(list, names)).orElse(names));
    }

    private static List<String> captured(TomlValue list, List<String> strategies) {
        for (TomlValue name : list.list()) {
            if (!strategies.contains(name.text())) {
                throw name.bad("names " + name.text()
                        + ", which is not among the strategies. To rule one out, give the agent a mode");
            }
        }
        if (list.list().isEmpty()) {
            throw list.bad("is empty");
        }
        return list.list().stream().map(TomlValue::text).toList();
    }

    /** Returns a strategy's index in a capture's data file, or -1 if it has been added since. */
    int capturedIndex(int strategy) {
        return captured.indexOf(strategies.get(strategy).name());
    }

    private static AgentProfile profile(TomlValue table) {
        TomlValue name = table.require("name");
        AgentProfile profile;
        try {
            profile = AgentProfile.named(name.text());
        } catch (BadInputException e) {
            throw e;
        } catch (IllegalArgumentException _) {
            throw name.bad("must have 1 to 64 characters, and no quote, backslash or control character");
        }
        if (table.find("optional").map(TomlValue::flag).orElse(false)) {
            profile = profile.withImportance(Importance.OPTIONAL);
        }
        if (table.find("presentation_only").map(TomlValue::flag).orElse(false)) {
            profile = profile.withPresentationOnly();
        }
        return profile.withPriority(table.find("priority")
                .map(value -> value.number(CaptureFormat.MIN_PRIORITY, MAX_FACTOR))
                .orElse(1.0));
    }

    private static List<ScriptedStrategy> strategies(TomlValue agent) {
        TomlValue list = agent.require("strategies");
        if (list.list().isEmpty() || list.list().size() > AgentLink.MAX_STRATEGIES) {
            throw list.bad("must have 1 to " + AgentLink.MAX_STRATEGIES + " entries");
        }
        Map<String, ScriptedStrategy> strategies = new LinkedHashMap<>();
        for (TomlValue entry : list.list()) {
            ScriptedStrategy strategy = ScriptedStrategy.read(entry, agent);
            if (strategies.put(strategy.name(), strategy) != null) {
                throw entry.require("name").bad("is that of an earlier strategy");
            }
        }
        return List.copyOf(strategies.values());
    }

    String name() {
        return profile.name();
    }

    int indexOf(String strategy) {
        int index = 0;
        while (!strategies.get(index).name().equals(strategy)) {
            index++;
        }
        return index;
    }

    boolean overlaps(ScriptedAgent other) {
        return overlaps.contains(other.name()) || other.overlaps.contains(name());
    }
}
