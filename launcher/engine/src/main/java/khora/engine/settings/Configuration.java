package khora.engine.settings;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import khora.api.game.Key;
import khora.api.settings.Setting;
import khora.api.spi.Notice;
import khora.dcc.analysis.Shadow;
import khora.dcc.link.AgentModeToml;
import khora.dcc.link.ControlSettings;
import khora.formats.BadInputException;
import khora.formats.SpellingSuggester;
import khora.formats.toml.TomlValue;

/**
 * An immutable snapshot of all settings. Any mistake in them is thrown as a {@link BadInputException} that names the
 * line.
 */
public final class Configuration {
    private static final String AGENTS = "agents";
    private static final String ACTIONS = "actions";
    private static final String PLUGINS = "plugins";
    private static final String ENABLED = "enabled";
    private static final List<String> ALLOW = List.of("trust", "allow");
    private static final List<String> SIGNERS = List.of("trust", "signers");
    private static final List<String> AGENT_KEYS = List.of("mode", "priority");
    private static final List<String> TABLES = List.of(
            "engine", "dcc", "render", "audio", "layout", "history", "log", "input", "trust", ACTIONS, AGENTS, PLUGINS);

    private final List<TomlValue> documents;

    /** Each value by its path: a table and a key, or for agents and plugins a table, a name and a key. */
    private final Map<List<String>, TomlValue> values = new LinkedHashMap<>();

    private final Map<String, List<Key>> bindings = new HashMap<>();
    private final float deadZone;

    /**
     * Merges documents, with later ones winning, and validates all that can be validated without knowing the plugins.
     */
    Configuration(List<TomlValue> documents) {
        this.documents = documents;
        for (TomlValue document : documents) {
            for (TomlValue table : document.entries()) {
                if (!TABLES.contains(table.key())) {
                    throw suggestTable(table).orElseGet(() -> table.unknown(TABLES));
                }
                for (TomlValue entry : table.entries()) {
                    if (table.key().equals(AGENTS) || table.key().equals(PLUGINS)) {
                        readNamedTable(table.key(), entry.key(), entry);
                    } else if (table.key().equals(ACTIONS)) {
                        values.put(List.of(ACTIONS, entry.key()), entry);
                        bindings.put(entry.key(), KeyNames.read(entry));
                    } else {
                        readEngineSetting(table.key(), entry);
                    }
                }
            }
        }
        controlSettings(OptionalDouble.empty());
        allowedDigests();
        trustedSigners();
        deadZone = get(EngineSetting.DEAD_ZONE).floatValue();
    }

    /** Returns these settings with further documents that override them. */
    Configuration with(Collection<TomlValue> later) {
        return new Configuration(
                Stream.concat(documents.stream(), later.stream()).toList());
    }

    /** If an engine setting was written without its table, returns an error that gives its full name. */
    private static Optional<BadInputException> suggestTable(TomlValue entry) {
        return EngineSetting.ALL.stream()
                .filter(key -> key.setting().key().equals(entry.key()))
                .findFirst()
                .map(key -> entry.bad("is not known. Did you mean " + String.join(".", key.path()) + "?"));
    }

    private void readEngineSetting(String table, TomlValue entry) {
        List<String> path = List.of(table, entry.key());
        EngineSetting.ALL.stream().filter(key -> key.path().equals(path)).forEach(key -> entry.as(key.setting()));
        List<String> known = Stream.concat(
                        EngineSetting.ALL.stream().map(EngineSetting::path), Stream.of(ALLOW, SIGNERS))
                .filter(other -> other.getFirst().equals(table))
                .map(List::getLast)
                .toList();
        if (!known.contains(entry.key())) {
            throw entry.unknown(known);
        }
        values.put(path, entry);
    }

