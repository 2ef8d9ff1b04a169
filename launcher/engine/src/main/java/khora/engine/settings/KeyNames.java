package khora.engine.settings;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import khora.api.game.Key;
import khora.formats.SpellingSuggester;
import khora.formats.toml.TomlValue;

/** Reads the keys that the settings bind to an action. */
final class KeyNames {
    private static final Map<String, Key> BY_NAME = Stream.of(Key.values()).collect(toMap(Key::name, key -> key));

    private KeyNames() {}

    /** Reads one name or a list of them. Letter case does not matter, and a space or a dash may stand for an underscore. */
    static List<Key> read(TomlValue value) {
        return (value.isList() ? value.list() : List.of(value))
                .stream().map(KeyNames::key).distinct().toList();
    }

    private static Key key(TomlValue value) {
        String name = value.text()
                .strip()
                .toUpperCase(Locale.ROOT)
                .replaceAll("[ -]", "_")
                .replaceFirst("^(?=\\d$)", "DIGIT_");
        Key key = BY_NAME.get(name);
        if (key == null) {
            throw value.bad("has no key \"" + value.text() + "\""
                    + SpellingSuggester.nearest(name, BY_NAME.keySet())
                            .map(near -> ". Did you mean " + near + "?")
                            .orElse(""));
        }
        return key;
    }
}
