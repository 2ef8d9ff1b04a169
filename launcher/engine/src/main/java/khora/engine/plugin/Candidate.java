package khora.engine.plugin;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;

/** One version of one file, and how it has fared. */
final class Candidate {
    /** What a candidate has while it runs. */
    record Running(Bundle bundle, List<ServiceReference<?>> services, Plugin plugin) {}

    final Path path;
    final BundleFile file;
    final boolean stock;

    @Nullable
    Running running;

    /** Why it last failed to start. */
    @Nullable
    String rejection;

    /** Why it may not run, whether or not it could. */
    @Nullable
    Hold hold;

    /** Whether starting it is worth a try: it is new, or what it may have been waiting for has happened. */
    boolean untried = true;

    /** Whether its file now holds something else, or is gone. */
    boolean outdated;

    boolean deleted;

    Candidate(Path path, BundleFile file, boolean stock) {
        this.path = path;
        this.file = file;
        this.stock = stock;
    }

    String name() {
        return file.name();
    }

    boolean isRunning() {
        return running != null;
    }

    boolean isUnwanted() {
        return deleted || hold != null;
    }

    Running running() {
        return requireNonNull(running);
    }
}
