package khora.engine.extension;

import java.util.List;
import java.util.function.Consumer;
import khora.api.spi.Notice;
import khora.engine.control.ControlThreads;
import khora.engine.plugin.PluginHost;
import khora.engine.settings.Configuration;
import khora.engine.settings.EngineSetting;
import khora.engine.settings.SettingsSchema;
import khora.engine.settings.SettingsStore;
import org.jspecify.annotations.Nullable;

/**
 * Polls the settings file and the plugin folder, and applies their changes. It runs on the thread {@code
 * khora-plugins}, so that reading files and starting bundles never holds up a frame.
 */
public final class ReloadPoller {
    private final SettingsStore settings;
    private final @Nullable PluginHost plugins;
    private final ExtensionRegistry extensions;
    private final ControlThreads control;
    private final Consumer<String> logLevelListener;
    private final Consumer<Notice> notices;

    /** How many agents the game had at the last poll. One that it adds later brings settings of its own. */
    private int gameAgents;

    public ReloadPoller(
            SettingsStore settings,
            @Nullable PluginHost plugins,
            ExtensionRegistry extensions,
            ControlThreads control,
            Consumer<String> logLevelListener,
            Consumer<Notice> notices) {
        this.settings = settings;
        this.plugins = plugins;
        this.extensions = extensions;
        this.control = control;
        this.logLevelListener = logLevelListener;
        this.notices = notices;
    }

    /** Returns what the settings may name, given the bundles and agents that are present. */
    public SettingsSchema schema() {
        return extensions.schema(plugins == null ? List.of() : plugins.bundles());
    }

    public void poll() {
        if (gameAgents != extensions.gameAgents().size()) {
            gameAgents = extensions.gameAgents().size();
            settings.revalidate(schema(), notices);
        }
        try {
            pollSettings();
            pollPlugins();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void pollSettings() throws InterruptedException {
        Configuration before = settings.current();
        List<Notice> changes = settings.reload(notices);
        if (!changes.isEmpty()) {
            logLevelListener.accept(settings.current().get(EngineSetting.LOG_LEVEL));
            control.configure(settings.current());
            extensions.settingsChanged(before, changes);
        }
    }

    private void pollPlugins() throws InterruptedException {
        if (plugins != null) {
            plugins.scan();
            if (plugins.update()) {
                settings.revalidate(schema(), notices);
            }
        }
    }
}
