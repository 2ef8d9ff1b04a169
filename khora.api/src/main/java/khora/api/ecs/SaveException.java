package khora.api.ecs;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A save that could not be written or read. The message names the file and the cause. */
public final class SaveException extends IOException {
    private static final long serialVersionUID = 1;

    /** Creates an exception whose message is the file's path followed by the problem. */
    public SaveException(Path file, String problem, @Nullable Throwable cause) {
        super(file + " " + problem, cause);
    }
}
