package khora.engine.settings;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import khora.api.control.AgentMode;
import khora.api.settings.Setting;
import khora.api.settings.Settings;
import khora.api.spi.Notice;
import khora.dcc.link.AgentModeToml;
import khora.dcc.link.AgentModes;
import khora.formats.BadInputException;
import khora.formats.toml.TomlText;
import khora.formats.toml.TomlValue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The settings in force. They come from the settings file, from the command line's assignments and from monitors, each
 * of which wins over the one before. An edit with a mistake is rejected, and the last good settings stay.
 *
 * <p>Any thread may read and override settings. Only one thread at a time may validate and reload them.
 */
public final class SettingsStore {
    private static final Logger LOG = LoggerFactory.getLogger(SettingsStore.class);

    /** A value without quotes inside an inline table or an array. */
    private static final Pattern BARE_WORD = Pattern.compile("(?<=[=\\[,])\\s*([^\\s,=\\]}]+)\\s*(?=[,\\]}])");

    private final @Nullable Path file;
    private final List<TomlValue> assignments;
    private volatile Configuration current;
    private volatile SettingsSchema schema = SettingsSchema.EMPTY;

    /** The settings from the file and the assignments, without what monitors have set. */
    private Configuration fromFile;

    /** What monitors have set, by the setting's path. An override lasts until the file changes that setting. */
    private final Map<List<String>, TomlValue> monitorOverrides = new ConcurrentHashMap<>();

    private final AtomicBoolean hasNewOverride = new AtomicBoolean();

    /** The content that was last applied or rejected. */
    private FileContent lastApplied;

    /** The content that the last poll read. */
    private FileContent lastRead;

    /** The last mistake that {@link #revalidate} reported, so that it is not reported again. */
    private @Nullable String lastError;

    /** The file's text, or the reason why it could not be read. */
    private record FileContent(String text, @Nullable String problem) {}

    /**
     * Reads the settings.
     *
     * @param assignments each as {@code KEY=VALUE}; they win over the file
     * @throws BadInputException if they have a mistake
     */
    public SettingsStore(@Nullable Path file, List<String> assignments) {
        this.file = file;
        this.assignments =
                assignments.stream().map(SettingsStore::parseAssignment).toList();
        lastApplied = lastRead = readFile();
        current = fromFile = parse(lastApplied);
    }

    /** Parses {@code KEY=VALUE}. A shell strips quotes, so a value that is not valid TOML is read as text. */
    private static TomlValue parseAssignment(String text) {
        String[] parts = text.split("=", 2);
        if (parts.length < 2 || parts[0].isBlank() || text.lines().count() > 1) {
            throw new BadInputException("--set takes KEY=VALUE, such as log.level=debug, and not '" + text + "'.");
        }
        try {
            return TomlText.parse("--set", text);
        } catch (BadInputException _) {
            String value = parts[1].strip().replace("\"", "");
            String quoted = value.startsWith("{") || value.startsWith("[")
                    ? BARE_WORD
                            .matcher(value)
                            .replaceAll(word -> Matcher.quoteReplacement(TomlText.quoted(word.group(1))))
                    : TomlText.quoted(parts[1].strip());
            return TomlText.parse("--set " + parts[0], parts[0] + "=" + quoted);
        }
    }

    private FileContent readFile() {
        try {
            return new FileContent(file == null || !Files.exists(file) ? "" : TomlText.textOf(file), null);
        } catch (BadInputException e) {
            return new FileContent("", e.getMessage());
        }
    }

    private Configuration parse(FileContent content) {
        if (content.problem() != null) {
            throw new BadInputException(content.problem());
        }
        Stream<TomlValue> documents = content.text().isEmpty()
                ? Stream.of()
                : Stream.of(TomlText.parse(String.valueOf(file), content.text()));
        return new Configuration(Stream.concat(documents, assignments.stream()).toList());
    }

    public Configuration current() {
        return current;
    }

