package khora.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import khora.api.spi.AtomicFile;
import org.jspecify.annotations.Nullable;

/**
 * The files that a command was asked to write. They are checked before the work starts, so that a bad path does not
 * waste a run. Afterwards each is written even if another one fails.
 */
final class OutputFiles {
    /** Writes one file. */
    @FunctionalInterface
    interface Content {
        void writeTo(Path file) throws IOException;
    }

    private final Map<Path, String> optionsByFile = new HashMap<>();
    private boolean failed;

    static Path requireFolder(String option, Path folder) {
        if (!Files.isDirectory(folder)) {
            throw badInput(option, folder, "is not a folder");
        }
        return folder;
    }

    /** Creates a folder if it is missing, and checks that files can be written in it. */
    static void createFolder(String option, Path folder) {
        if (Files.exists(folder)) {
            requireFolder(option, folder);
        } else {
            folder.toFile().mkdirs();
        }
        if (!canCreateIn(folder)) {
            throw badInput(option, folder, "cannot be written in. Name another folder");
        }
    }

    /** Registers an input file, so that a later {@link #check} refuses an output that would overwrite it. */
    void protect(String option, @Nullable Path file) {
        if (file != null) {
            optionsByFile.put(canonical(file), option);
        }
    }

    /** Refuses an output file that cannot be written, or that another option already uses. */
    void check(String option, @Nullable Path file) {
        if (file == null) {
            return;
        }
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw badInput(option, file, "is a folder. Name a file in it");
        }
        if (!Files.isDirectory(folder)) {
            throw badInput(option, file, "cannot be written: there is no folder " + folder + ". Create it first");
        }
        if (Files.exists(file) ? !Files.isWritable(file) : !canCreateIn(folder)) {
            throw badInput(option, file, "cannot be written: there is no permission");
        }
        claim(option, file);
    }

    /** Refuses a file that another option already uses. Whether it can be written is not checked. */
    void claim(String option, @Nullable Path file) {
        String other = file == null ? null : optionsByFile.put(canonical(file), option);
        if (file != null && other != null && (Files.isRegularFile(file) || !Files.exists(file))) {
            throw badInput(option, file, "is also the file of " + other + ". Give each its own");
        }
    }

    /** Creates a file to find out, because permission bits do not reveal a read-only mount or {@code /proc}. */
    private static boolean canCreateIn(Path folder) {
        try {
            Files.delete(Files.createTempFile(folder, ".khora-", ".tmp"));
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    static boolean isSame(Path one, Path other) {
        return canonical(one).equals(canonical(other));
    }

    private static Path canonical(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException _) {
            return file.toAbsolutePath().normalize();
        }
    }

    private static CommandFailure badInput(String option, Path file, String problem) {
        return new CommandFailure(CommandFailure.BAD_INPUT, option + " " + file + " " + problem + ".");
    }

    /** Writes a file, unless it is null. A failure is printed and recorded for {@link #anyFailed}, not thrown. */
    void write(@Nullable Path file, Content content) {
        if (file == null) {
            return;
        }
        try {
            content.writeTo(file);
        } catch (IOException e) {
            failed = true;
            String cause = e instanceof AccessDeniedException ? "there is no permission" : AtomicFile.describe(e);
            Main.printMessage(
                    cause.startsWith(file + " ") ? cause : file + " was not written: " + cause, CommandFailure.FAILED);
        }
    }

    boolean anyFailed() {
        return failed;
    }
}
