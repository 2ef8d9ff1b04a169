package khora.engine.plugin;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;

/** One version of one jar file, with its state in the {@link BundleDeployer}. */
final class BundleCandidate {
    /**
     * A started bundle, with the services that it had when they were collected into the plugin.
     *
     * @param waitingFor what its components are waiting for, or an empty string
     */
    record Running(Bundle bundle, List<ServiceReference<?>> services, Plugin plugin, String waitingFor) {
        /** Says whether the bundle's own code has stopped, updated or uninstalled it. */
        boolean hasStoppedItself() {
            return bundle.getState() != Bundle.ACTIVE
                    || OsgiContainer.loaderOf(bundle) != plugin.code().loader();
        }
    }

    final Path path;
    final BundleFile file;

    /** Whether it comes with the engine, and not from the plugin folder. */
    final boolean stock;

    @Nullable
    Running running;

    /** Why it last failed to start. */
    @Nullable
    String rejection;

    /** The required plugins for want of which it last failed to start, if that was the reason. */
    List<RequiredPlugin> missing = List.of();

    /** Why it is not allowed to run, if so. This is separate from whether it would start. */
    @Nullable
    Exclusion exclusion;

    /** Whether to try starting it: it is new, or something that it may have been waiting for has happened. */
    boolean shouldTry = true;

    /**
     * Whether its file has been overwritten or deleted. An overwritten bundle runs on until its replacement has
     * started.
     */
    boolean outdated;

    boolean deleted;

    /** Whether it has stopped itself. It is not started again until its file changes. */
    boolean stoppedItself;

    /** Whether it was rejected because a bundle that depends on the running version did not start with it. */
    boolean heldBackByDependant;

    /** Whether the user has been told that it runs on, against their wish, because the game depends on it. */
    boolean keptForGame;

    BundleCandidate(Path path, BundleFile file, boolean stock) {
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
        return deleted || exclusion != null;
    }

    /** Returns nothing for a candidate that merely stands by. */
    Optional<PluginStatus> status() {
        if (stoppedItself) {
            return status("stopped", BundleLoader.STOPPED_ITSELF);
        }
        if (running != null) {
            return status(running.waitingFor().isEmpty() ? "active" : "waiting", running.waitingFor());
        }
        if (exclusion != null && exclusion.kind() == Exclusion.Kind.DISABLED) {
            return status("disabled", exclusion.reason());
        }
        return rejection == null ? Optional.empty() : status("rejected", rejection);
    }

    private Optional<PluginStatus> status(String state, String reason) {
        return Optional.of(
                new PluginStatus(name(), file.version().toString(), String.valueOf(path.getFileName()), state, reason));
    }

    Running running() {
        return requireNonNull(running);
    }
}