    /** Returns a view of a plugin's settings that always gives the current values. */
    public Settings of(String plugin) {
        return new Settings() {
            @Override
            public <T> T get(Setting<T> setting) {
                return current.get(plugin, setting);
            }
        };
    }

    /** Validates the settings against the loaded plugins at the start, when a mistake still stops the run. */
    public void validate(SettingsSchema loaded) {
        schema = loaded;
        fromFile.check(loaded).forEach(LOG::warn);
    }

    /** Throws a {@link BadInputException} if an assignment has a mistake, or names a bundle or an agent that is absent. */
    public static void requireEffect(List<String> assignments, SettingsSchema loaded) {
        List<String> warnings = new SettingsStore(null, assignments).fromFile.check(loaded);
        if (!warnings.isEmpty()) {
            throw new BadInputException(warnings.getFirst());
        }
    }

    /** Validates the settings again if plugins have come or gone, and reports a value that has become invalid. */
    public void revalidate(SettingsSchema loaded, Consumer<Notice> notices) {
        if (!loaded.equals(schema)) {
            schema = loaded;
            try {
                fromFile.check(loaded);
                lastError = null;
            } catch (BadInputException e) {
                if (!String.valueOf(e.getMessage()).equals(lastError)) {
                    notices.accept(rejection(e, "It is ignored."));
                }
                lastError = e.getMessage();
            }
        }
    }

    /** Has the next {@link #reload} set an agent's mode, or throws a {@link BadInputException}. */
    public void overrideMode(String agent, AgentMode mode) {
        List<String> strategies = schema.strategies().get(agent);
        if (strategies == null) {
            throw new BadInputException("There is no agent " + agent + ".");
        }
        AgentModes.problem(mode, strategies).ifPresent(problem -> {
            throw new BadInputException("The mode for " + agent + " " + problem + ".");
        });
        override(List.of("agents", agent, "mode"), AgentModeToml.write(mode));
    }

    /** Has the next {@link #reload} turn a bundle on or off, or throws a {@link BadInputException}. */
    public void overrideEnabled(String bundle, boolean enabled) {
        if (!schema.bundles().contains(bundle)) {
            throw new BadInputException("There is no bundle " + bundle + ".");
        }
        override(List.of("plugins", bundle, "enabled"), String.valueOf(enabled));
    }

    private void override(List<String> path, String value) {
        monitorOverrides.put(
                path,
                TomlText.parse("a monitor", path.stream().map(TomlText::quoted).collect(joining(".")) + " = " + value));
        hasNewOverride.set(true);
    }

    /** Applies edits of the file and new overrides, and returns a notice for each setting that changed. */
    public List<Notice> reload(Consumer<Notice> notices) {
        boolean edited = applyEdit(notices);
        if (!hasNewOverride.getAndSet(false) && !edited) {
            return List.of();
        }
        Configuration before = current;
        current = fromFile.with(monitorOverrides.values());
        return current.changesSince(
                before, edited ? file + " was edited" : "it was set from a monitor, such as the inspector");
    }

    /** An edit is applied once two polls have read the same content, so that a half-written file is not used. */
    private boolean applyEdit(Consumer<Notice> notices) {
        FileContent content = readFile();
        boolean edited = content.equals(lastRead) && !content.equals(lastApplied);
        lastRead = content;
        if (!edited) {
            return false;
        }
        lastApplied = content;
        try {
            Configuration next = parse(content);
            next.check(schema).forEach(LOG::warn);
            monitorOverrides.keySet().removeIf(path -> !next.describe(path).equals(fromFile.describe(path)));
            fromFile = next;
            return true;
        } catch (BadInputException e) {
            notices.accept(rejection(e, "The last good settings stay."));
            return false;
        }
    }

    private Notice rejection(BadInputException mistake, String outcome) {
        return Notice.of(
                Notice.Type.SETTINGS_REJECTED,
                file == null ? "--set" : String.valueOf(file.getFileName()),
                mistake.getMessage() + " " + outcome);
    }
}
