package khora.api.settings;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One key of a plugin's table in {@code khora.toml}, with its default and the values that it takes. The engine checks
 * the file against it, so a plugin never sees a bad value. Immutable.
 *
 * @param <T> the type of the value
 */
public final class Setting<T> {
    private static final Pattern KEY = Pattern.compile("[a-z][a-z0-9_]*");

    private final String key;
    private final T fallback;
    private final String expectation;
    private final Function<Object, Optional<T>> conversion;

    private Setting(String key, T fallback, String expectation, Function<Object, Optional<T>> conversion) {
        if (!KEY.matcher(key).matches()) {
            throw new IllegalArgumentException(
                    "\"" + key + "\" cannot name a setting. Use small letters, digits and underscores.");
        }
        this.key = key;
        this.fallback = fallback;
        this.expectation = expectation;
        this.conversion = conversion;
        if (convert(fallback).isEmpty()) {
            throw new IllegalArgumentException("The default of " + key + " must be " + expectation + ".");
        }
    }

    /** Returns a setting that takes a number in a range. */
    public static Setting<Double> number(String key, double fallback, double least, double most) {
        return new Setting<>(
                key,
                fallback,
                "a number from " + plain(least) + " to " + plain(most),
                value -> value instanceof Number number && number.doubleValue() >= least && number.doubleValue() <= most
                        ? Optional.of(number.doubleValue())
                        : Optional.empty());
    }

    /** Returns a setting that takes a whole number in a range. */
    public static Setting<Integer> whole(String key, int fallback, int least, int most) {
        Setting<Double> number = number(key, fallback, least, most);
        return new Setting<>(
                key,
                fallback,
                "a whole number from " + least + " to " + most,
                value -> number.convert(value)
                        .filter(exact -> exact == Math.rint(exact))
                        .map(Double::intValue));
    }

    /** Returns a setting that takes true or false. */
    public static Setting<Boolean> flag(String key, boolean fallback) {
        return new Setting<>(
                key,
                fallback,
                "true or false",
                value -> value instanceof Boolean flag ? Optional.of(flag) : Optional.empty());
    }

    /** Returns a setting that takes any text. */
    public static Setting<String> text(String key, String fallback) {
        return new Setting<>(
                key,
                fallback,
                "text in quotes",
                value -> value instanceof String text ? Optional.of(text) : Optional.empty());
    }

    /** Returns a setting that takes one of some words, in any letter case. The first is the default. */
    public static Setting<String> choice(String key, String fallback, String... others) {
        List<String> words =
                Stream.concat(Stream.of(fallback), Stream.of(others)).toList();
        return new Setting<>(
                key,
                fallback,
                "one of \"" + String.join("\", \"", words) + "\"",
                value -> words.stream()
                        .filter(word -> value instanceof String text && word.equalsIgnoreCase(text))
                        .findFirst());
    }

    private static String plain(double value) {
        // Loading BigDecimal takes a noticeable part of a start, so it is kept for the numbers that need it.
        return value == (long) value
                ? Long.toString((long) value)
                : String.valueOf(value).contains("E")
                        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                        : String.valueOf(value);
    }

    /** Returns the key. */
    public String key() {
        return key;
    }

    /** Returns the default. */
    public T fallback() {
        return fallback;
    }

    /** Says which values the setting takes, in words that follow "must be". */
    public String expectation() {
        return expectation;
    }

    /** Returns a number, boolean or string as this setting's value, or nothing if it does not take it. */
    public Optional<T> convert(Object value) {
        return conversion.apply(value);
    }

    @Override
    public String toString() {
        return key;
    }
}
