package khora.engine.settings;

import static java.util.Map.entry;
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

    /** What is printed on keys, for those whose constant has another name. */
    private static final Map<String, Key> ALIASES = Map.ofEntries(
            entry("ESC", Key.ESCAPE),
            entry("RETURN", Key.ENTER),
            entry("DEL", Key.DELETE),
            entry("SHIFT", Key.LEFT_SHIFT),
            entry("CTRL", Key.LEFT_CONTROL),
            entry("CONTROL", Key.LEFT_CONTROL),
            entry("ALT", Key.LEFT_ALT),
            entry(",", Key.COMMA),
            entry(".", Key.PERIOD),
            entry("-", Key.MINUS),
            entry("/", Key.SLASH),
            entry(";", Key.SEMICOLON),
            entry("=", Key.EQUAL),
            entry("'", Key.APOSTROPHE),
            entry("[", Key.LEFT_BRACKET),
            entry("]", Key.RIGHT_BRACKET),
            entry("\\", Key.BACKSLASH),
            entry("`", Key.GRAVE_ACCENT));

    /** A guess at a shorter name would be any letter. */
    private static final int SHORTEST_TO_GUESS = 4;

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
                .replaceAll("(?<=\\w)[ -]", "_")
                .replaceFirst("^(?=\\d$)", "DIGIT_");
        Key key = BY_NAME.getOrDefault(name, ALIASES.get(name));
        if (key == null) {
            throw value.bad(
                    "has no key \"" + value.text() + "\""
                            + SpellingSuggester.nearest(name, BY_NAME.keySet())
                                    .filter(_ -> name.length() >= SHORTEST_TO_GUESS)
                                    .map(near -> ". Did you mean " + near + "?")
                                    .orElse(
                                            ". Keys go by their places on a US keyboard, such as A, 1, F1, SPACE, LEFT_SHIFT, MOUSE_LEFT and PAD_A"));
        }
        return key;
    }
}
