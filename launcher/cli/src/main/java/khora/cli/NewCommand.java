package khora.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import khora.cli.log.Printable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Starts a project. */
@Command(
        name = "new",
        description = "Write a Maven project with a test. 'mvn package' there leaves one jar in target/.")
final class NewCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "heuristic|agent|advisor|game", description = "What to make.")
    Project.Kind kind = Project.Kind.HEURISTIC;

    @Parameters(index = "1", paramLabel = "DIR", description = "A new or empty folder. The project is named after it.")
    Path folder = Path.of("");

    @Option(names = "--game", paramLabel = "GAME.jar", description = "A game whose exported types the plugin uses.")
    @Nullable
    Path game;

    @Override
    public Integer call() {
        if (game != null && kind == Project.Kind.GAME) {
            throw new Failure(Failure.BAD_INPUT, "--game is for a plugin, and not for another game.");
        }
        try {
            requireEmpty();
            Project project = new Project(kind, folder, game);
            project.write();
            System.out.println("Wrote " + Printable.of(folder.toString()) + ". 'mvn package' there makes target/"
                    + project.name() + ".jar.");
            return 0;
        } catch (IOException e) {
            throw new Failure(Failure.FAILED, folder + " cannot be written: " + e + ".");
        }
    }

    /** A repository that has just been made is as good as empty. */
    private void requireEmpty() throws IOException {
        if (!Files.exists(folder)) {
            return;
        }
        try (Stream<Path> files = Files.list(Outputs.requireFolder("new:", folder))) {
            if (files.anyMatch(file -> !file.endsWith(".git"))) {
                throw new Failure(Failure.BAD_INPUT, folder + " is not empty. Name a new folder.");
            }
        }
    }
}
