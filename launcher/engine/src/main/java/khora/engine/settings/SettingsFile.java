package khora.engine.settings;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import khora.api.settings.Setting;
import khora.api.settings.Settings;
import khora.api.spi.Notice;
import khora.dcc.toml.BadInput;
import khora.dcc.toml.TomlText;
import khora.dcc.toml.Value;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The settings in force. Any thread may read them; one at a time checks and reloads them. */
public final class SettingsFile {
    private static final Logger LOG = LoggerFactory.getLogger(SettingsFile.class);

    private final @Nullable Path file;
    private final List<Value> overrides;
    private volatile Configuration current;
    private Catalogue catalogue = Catalogue.EMPTY;

    /** The file's text as it was last acted on, and as the last look found it. A look that fails gives its message. */
    private Look acted;

    private Look previous;
    private @Nullable String complaint;

    private record Look(String text, @Nullable String problem) {}

    /**
     * Reads the settings.
     *
     * @param assignments each as {@code KEY=VALUE}; they win over the file
     * @throws BadInput if they have a mistake
     */
    public SettingsFile(@Nullable Path file, List<String> assignments) {
        this.file = file;
        overrides = assignments.stream().map(SettingsFile::assignment).toList();
        acted = previous = look();
        current = parse(acted);
    }

    /** A value that is no TOML is taken for text, since a shell takes the quotes off. */
    private static Value assignment(String text) {
        String[] parts = text.split("=", 2);
        if (parts.length < 2 || parts[0].isBlank() || text.lines().count() > 1) {
            throw new BadInput("--set takes KEY=VALUE, such as log.level=debug, and not '" + text + "'.");
        }
        try {
            return TomlText.parse("--set", text);
        } catch (BadInput _) {
            String value = parts[1].strip().replace("\"", "");
            String quoted = value.startsWith("{") || value.startsWith("[")
                    ? value.replaceAll("(?<=[=\\[,])\\s*([^\\s,=\\]}]+)\\s*(?=[,\\]}])", "\"$1\"")
                    : "\"" + parts[1].strip().replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
            return TomlText.parse("--set " + parts[0], parts[0] + "=" + quoted);
        }
    }

    private Look look() {
        try {
            return new Look(file == null || !Files.exists(file) ? "" : TomlText.textOf(file), null);
        } catch (BadInput e) {
            return new Look("", e.getMessage());
        }
    }

    private Configuration parse(Look look) {
        if (look.problem() != null) {
            throw new BadInput(look.problem());
        }
        Stream<Value> fromFile =
                look.text().isEmpty() ? Stream.of() : Stream.of(TomlText.parse(String.valueOf(file), look.text()));
        return new Configuration(Stream.concat(fromFile, overrides.stream()).toList());
    }

    public Configuration current() {
        return current;
    }

    /** Returns a plugin's view, which follows edits. */
    public Settings of(String plugin) {
        return new Settings() {
            @Override
            public <T> T get(Setting<T> setting) {
                return current.get(plugin, setting);
            }
        };
    }

    /** Checks the settings against what has been loaded, at the start, when a mistake can still stop the run. */
    public void require(Catalogue loaded) {
        catalogue = loaded;
        current.check(loaded).forEach(LOG::warn);
    }

    /** Checks the settings again if plugins have come or gone, and tells what no longer suits. */
    public void recheck(Catalogue loaded, Consumer<Notice> notices) {
        if (!loaded.equals(catalogue)) {
            catalogue = loaded;
            try {
                current.check(loaded);
                complaint = null;
            } catch (BadInput e) {
                if (!String.valueOf(e.getMessage()).equals(complaint)) {
                    notices.accept(rejection(e, "It is ignored."));
                }
                complaint = e.getMessage();
            }
        }
    }

    /** Takes in an edit once two looks agree on it, so that a file is not read half written. Returns what changed. */
    public List<Notice> reload(Consumer<Notice> notices) {
        Look look = look();
        boolean edited = look.equals(previous) && !look.equals(acted);
        previous = look;
        if (!edited) {
            return List.of();
        }
        acted = look;
        try {
            Configuration next = parse(look);
            next.check(catalogue).forEach(LOG::warn);
            List<Notice> changes = next.changesSince(current, String.valueOf(file));
            current = next;
            return changes;
        } catch (BadInput e) {
            notices.accept(rejection(e, "The last good settings stay."));
            return List.of();
        }
    }

    private Notice rejection(BadInput mistake, String outcome) {
        return Notice.of(
                "settings.rejected",
                file == null ? "--set" : String.valueOf(file.getFileName()),
                mistake.getMessage() + " " + outcome);
    }
}
