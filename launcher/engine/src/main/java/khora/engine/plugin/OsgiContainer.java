package khora.engine.plugin;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import khora.api.game.Game;
import khora.api.spi.ContextLoader;
import khora.engine.ending.TemporaryFolder;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.AllServiceListener;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An Apache Felix framework with Declarative Services. Its bundle cache is a private temporary folder that is deleted
 * on closing.
 */
final class OsgiContainer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OsgiContainer.class);
    private static final long TIMEOUT_SECONDS = 5;
    private static final List<String> DECLARATIVE_SERVICES = List.of(
            "org.osgi.util.function", "org.osgi.util.promise", "org.osgi.service.component", "org.apache.felix.scr");

    private final TemporaryFolder cache;
    private final Framework felix;
    private final AtomicBoolean servicesChanged = new AtomicBoolean();
    private final Map<Bundle, ServiceEventLoader> starting = new ConcurrentHashMap<>();

    /** The context class loader of the thread that started the engine. */
    private final @Nullable ClassLoader hostLoader = Thread.currentThread().getContextClassLoader();

    private volatile Collection<Bundle> leaving = List.of();
    private String uuid = "";
    private long installs;

    /** Weak, so that an unloaded bundle can be collected. */
    private final Map<Bundle, BundleId> ids = Collections.synchronizedMap(new WeakHashMap<>());

    OsgiContainer(List<String> sharedPackages) throws IOException {
        cache = new TemporaryFolder();
        felix = ServiceLoader.load(FrameworkFactory.class, OsgiContainer.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("Apache Felix is not on the module or class path."))
                .newFramework(withClassLoading(
                        sharedPackages,
                        Map.of(
                                Constants.FRAMEWORK_STORAGE,
                                cache.resolve("bundles").toString(),
                                // A replacement is started while the bundle that it replaces still runs.
                                Constants.FRAMEWORK_BSNVERSION,
                                Constants.FRAMEWORK_BSNVERSION_MULTIPLE,
                                Constants.FRAMEWORK_SYSTEMPACKAGES,
                                SystemPackages.header(sharedPackages),
                                "felix.systempackages.substitution",
                                "true",
                                "felix.bootdelegation.implicit",
                                "false",
                                // URL handlers are global to the JVM, and installed with Unsafe.
                                "felix.service.urlhandlers",
                                "false",
                                // Both logs would print to the console. Their errors reach the user as rejections.
                                "felix.log.level",
                                "0",
                                "ds.log.enabled",
                                "false")));
        try {
            felix.start();
            context().registerService(ResolverHookFactory.class, _ -> new WiringFilter(leaving), null);
            startDeclarativeServices();
            context().addServiceListener((AllServiceListener) _ -> servicesChanged.set(true));
            context().addBundleListener((SynchronousBundleListener) this::bundleChanged);
        } catch (BundleException e) {
            close();
            throw new IOException("Felix did not start: " + e.getMessage(), e);
        }
    }

    private static Map<String, String> withClassLoading(List<String> sharedPackages, Map<String, String> others) {
        Map<String, String> properties = new HashMap<>(others);
        // The resolver's own threads would inherit the context class loader of whichever bundle it first works for.
        properties.put("felix.resolver.parallelism", "1");
        // ServiceLoader finds the providers in the JDK's modules through the parents of a bundle's loader.
        properties.put(Constants.FRAMEWORK_BUNDLE_PARENT, Constants.FRAMEWORK_BUNDLE_PARENT_EXT);
        if (!sharedPackages.isEmpty()) {
            // A shared package comes from the host even for a bundle that has it too, so that both see the same
            // classes.
            properties.put(Constants.FRAMEWORK_BUNDLE_PARENT, Constants.FRAMEWORK_BUNDLE_PARENT_FRAMEWORK);
            properties.put(Constants.FRAMEWORK_BOOTDELEGATION, String.join(",", sharedPackages));
        }
        return properties;
    }

    private void bundleChanged(BundleEvent event) {
        Bundle bundle = event.getBundle();
        ClassLoader loader = event.getType() == BundleEvent.STARTING ? loaderOf(bundle) : null;
        if (loader != null) {
            starting.put(bundle, new ServiceEventLoader(bundle.getBundleContext(), loader));
        } else if (event.getType() == BundleEvent.STOPPED) {
            starting.remove(bundle);
            servicesChanged.set(true);
        }
    }

    /** Returns null for a bundle that is not resolved, and for a fragment. */
    static @Nullable ClassLoader loaderOf(Bundle bundle) {
        BundleWiring wiring = bundle.adapt(BundleWiring.class);
        return wiring == null ? null : wiring.getClassLoader();
    }

    private void startDeclarativeServices() throws BundleException, IOException {
        List<Bundle> bundles = new ArrayList<>();
        for (String name : DECLARATIVE_SERVICES) {
            try (InputStream jar = requireNonNull(OsgiContainer.class.getResourceAsStream(name + ".jar"), name)) {
                bundles.add(context().installBundle(name, jar));
            }
        }
        for (Bundle bundle : bundles) {
            bundle.start();
        }
        uuid = context().getProperty(Constants.FRAMEWORK_UUID);
        BundleUrls.frameworkStarted(uuid, bundles.getFirst().getEntry("/"));
    }

    BundleContext context() {
        return felix.getBundleContext();
    }

    /** Says whether any service was registered, changed or unregistered, or any bundle has stopped, since the last call. */
    boolean takeServiceChange() {
        return servicesChanged.getAndSet(false);
    }

    Bundle install(BundleFile file) throws BundleRejectedException {
        try {
            Bundle bundle = context().installBundle(++installs + "/" + file.fileName(), ComponentExports.addTo(file));
            ids.put(bundle, file.id());
            return bundle;
        } catch (BundleException | IOException | RuntimeException e) {
            throw new BundleRejectedException("its manifest is not valid: " + e.getMessage(), e);
        }
    }

    /** Returns the build of the bundle that a class comes from, if it comes from one. Any thread. */
    Optional<BundleId> idOf(Class<?> type) {
        return Optional.ofNullable(FrameworkUtil.getBundle(type)).map(ids::get);
    }

    /** Resolves and starts a bundle, with its class loader as the context class loader, and returns that loader. */
    ClassLoader start(Bundle bundle) throws BundleRejectedException {
        ClassLoader previous = Thread.currentThread().getContextClassLoader();
        try {
            ClassLoader loader = wiring().resolveBundles(List.of(bundle)) ? loaderOf(bundle) : null;
            if (loader != null) {
                JdkRegistries.enter(loader);
                Thread.currentThread().setContextClassLoader(loader);
                LwjglNatives.redirect(bundle, loader);
            }
            // If it did not resolve, this throws the exception that says why.
            bundle.start();
            ServiceEventLoader events = starting.remove(bundle);
            if (events != null && bundle.getState() == Bundle.ACTIVE) {
                events.bundleStarted();
            }
            return requireNonNull(loader == null ? loaderOf(bundle) : loader);
        } catch (BundleException | RuntimeException e) {
            throw new BundleRejectedException(StartFailures.explain(bundle, wiring(), e), e);
        } finally {
            ContextLoader.restore(previous);
        }
    }

    /** Keeps bundles that start from now on from being wired to these. An empty list ends that. */
    void hide(Collection<Bundle> bundles) {
        leaving = bundles;
    }

    /** Says whether a required bundle is the game, or a part of the container itself. */
    boolean isInstalledByTheHost(RequiredPlugin required) {
        return Stream.of(context().getBundles())
                .filter(bundle -> bundle.getBundleId() <= DECLARATIVE_SERVICES.size()
                        || bundle.getHeaders("").get(Game.MANIFEST_HEADER) != null)
                .anyMatch(bundle -> required.name().equals(bundle.getSymbolicName()));
    }

    /** Says whether the JDK, the engine or Declarative Services meets a requirement. */
    boolean isMetByTheHost(BundleRequirement requirement) {
        return wiring().findProviders(requirement).stream()
                .anyMatch(capability ->
                        capability.getRevision().getBundle().getBundleId() <= DECLARATIVE_SERVICES.size());
    }

    /** Returns this bundle and all that depend on it, directly or indirectly. */
    Collection<Bundle> withDependents(Bundle bundle) {
        return wiring().getDependencyClosure(List.of(bundle));
    }

    /** Uninstalls bundles and drops their class loaders. */
    void remove(Collection<Bundle> bundles) throws InterruptedException {
        if (bundles.isEmpty()) {
            return;
        }
        // A bundle is installed after those that it depends on, and stops before them.
        bundles.stream().sorted(Comparator.reverseOrder()).forEach(this::uninstall);
        CountDownLatch refreshed = new CountDownLatch(1);
        wiring().refreshBundles(bundles, _ -> refreshed.countDown());
        if (!refreshed.await(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
            LOG.warn("Felix is slow to let go of {}", bundles);
        }
    }

    private void uninstall(Bundle bundle) {
        try {
            if (bundle.getState() != Bundle.UNINSTALLED) {
                stop(bundle);
                bundle.uninstall();
            }
        } catch (BundleException | IllegalStateException e) {
            LOG.warn("{} was not uninstalled cleanly: {}", bundle.getSymbolicName(), e.toString());
        }
    }

    /** Stops a bundle with its class loader as the context class loader, and has the JVM let go of that loader. */
    private void stop(Bundle bundle) {
        ClassLoader loader = loaderOf(bundle);
        if (loader == null) {
            return;
        }
        ClassLoader previous = ContextLoader.swap(loader);
        try {
            bundle.stop();
        } catch (BundleException | IllegalStateException e) {
            LOG.warn("{} did not stop cleanly: {}", bundle.getSymbolicName(), e.toString());
        } finally {
            ContextLoader.restore(previous);
        }
        JdkRegistries.leave(loader);
        // A thread inherits its context class loader, also a shared one that the bundle merely happened to start.
        BundleThreads.withContextLoader(loader).forEach(thread -> thread.setContextClassLoader(hostLoader));
    }

    private FrameworkWiring wiring() {
        return felix.adapt(FrameworkWiring.class);
    }

    /** Felix would stop them too, but with the wrong context class loader. Returns false if one of them hangs. */
    private boolean stopBundles(Bundle[] bundles) throws InterruptedException {
        return Thread.ofPlatform()
                .name("khora-loader")
                .daemon()
                .start(() -> Stream.of(bundles)
                        .filter(bundle -> bundle.getBundleId() > DECLARATIVE_SERVICES.size())
                        .sorted(Comparator.reverseOrder())
                        .forEach(this::stop))
                .join(Duration.ofSeconds(TIMEOUT_SECONDS));
    }

    @Override
    public void close() {
        try {
            Bundle[] bundles = felix.getState() == Bundle.ACTIVE ? context().getBundles() : new Bundle[0];
            boolean stopped = stopBundles(bundles);
            felix.stop();
            if (stopped) {
                felix.waitForStop(TimeUnit.SECONDS.toMillis(TIMEOUT_SECONDS));
            }
            warnOfHungBundles(bundles);
        } catch (BundleException e) {
            LOG.warn("Felix did not stop cleanly", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        BundleUrls.frameworkStopped(uuid);
        deleteCache();
    }

    /** Bundles stop one after another, so the one that is still stopping holds up the rest. */
    private void warnOfHungBundles(Bundle[] bundles) {
        Stream.of(bundles)
                .filter(bundle -> bundle != felix && (bundle.getState() & (Bundle.STARTING | Bundle.STOPPING)) != 0)
                .forEach(bundle -> LOG.warn(
                        "{} did not stop within {} seconds, and was left behind",
                        bundle.getSymbolicName(),
                        TIMEOUT_SECONDS));
    }

    void deleteCache() {
        cache.close();
    }
}
