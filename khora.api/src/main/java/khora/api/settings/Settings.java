package khora.api.settings;

import java.util.Map;

/** The values of one plugin's settings. They follow edits to the file. Any thread may read them. */
public interface Settings {
    /** Has every setting at its default. */
    Settings DEFAULTS = of(Map.of());

    /** Returns fixed settings with some values by key, for a test. */
    static Settings of(Map<String, ?> values) {
        Map<String, ?> copy = Map.copyOf(values);
        return new Settings() {
            @Override
            public <T> T get(Setting<T> setting) {
                Object value = copy.get(setting.key());
                return value == null
                        ? setting.fallback()
                        : setting.convert(value)
                                .orElseThrow(() -> new IllegalArgumentException(
                                        setting + " must be " + setting.expectation() + ", not " + value + "."));
            }
        };
    }

    /** Returns the value of a setting that the plugin {@linkplain Tunable#settings declares}. */
    <T> T get(Setting<T> setting);
}