    /**
     * Reads the table of an agent or a plugin. A shell strips the quotes from a name with dots, which TOML then reads
     * as nested tables, so a nested table continues the name.
     */
    private void readNamedTable(String kind, String name, TomlValue table) {
        for (TomlValue entry : table.entries()) {
            boolean isAgentKey = kind.equals(AGENTS) && AGENT_KEYS.contains(entry.key());
            if (entry.isTable() && !isAgentKey) {
                readNamedTable(kind, name + "." + entry.key(), entry);
                continue;
            }
            if (kind.equals(AGENTS) && !isAgentKey) {
                throw entry.unknown(AGENT_KEYS);
            }
            if (entry.key().equals(ENABLED)) {
                entry.flag();
            }
            values.put(List.of(kind, name, entry.key()), entry);
        }
    }

    /**
     * Validates the tables of the plugins and agents that are present, and returns a warning for each name that is not.
     */
    List<String> check(SettingsSchema schema) {
        Map<String, String> warnings = new LinkedHashMap<>();
        values.forEach((path, value) -> {
            if (path.getFirst().equals(ACTIONS)) {
                if (!schema.actions().isEmpty() && !schema.actions().contains(path.get(1))) {
                    warnings.put(
                            ACTIONS + "." + path.get(1),
                            value.bad("has no effect, since the game's actions are " + new TreeSet<>(schema.actions()))
                                    .getMessage());
                }
                return;
            }
            String name = path.get(1);
            boolean isAgent = path.getFirst().equals(AGENTS);
            Set<String> present = isAgent ? schema.strategies().keySet() : schema.bundles();
            if (path.size() == 3 && !present.contains(name)) {
                String guess = SpellingSuggester.nearest(name, present)
                        .map(near -> ". Did you mean " + near + "?")
                        .orElse("");
                warnings.putIfAbsent(
                        name,
                        value.bad("has no effect while there is no " + (isAgent ? "agent " : "plugin ") + name + guess)
                                .getMessage());
            } else if (isAgent && value.key().equals("mode")) {
                AgentModeToml.read(value, requireNonNull(schema.strategies().get(name)));
            } else if (path.getFirst().equals(PLUGINS)
                    && !value.key().equals(ENABLED)
                    && schema.settings().containsKey(name)) {
                checkAgainst(schema.settings().get(name), value);
            }
        });
        return List.copyOf(warnings.values());
    }

    /** Every bundle has the setting {@code shadow}, unless it declares one of that name itself. */
    private static void checkAgainst(List<Setting<?>> declared, TomlValue value) {
        List<Setting<?>> known = new ArrayList<>(declared);
        known.add(Shadow.SETTING);
        value.as(known.stream()
                .filter(setting -> setting.key().equals(value.key()))
                .findFirst()
                .orElseThrow(() -> value.unknown(
                        Stream.concat(Stream.of(ENABLED), known.stream().map(Setting::key))
                                .distinct()
                                .toList())));
    }

    public <T> T get(EngineSetting<T> key) {
        TomlValue value = values.get(key.path());
        return value == null ? key.setting().fallback() : value.as(key.setting());
    }

    /**
     * Returns a plugin's setting. A plugin may arrive after a value that is invalid for it was read, and then gets the
     * default.
     */
    <T> T get(String plugin, Setting<T> setting) {
        TomlValue value = values.get(List.of(PLUGINS, plugin, setting.key()));
        return value == null ? setting.fallback() : value.orFallback(setting);
    }

    public boolean isGiven(EngineSetting<?> key) {
        return values.containsKey(key.path());
    }

    /** Returns the booleans, numbers and strings in a plugin's table, by key. */
    Map<String, Object> valuesOf(String plugin) {
        Map<String, Object> found = new TreeMap<>();
        values.forEach((path, value) -> {
            if (path.getFirst().equals(PLUGINS) && path.get(1).equals(plugin)) {
                value.scalar().ifPresent(scalar -> found.put(path.getLast(), scalar));
            }
        });
        return found;
    }

    /** Returns the keys of the actions that the player has rebound. Do not change the map. */
    public Map<String, List<Key>> bindings() {
        return bindings;
    }

