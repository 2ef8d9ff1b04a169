package khora.cli;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a game keeps what belongs to its user, since the game's own folder may be read-only or shared.
 */
final class UserData {
    private UserData() {}

    /**
     * Returns a game's folder, which need not exist. There is none if the user has no home, or the jar cannot be read.
     */
    static Optional<Path> folderOf(Path game) {
        try {
            String name = BundleJar.read(game).name();
            return base(System.getProperty("os.name"), System.getenv(), System.getProperty("user.home"))
                    .map(base -> base.resolve("khora").resolve(name.replaceAll("^\\.|[^\\w.-]", "_")));
        } catch (IOException _) {
            // Starting the game says what is wrong with its jar.
            return Optional.empty();
        }
    }

    /** Returns the operating system's folder for the data of all applications. */
    static Optional<Path> base(String system, Map<String, String> environment, String accountHome) {
        Optional<Path> home = absolute(environment.get("HOME")).or(() -> absolute(accountHome));
        if (system.startsWith("Windows")) {
            return absolute(environment.get("LOCALAPPDATA"))
                    .or(() -> home.map(folder -> folder.resolve("AppData", "Local")));
        }
        if (system.startsWith("Mac")) {
            return home.map(folder -> folder.resolve("Library", "Application Support"));
        }
        return absolute(environment.get("XDG_DATA_HOME"))
                .or(() -> home.map(folder -> folder.resolve(".local", "share")));
    }

    /** An empty or a relative value counts as none, or the files would land wherever the game is started. */
    private static Optional<Path> absolute(@Nullable String value) {
        try {
            return Optional.ofNullable(value).map(Path::of).filter(Path::isAbsolute);
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }
}
