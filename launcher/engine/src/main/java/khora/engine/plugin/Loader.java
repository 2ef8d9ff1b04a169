package khora.engine.plugin;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import khora.engine.settings.SettingsFile;
import org.osgi.framework.Bundle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts and removes bundles on a thread that can be left behind, since each of these runs a plugin's own code. */
final class Loader {
    private static final Logger LOG = LoggerFactory.getLogger(Loader.class);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Container container;
    private final Socket socket;
    private final SettingsFile settings;

    Loader(Container container, Socket socket, SettingsFile settings) {
        this.container = container;
        this.socket = socket;
        this.settings = settings;
    }

    /** Starts a jar and collects what it offers, or leaves no trace of it. */
    Candidate.Running start(BundleFile file) throws Rejection, InterruptedException {
        Bundle bundle = container.install(file);
        try {
            return patiently("start", () -> {
                container.start(bundle);
                return running(bundle, file);
            });
        } catch (Rejection e) {
            remove(List.of(bundle));
            throw e;
        }
    }

    Candidate.Running collect(Bundle bundle, BundleFile file) throws Rejection, InterruptedException {
        return patiently("answer", () -> running(bundle, file));
    }

    private Candidate.Running running(Bundle bundle, BundleFile file) throws Rejection {
        Plugin plugin =
                new Services(bundle, container.context(), settings.of(file.name())).collect(file, socket.workload());
        return new Candidate.Running(bundle, Services.registeredBy(bundle), plugin);
    }

    void remove(List<Bundle> bundles) throws InterruptedException {
        try {
            patiently("stop", () -> {
                container.remove(bundles);
                return bundles;
            });
        } catch (Rejection e) {
            LOG.warn("{} was left behind: {}", bundles, e.reason());
        }
    }

    private static <T> T patiently(String verb, Callable<T> work) throws Rejection, InterruptedException {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = Thread.ofPlatform().name("khora-loader").daemon().start(task);
        try {
            return task.get(PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Rejection rejection
                    ? rejection
                    : new Rejection("it failed to " + verb + ": " + e.getCause(), e);
        } catch (TimeoutException e) {
            String place = Stream.of(thread.getStackTrace())
                    .filter(frame -> frame.getModuleName() == null)
                    .findFirst()
                    .map(frame -> ", and is stuck at " + frame)
                    .orElse("");
            task.cancel(true);
            throw new Rejection("it did not " + verb + " within " + PATIENCE.toSeconds() + " seconds" + place, e);
        }
    }
}
