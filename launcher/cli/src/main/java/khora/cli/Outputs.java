package khora.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that a command was asked to write: checked before the work begins, and each tried after it. */
final class Outputs {
    /** Writes one file. */
    @FunctionalInterface
    interface Content {
        void writeTo(Path file) throws IOException;
    }

    private final Map<Path, String> optionsByFile = new HashMap<>();
    private boolean failed;

    static Path requireFolder(String option, Path folder) {
        if (!Files.isDirectory(folder)) {
            throw refusal(option, folder, "is not a folder");
        }
        return folder;
    }

    /** Makes sure of a folder that files can be written in. */
    static void createFolder(String option, Path folder) {
        if (Files.exists(folder)) {
            requireFolder(option, folder);
        } else {
            folder.toFile().mkdirs();
        }
        if (!canCreateIn(folder)) {
            throw refusal(option, folder, "cannot be written in. Name another folder");
        }
    }

    /** Notes a file that is read, so that no output overwrites it. */
    void protect(String option, @Nullable Path file) {
        if (file != null) {
            optionsByFile.put(identity(file), option);
        }
    }

    void check(String option, @Nullable Path file) {
        if (file == null) {
            return;
        }
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw refusal(option, file, "is a folder. Name a file in it");
        }
        if (!Files.isDirectory(folder)) {
            throw refusal(option, file, "cannot be written: there is no folder " + folder + ". Create it first");
        }
        if (Files.exists(file) ? !Files.isWritable(file) : !canCreateIn(folder)) {
            throw refusal(option, file, "cannot be written: there is no permission");
        }
        String other = optionsByFile.put(identity(file), option);
        if (other != null && (Files.isRegularFile(file) || !Files.exists(file))) {
            throw refusal(option, file, "is also the file of " + other + ". Give each its own");
        }
    }

    /** Asks by trying, since permission bits say nothing of read-only mounts or of /proc. */
    private static boolean canCreateIn(Path folder) {
        try {
            Files.delete(Files.createTempFile(folder, ".khora-", ".tmp"));
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    private static Path identity(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException _) {
            return file.toAbsolutePath().normalize();
        }
    }

    private static Failure refusal(String option, Path file, String problem) {
        return new Failure(Failure.BAD_INPUT, option + " " + file + " " + problem + ".");
    }

    /** Writes a file if it was asked for. A failure is told and remembered, and does not keep the others from it. */
    void write(@Nullable Path file, Content content) {
        if (file == null) {
            return;
        }
        try {
            content.writeTo(file);
        } catch (IOException e) {
            failed = true;
            String cause =
                    e instanceof AccessDeniedException ? "there is no permission" : String.valueOf(e.getMessage());
            Main.say(cause.startsWith(file + " ") ? cause : file + " was not written: " + cause, Failure.FAILED);
        }
    }

    boolean anyFailed() {
        return failed;
    }
}
