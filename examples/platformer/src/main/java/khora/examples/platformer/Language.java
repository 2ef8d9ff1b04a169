package khora.examples.platformer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** The languages, each with its texts in a file of its name. */
enum Language {
    ENGLISH,
    RUSSIAN;

    private static final Map<Language, Properties> TEXTS =
            Stream.of(values()).collect(toMap(language -> language, Language::read));

    String text(String key) {
        return requireNonNull(TEXTS.get(this)).getProperty(key, key);
    }

    Language next() {
        return this == ENGLISH ? RUSSIAN : ENGLISH;
    }

    private Properties read() {
        String file = "text/" + name().toLowerCase(Locale.ROOT) + ".properties";
        try (Reader in = new InputStreamReader(
                requireNonNull(Language.class.getResourceAsStream(file), file), StandardCharsets.UTF_8)) {
            Properties texts = new Properties();
            texts.load(in);
            return texts;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
