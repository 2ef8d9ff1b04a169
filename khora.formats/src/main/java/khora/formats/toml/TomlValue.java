package khora.formats.toml;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import khora.api.settings.Setting;
import khora.formats.BadInputException;
import khora.formats.SpellingSuggester;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/**
 * One value of a TOML document, with its key and its line. An accessor throws a {@link BadInputException} that names
 * both if the value has the wrong type or range.
 */
public final class TomlValue {
    private static final int LONGEST_SHOWN = 60;

    private final String origin;
    private final int line;
    private final List<String> path;
    private final Object content;

    TomlValue(String origin, int line, List<String> path, Object content) {
        this.origin = origin;
        this.line = line;
        this.path = path;
        this.content = content;
    }

    /** Describes where a value stands. A command-line option gets no line number. */
    static String place(String origin, int line) {
        return line == 0 || origin.startsWith("--") ? origin : origin + ", line " + line;
    }

    public String key() {
        return path.isEmpty() ? "" : path.getLast();
    }

    /** Returns an exception whose message is this value's place and key, followed by a problem. */
    public BadInputException bad(String problem) {
        String key = path.isEmpty() ? "the file" : Toml.joinKeyPath(path);
        return new BadInputException(
                place(origin, line) + ": " + key + " " + problem + (problem.endsWith("?") ? "" : "."));
    }

    /** Returns an exception that says that this key is unknown, and suggests one of the known keys. */
    public BadInputException unknown(Collection<String> known) {
        return bad("is not known. "
                + SpellingSuggester.nearest(key(), known)
                        .map(near -> "Did you mean " + near + "?")
                        .orElse("The keys here are " + String.join(", ", known)));
    }

    /** Returns an exception that says what this value should have been, and what it is. */
    public BadInputException mustBe(String expectation) {
        String shown = switch (content) {
            case TomlTable _ -> "a table";
            case TomlArray _ -> "a list";
            case String text ->
                "\"" + (text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text) + "\"";
            default -> content.toString();
        };
        return bad("must be " + expectation + ", not " + shown);
    }

    public <T> T as(Setting<T> setting) {
        return setting.convert(content).orElseThrow(() -> mustBe(setting.expectation()));
    }

    public <T> T orFallback(Setting<T> setting) {
        return setting.convert(content).orElse(setting.fallback());
    }

    /** Returns it if it is a boolean, a finite number or a string. */
    public Optional<Object> scalar() {
        return Optional.of(content)
                .filter(value -> value instanceof Boolean
                        || value instanceof String
                        || (value instanceof Number number && Double.isFinite(number.doubleValue())));
    }

    public double number(double least, double most) {
        return as(Setting.number("value", least, least, most));
    }

    public long whole() {
        if (content instanceof Long || (content instanceof Double number && number == Math.rint(number))) {
            return ((Number) content).longValue();
        }
        throw mustBe("a whole number");
    }

    public boolean flag() {
        return as(Setting.flag("value", false));
    }

    public String text() {
        return as(Setting.text("value", ""));
    }

    public String choice(String first, String... others) {
        return as(Setting.choice("value", first, others));
    }

    public boolean isText() {
        return content instanceof String;
    }

    public boolean isTable() {
        return content instanceof TomlTable;
    }

    public boolean isList() {
        return content instanceof TomlArray;
    }

    public List<TomlValue> list() {
        if (!(content instanceof TomlArray array)) {
            throw mustBe("a list");
        }
        return IntStream.range(0, array.size())
                .mapToObj(i -> new TomlValue(origin, lineOf(array.inputPositionOf(i)), path, array.get(i)))
                .toList();
    }

    /** Returns a table's values, in the order of the file. */
    public List<TomlValue> entries() {
        if (!(content instanceof TomlTable table)) {
            throw mustBe("a table");
        }
        return table.entrySet().stream()
                .map(entry -> new TomlValue(
                        origin,
                        lineOf(table.inputPositionOf(List.of(entry.getKey()))),
                        Stream.concat(path.stream(), Stream.of(entry.getKey())).toList(),
                        entry.getValue()))
                .sorted(Comparator.comparingInt(value -> value.line))
                .toList();
    }

    private int lineOf(@Nullable TomlPosition position) {
        return position == null ? line : position.line();
    }

    /** Returns this table, having checked that it has no other keys. */
    public TomlValue withKeys(String... keys) {
        for (TomlValue entry : entries()) {
            if (!List.of(keys).contains(entry.key())) {
                throw entry.unknown(List.of(keys));
            }
        }
        return this;
    }

    public Optional<TomlValue> find(String key) {
        return entries().stream().filter(entry -> entry.key().equals(key)).findFirst();
    }

    public TomlValue require(String key) {
        return find(key).orElseThrow(() -> bad("lacks the key " + key));
    }

    /**
     * Returns the content as text, without its position, so that values from two versions of a file can be compared.
     */
    public String canonical() {
        return switch (content) {
            case TomlTable table ->
                table.toJson().replaceAll("\\s*\\R\\s*", " ").strip();
            case TomlArray array ->
                array.toJson().replaceAll("\\s*\\R\\s*", " ").strip();
            default -> content.toString();
        };
    }
}
