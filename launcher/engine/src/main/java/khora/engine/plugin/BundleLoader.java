package khora.engine.plugin;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import khora.api.game.Game;
import khora.api.spi.ContextLoader;
import khora.api.spi.Throwables;
import khora.engine.settings.SettingsStore;
import org.osgi.framework.Bundle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts and removes bundles. Both run a plugin's own code, which may hang, so each runs on a new thread that is
 * abandoned after a time limit.
 */
final class BundleLoader {
    static final String STOPPED_ITSELF = "it stopped itself";

    private static final Logger LOG = LoggerFactory.getLogger(BundleLoader.class);

    private final OsgiContainer container;
    private final PluginTarget target;
    private final SettingsStore settings;
    private final Duration timeout;

    BundleLoader(OsgiContainer container, PluginTarget target, SettingsStore settings, Duration timeout) {
        this.container = container;
        this.target = target;
        this.settings = settings;
        this.timeout = timeout;
    }

    /** Starts a jar and collects what it offers. If that fails, the bundle is uninstalled again. */
    BundleCandidate.Running start(BundleFile file) throws BundleRejectedException, InterruptedException {
        Bundle bundle = container.install(file);
        try {
            return withTimeout("start", () -> {
                ClassLoader loader = container.start(bundle);
                return running(bundle, loader, file);
            });
        } catch (BundleRejectedException e) {
            remove(List.of(bundle));
            throw e;
        }
    }

    /** Has the JIT compile what a started plugin offers to warm up. */
    void warmUp(Plugin plugin) throws BundleRejectedException, InterruptedException {
        withTimeout("warm up", Executors.callable(target.warmUpOf(plugin), plugin));
    }

    /** A game whose bundle has started. */
    record StartedGame(Bundle bundle, Game instance, Plugin.Code code) {}

    /** Starts a game's jar and makes an instance of its class. If that fails, the bundle is uninstalled again. */
    StartedGame startGame(BundleFile file) throws BundleRejectedException, InterruptedException {
        Bundle bundle = container.install(file);
        try {
            return withTimeout("start", () -> {
                ClassLoader loader = container.start(bundle);
                Game game = GameLoader.create(GameLoader.className(file), loader);
                return new StartedGame(bundle, game, ExtensionCollector.codeOf(file, loader));
            });
        } catch (BundleRejectedException e) {
            remove(List.of(bundle));
            throw e;
        }
    }

    /** Collects again what a running bundle offers. */
    BundleCandidate.Running collect(BundleCandidate.Running before, BundleFile file)
            throws BundleRejectedException, InterruptedException {
        return withTimeout(
                "answer", () -> running(before.bundle(), before.plugin().code().loader(), file));
    }

    /** Says whether a running bundle's services, or what its components wait for, differ from what was collected. */
    boolean hasChanged(BundleCandidate candidate) {
        BundleCandidate.Running before = candidate.running();
        return !before.services().equals(ExtensionCollector.registeredBy(before.bundle()))
                || (!candidate.stock && !before.waitingFor().equals(waitingFor(before.bundle())));
    }

    private String waitingFor(Bundle bundle) {
        return new ComponentStates(bundle, container.context()).waitingFor();
    }

    private BundleCandidate.Running running(Bundle bundle, ClassLoader loader, BundleFile file)
            throws BundleRejectedException {
        ClassLoader previous = ContextLoader.swap(loader);
        try {
            Plugin plugin = new ExtensionCollector(bundle, container.context(), settings.of(file.name()))
                    .collect(file, target.workload());
            requireActive(bundle);
            return new BundleCandidate.Running(
                    bundle, ExtensionCollector.registeredBy(bundle), plugin, waitingFor(bundle));
        } catch (BundleRejectedException | RuntimeException e) {
            requireActive(bundle);
            throw e;
        } finally {
            ContextLoader.restore(previous);
        }
    }

    private static void requireActive(Bundle bundle) throws BundleRejectedException {
        if (bundle.getState() != Bundle.ACTIVE) {
            throw new BundleRejectedException(STOPPED_ITSELF);
        }
    }

    void remove(List<Bundle> bundles) throws InterruptedException {
        try {
            withTimeout("stop", () -> {
                container.remove(bundles);
                return bundles;
            });
        } catch (BundleRejectedException e) {
            LOG.warn("{} was left behind: {}", bundles, e.reason());
        }
    }

    private <T> T withTimeout(String verb, Callable<T> work) throws BundleRejectedException, InterruptedException {
        FutureTask<T> task = new FutureTask<>(Throwables.withPrintableFailure(work));
        Thread thread = Thread.ofPlatform().name("khora-loader").daemon().start(task);
        try {
            return task.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof BundleRejectedException rejection
                    ? rejection
                    : new BundleRejectedException("it failed to " + verb + ": " + e.getCause(), e);
        } catch (TimeoutException e) {
            String place = Stream.of(thread.getStackTrace())
                    .filter(frame -> frame.getModuleName() == null)
                    .findFirst()
                    .map(frame -> ", and is stuck at " + frame)
                    .orElse("");
            task.cancel(true);
            throw new BundleRejectedException(
                    "it did not " + verb + " within " + timeout.toSeconds() + " seconds" + place, e);
        }
    }
}
