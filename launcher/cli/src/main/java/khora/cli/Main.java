package khora.cli;

import java.time.Duration;
import java.util.List;
import khora.cli.log.ControlCharacters;
import khora.cli.log.LogProvider;
import khora.engine.EngineException;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. */
@Command(
        name = "khora",
        description = "A game engine core that holds its frame rate on any machine.",
        footer = {"", "In a checkout there are also 'test', 'bench', 'stress', 'soak' and 'fuzz'."},
        versionProvider = Installation.class,
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT)
public final class Main {
    static final Duration LOG_FLUSH_TIMEOUT = Duration.ofSeconds(1);

    private Main() {}

    /** Runs a command and exits with its status. */
    public static void main(String[] arguments) {
        OutOfMemoryHandler.install();
        Shutdown.ownProcess();
        Shutdown.exit(execute(arguments));
    }

    /** Runs a command and returns its status. It leaves the JVM running, so tests can call it. */
    static int execute(String... arguments) {
        int status = CommandFailure.FAILED;
        try {
            status = commandsFor(arguments)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExpandAtFiles(false)
                    .setOverwrittenOptionsAllowed(true)
                    .setParameterExceptionHandler((e, _) -> printMessage(explain(e), CommandFailure.BAD_INPUT))
                    .setExecutionExceptionHandler((e, _, _) -> report(e))
                    .execute(arguments);
        } catch (Throwable e) {
            report(e);
        }
        LogProvider.STANDARD_ERROR.flush(LOG_FLUSH_TIMEOUT);
        return status;
    }

    /** Reading a command's annotations takes time, so a run is spared those of the others. */
    private static CommandLine commandsFor(String[] arguments) {
        CommandLine commands = new CommandLine(new Main()).addSubcommand(RunCommand.class);
        if (arguments.length == 0 || !arguments[0].equals("run")) {
            List.of(
                            SimulateCommand.class,
                            CompareCommand.class,
                            DiffCommand.class,
                            NewCommand.class,
                            CheckCommand.class,
                            PluginCommand.class,
                            DoctorCommand.class,
                            PackageCommand.class)
                    .forEach(commands::addSubcommand);
        }
        return commands;
    }

    private static String explain(ParameterException e) {
        String message = String.valueOf(e.getMessage());
        List<String> suggestions = e instanceof UnmatchedArgumentException u ? u.getSuggestions() : List.of();
        String command = e.getCommandLine().getCommandSpec().qualifiedName();
        return message
                + (message.endsWith(".") ? "" : ".")
                + (suggestions.isEmpty() ? "" : " Did you mean " + String.join(" or ", suggestions) + "?")
                + " See '" + command + " --help'.";
    }

    /** Tells the user of a failure, and returns the status that goes with it. */
    static int report(Throwable e) {
        OutOfMemoryHandler.haltIfOutOfMemory(e);
        String message = String.valueOf(e.getMessage());
        return switch (e) {
            case CommandFailure failure -> printMessage(message, failure.status);
            case EngineException engine
            when engine.kind() == EngineException.Kind.BAD_INPUT -> printMessage(message, CommandFailure.BAD_INPUT);
            case EngineException engine
            when engine.kind() == EngineException.Kind.FAILED_OUTPUT -> printMessage(message, CommandFailure.FAILED);
            default -> {
                LoggerFactory.getLogger(Main.class).error(message, e instanceof EngineException ? e.getCause() : e);
                yield CommandFailure.FAILED;
            }
        };
    }

    /** Prints one line for the user on standard error, and returns the given status for the caller's convenience. */
    static int printMessage(String line, int status) {
        LogProvider.STANDARD_ERROR.add("khora: " + ControlCharacters.escape(line));
        return status;
    }
}
