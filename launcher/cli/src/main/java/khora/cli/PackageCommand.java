package khora.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import khora.api.game.Game;
import khora.cli.log.ControlCharacters;
import khora.cli.log.LogProvider;
import khora.cli.ship.Archive;
import khora.cli.ship.Glibc;
import khora.cli.ship.TempFolder;
import khora.engine.Engine;
import khora.engine.EngineBuilder;
import khora.engine.EngineException;
import khora.install.PluginCopies;
import khora.install.source.InstallException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** {@code khora package}: writes an archive of Khora or of a game, with its own Java runtime. */
@Command(
        name = "package",
        sortOptions = false,
        description = "Write an archive with its own Java runtime, for this operating system: of Khora, or of a game.")
final class PackageCommand implements Callable<Integer> {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

    @Parameters(arity = "0..1", paramLabel = "GAME.jar", description = "The game. It is set up once, to check it.")
    @Nullable
    Path game;

    @Option(names = "--out", paramLabel = "DIR", description = "Where to write. Default: the current folder.")
    Path out = Path.of("");

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The game starts with bin/NAME. Default: the jar's name.")
    @Nullable
    String name;

    @Option(
            names = "--plugins",
            paramLabel = "DIR",
            description = "Bundles to ship with the game. Default: those that it requires.")
    @Nullable
    Path plugins;

    @Option(names = "--config", paramLabel = "FILE", description = "Settings to ship with the game.")
    @Nullable
    Path config;

    @Option(
            names = "--java-option",
            paramLabel = "OPTION",
            description = "An option for the game's JVM, as in --java-option=-Xmx2g.")
    List<String> javaOptions = new ArrayList<>();

    @Override
    public Integer call() throws InterruptedException {
        if (game == null && (name != null || plugins != null || config != null || !javaOptions.isEmpty())) {
            throw new CommandFailure(
                    CommandFailure.BAD_INPUT,
                    "--name, --plugins, --config and --java-option are for a game. Name its jar.");
        }
        Path home = Installation.home();
        try (TempFolder required = new TempFolder()) {
            Archive.Game packed = game == null ? null : describe(game, required.folder);
            OutputFiles.createFolder("--out", out);
            Glibc.warning(Path.of(System.getProperty("java.home"))).ifPresent(line -> Main.printMessage(line, 0));
            if (Archive.needsLinking(home)) {
                Main.printMessage("linking a runtime, which takes a while", 0);
            }
            Path archive = packed == null
                    ? Archive.ofKhora(home, Installation.version(), out)
                    : Archive.ofGame(home, packed, out);
            System.out.println(ControlCharacters.escape(archive.toString()));
            return 0;
        } catch (InstallException e) {
            throw new CommandFailure(CommandFailure.BAD_INPUT, e.getMessage() + ".");
        } catch (IOException e) {
            throw new CommandFailure(
                    CommandFailure.FAILED,
                    "no archive was written: " + (e.getClass() == IOException.class ? e.getMessage() : e) + ".");
        }
    }

    /** Without {@code --plugins}, the files to ship are gathered in the empty folder {@code required}. */
    private Archive.Game describe(Path jar, Path required) throws IOException {
        String script = name != null
                ? name
                : String.valueOf(jar.getFileName())
                        .replaceFirst("(?i)(-\\d+\\.[\\w.-]*)?\\.jar$", "")
                        .replace(' ', '-');
        if (!NAME.matcher(script).matches()) {
            throw new CommandFailure(
                    CommandFailure.BAD_INPUT,
                    "'" + script
                            + "' cannot name a script. Give --name up to 64 ASCII letters, digits, dots, dashes and underscores.");
        }
        for (String option : javaOptions) {
            if (!option.startsWith("-")) {
                throw new CommandFailure(
                        CommandFailure.BAD_INPUT,
                        "--java-option " + option + " does not start with a dash. Give it as in --java-option=-Xmx2g.");
            }
        }
        List<Path> bundles = plugins == null ? PluginCopies.copy(RequiredJars.of(jar), required) : pluginJars();
        trialStart(jar, requireNonNullElse(plugins, required));
        try (JarFile file = new JarFile(jar.toFile())) {
            String version = file.getManifest().getMainAttributes().getValue("Bundle-Version");
            return new Archive.Game(
                    script, requireNonNullElse(version, "0.0.0").strip(), jar, bundles, config, javaOptions);
        }
    }

    /** The folder's lock file goes along, so that a player can update what was installed from a repository. */
    private List<Path> pluginJars() throws IOException {
        if (plugins == null) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(OutputFiles.requireFolder("--plugins", plugins))) {
            return files.filter(
                            file -> String.valueOf(file.getFileName()).matches("(?i)[^.].*\\.jar|khora-plugins\\.lock"))
                    .filter(Files::isRegularFile)
                    .sorted()
                    .toList();
        }
    }

    /**
     * Starts the game without running a frame, so that a start-up failure shows here instead of on a player's machine.
     */
    private void trialStart(Path jar, Path folder) {
        SettingsOptions settings = new SettingsOptions();
        settings.config = config;
        EngineBuilder builder =
                settings.engine().game(jar).simd(false).onLogLevel(_ -> LogProvider.setThreshold("warn"));
        UserData.folderOf(jar).ifPresent(builder::dataFolder);
        try (Engine engine = builder.plugins(folder).start()) {
            if (plugins != null && hasRejectedPlugin(engine.report())) {
                throw new CommandFailure(
                        CommandFailure.BAD_INPUT,
                        "--plugins " + plugins + " holds a jar that the game rejects. Mend it or take it out.");
            }
        } catch (EngineException e) {
            if (!(e.getCause() instanceof Game.BadArgument)) {
                throw e;
            }
            Main.printMessage(
                    "the game does not start without arguments, so its plugins and settings go unchecked: "
                            + e.getMessage(),
                    0);
        }
    }

    private static boolean hasRejectedPlugin(String report) {
        try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), report)) {
            for (JsonToken token; (token = json.nextToken()) != null; ) {
                if (token == JsonToken.VALUE_STRING
                        && "state".equals(json.currentName())
                        && json.getString().equals("rejected")) {
                    return true;
                }
            }
            return false;
        }
    }
}