    public float deadZone() {
        return deadZone;
    }

    public boolean isEnabled(String plugin) {
        TomlValue value = values.get(List.of(PLUGINS, plugin, ENABLED));
        return value == null || value.flag();
    }

    /** Says whether agents of a lane kind may run. A kind that has no setting of its own always may. */
    public boolean isLaneEnabled(String laneKind) {
        return EngineSetting.LANE_SWITCHES.stream()
                .filter(setting -> setting.table().equals(laneKind))
                .allMatch(this::get);
    }

    /** Returns the digests of the only jars that may be loaded, if there is such a list. */
    public Optional<Set<String>> allowedDigests() {
        return Optional.ofNullable(values.get(ALLOW))
                .map(list -> list.list().stream().map(Configuration::digest).collect(toSet()));
    }

    /** Returns the SHA-256 fingerprints of the certificates whose jars may be loaded, if there is such a list. */
    public Optional<Set<String>> trustedSigners() {
        return Optional.ofNullable(values.get(SIGNERS))
                .map(list ->
                        list.list().stream().map(Configuration::fingerprint).collect(toSet()));
    }

    private static String fingerprint(TomlValue entry) {
        String fingerprint = entry.text().toLowerCase(Locale.ROOT).replaceAll("^\\s*sha256:|[\\s:]", "");
        if (!fingerprint.matches("[0-9a-f]{64}")) {
            throw entry.bad(
                    "must hold SHA-256 fingerprints of certificates, as 'keytool -printcert -jarfile' prints them");
        }
        return fingerprint;
    }

    private static String digest(TomlValue entry) {
        String digest = entry.text().strip().toLowerCase(Locale.ROOT).replaceFirst("^sha256:", "");
        if (!digest.matches("[0-9a-f]{64}")) {
            throw entry.bad("must hold SHA-256 digests of 64 hexadecimal digits, as 'khora check' prints them");
        }
        return digest;
    }

    /**
     * Returns the settings of the DCC. A frame rate from the embedder or the command line wins over the configured one.
     */
    public ControlSettings controlSettings(OptionalDouble fps) {
        return new ControlSettings(
                fps.orElse(get(EngineSetting.FPS)),
                get(EngineSetting.FLOOR),
                bytes(EngineSetting.MEMORY),
                bytes(EngineSetting.VRAM),
                byAgent("mode", AgentModeToml::read),
                byAgent("priority", value -> value.number(0.001, 10_000)));
    }

    private double bytes(EngineSetting<Double> megabytes) {
        return get(megabytes) == 0 ? Double.POSITIVE_INFINITY : get(megabytes) * (1 << 20);
    }

    private <T> Map<String, T> byAgent(String key, Function<TomlValue, T> reading) {
        return values.entrySet().stream()
                .filter(entry -> entry.getKey().getFirst().equals(AGENTS)
                        && entry.getKey().getLast().equals(key))
                .collect(toMap(entry -> entry.getKey().get(1), entry -> reading.apply(entry.getValue())));
    }

    /** Returns a notice for each setting whose value differs from before. */
    List<Notice> changesSince(Configuration before, String cause) {
        return Stream.concat(values.keySet().stream(), before.values.keySet().stream())
                .distinct()
                .filter(path -> !describe(path).equals(before.describe(path)))
                .map(path -> {
                    boolean needsRestart = EngineSetting.ALL.stream()
                            .anyMatch(key -> key.path().equals(path) && !key.live());
                    String reason = cause + (needsRestart ? "; this takes effect at the next start" : "");
                    return Notice.change(
                            Notice.Type.SETTINGS_CHANGED,
                            String.join(".", path),
                            reason,
                            before.describe(path),
                            describe(path),
                            "settings");
                })
                .toList();
    }

    String describe(List<String> path) {
        return values.containsKey(path) ? values.get(path).canonical() : "the default";
    }
}
