package khora.dcc.analysis;

import khora.api.settings.Setting;
import khora.api.settings.Settings;
import khora.api.spi.Extension;

/**
 * The setting that puts a bundle in shadow, where its heuristics and layout advisors are asked and not obeyed. It is
 * read from the bundle's own settings at each round, so it follows edits of the settings file.
 */
public final class Shadow {
    public static final Setting<Boolean> SETTING = Setting.flag("shadow", false);

    private Shadow() {}

    static boolean covers(Extension<?> extension) {
        return extension.settings().get(SETTING);
    }

    /**
     * Returns an extension that is never in shadow. It is for a bundle that declares a setting named {@code shadow}
     * itself, to which the key then belongs.
     */
    public static <T> Extension<T> exempt(Extension<T> extension) {
        return new Extension<>(extension.source(), extension.ranking(), extension.service(), new Settings() {
            @Override
            public <V> V get(Setting<V> setting) {
                return setting.equals(SETTING)
                        ? setting.fallback()
                        : extension.settings().get(setting);
            }
        });
    }
}
