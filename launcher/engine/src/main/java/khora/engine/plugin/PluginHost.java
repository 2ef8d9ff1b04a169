package khora.engine.plugin;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import khora.api.game.Game;
import khora.api.spi.Notice;
import khora.engine.settings.Configuration;
import khora.engine.settings.SettingsStore;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/**
 * Hosts the game's bundle and the plugins in Felix. {@link #scan} finds changes in the plugin folder, and {@link
 * #update} acts on them. Only one thread at a time may call it, unless a method says otherwise.
 */
public final class PluginHost implements AutoCloseable {
    /** The version under which Khora's packages are offered to bundles. */
    public static final String API_VERSION = SystemPackages.API_VERSION;

    private final OsgiContainer container;
    private final BundleLoader loader;
    private final BundleDeployer deployer;
    private final GameRequirements game = new GameRequirements();
    private final SettingsStore settings;
    private final Consumer<Notice> notices;
    private final Trust trust = new Trust();
    private volatile List<PluginStatus> statuses = List.of();
    private Predicate<BundleId> allowedByTrace = _ -> true;
    private @Nullable PluginFolders folders;
    private @Nullable GameDeployer gameDeployer;
    private volatile @Nullable BundleId gameId;

    /** The settings at the last update, or null if a file or the restriction has changed since then. */
    private @Nullable Configuration reconciledWith;

    /**
     * Starts Felix.
     *
     * @param sharedPackages the packages of an embedding game that plugins may import
     * @param bundleTimeout how long a bundle's own code may take to start or stop
     */
    public PluginHost(
            PluginTarget target,
            SettingsStore settings,
            List<String> sharedPackages,
            Duration bundleTimeout,
            Consumer<Notice> notices)
            throws IOException {
        this.settings = settings;
        this.notices = notices;
        container = new OsgiContainer(sharedPackages);
        loader = new BundleLoader(container, target, settings, bundleTimeout);
        deployer = new BundleDeployer(container, loader, game, target, notices);
    }

    /**
     * Installs a game as a bundle, so that plugins can import its types, starts the plugins that it needs, and makes an
     * instance of it. Call it after {@link #open} and before the first {@link #update}.
     *
     * @param alsoRequired plugins that the game requires beside those in its manifest
     */
    public Game loadGame(Path jar, List<RequiredPlugin> alsoRequired)
            throws BundleRejectedException, InterruptedException {
        BundleFile file = BundleFile.read(jar);
        String className = GameLoader.className(file);
        Bundle bundle = container.install(file.requireBundle());
        gameId = file.id();
        List<RequiredPlugin> required = new ArrayList<>(file.requiredPlugins());
        required.addAll(alsoRequired);
        startForGame(required, bundle);
        gameDeployer = new GameDeployer(
                new GameDeployer.Started(jar, file, bundle, alsoRequired), container, loader, deployer, game, notices);
        deployer.setGameDeployer(gameDeployer);
        return GameLoader.create(className, container.start(bundle));
    }

    /** Lets a game from {@link #loadGame} be reloaded with a plugin that it requires and, with {@code watch}, when its jar changes. */
    public void allowGameReloads(GameSwap.Target target, boolean watch) {
        if (gameDeployer != null) {
            gameDeployer.allowReloads(target, watch);
        }
    }

    /** Starts the plugins that an embedding program requires. Call it in place of {@link #loadGame}. */
    public void startRequired(List<RequiredPlugin> required) throws BundleRejectedException, InterruptedException {
        startForGame(required, null);
    }

    private void startForGame(List<RequiredPlugin> required, @Nullable Bundle bundle)
            throws BundleRejectedException, InterruptedException {
        game.set(required, bundle, container.context());
        Set<String> names = ProviderSearch.forGame(container, deployer.candidates(), required, bundle);
        if (!names.isEmpty()) {
            reconcile(settings.current(), names::contains);
        }
        List<RequiredPlugin> missing =
                required.stream().filter(plugin -> runningAs(plugin).isEmpty()).toList();
        if (!missing.isEmpty()) {
            throw new BundleRejectedException(deployer.explainAbsence(missing));
        }
        for (RequiredPlugin plugin : required) {
            BundleCandidate.Running running = runningAs(plugin).orElseThrow();
            if (!running.waitingFor().isEmpty() && running.services().isEmpty()) {
                throw new BundleRejectedException("it requires the plugin " + plugin + ", and " + running.waitingFor());
            }
        }
    }

    private Optional<BundleCandidate.Running> runningAs(RequiredPlugin plugin) {
        return deployer.candidates().stream()
                .filter(candidate -> candidate.isRunning() && plugin.isMetBy(candidate.file))
                .map(BundleCandidate::running)
                .findFirst();
    }

    /** Returns the game's bundle as it was first loaded, if there is one. Any thread. */
    public Optional<BundleId> gameId() {
        return Optional.ofNullable(gameId);
    }

    /** Returns the build of the bundle that a class comes from, if it comes from one. Any thread. */
    public Optional<BundleId> bundleOf(Class<?> type) {
        return container.idOf(type);
    }

    public GameRequirements gameRequirements() {
        return game;
    }

    /** Returns the bundles that are running. */
    public List<BundleId> runningBundles() {
        return deployer.candidates().stream()
                .filter(BundleCandidate::isRunning)
                .map(candidate -> candidate.file.id())
                .toList();
    }

    /** Reads the stock bundles and the jars that are in the plugin folders. The next {@link #update} starts them. */
    public void open(StockBundles stock, List<Path> pluginFolders) {
        stock.await(notices).forEach(change -> deployer.fileChanged(change.jar(), true));
        folders = new PluginFolders(pluginFolders, notices);
        scan();
    }

    /**
     * Makes a jar from any folder the only one of the user's with its symbolic name. Call it after {@link #open}.
     *
     * @return the reason, if it is no plugin at all
     */
    public Optional<String> addForCheck(Path jar) {
        try {
            String name = BundleFile.read(jar).requirePlugin().name();
            deployer.candidates()
                    .removeIf(candidate -> !candidate.stock && candidate.name().equals(name));
        } catch (BundleRejectedException e) {
            return Optional.of(e.reason());
        }
        deployer.fileChanged(new FolderJar(jar, null), false);
        return Optional.empty();
    }

    /** Returns the reason if the jar from {@link #addForCheck} does not run. */
    public Optional<String> refusalOf(Path jar) {
        return checked(jar)
                .filter(candidate -> !candidate.isRunning())
                .map(candidate -> candidate.exclusion != null
                        ? candidate.exclusion.reason()
                        : String.valueOf(candidate.rejection));
    }

    /** Unloads the jar from {@link #addForCheck}, and returns sentences on what it waited for and what it left behind. */
    public List<String> unloadAndInspect(Path jar) throws InterruptedException {
        BundleCandidate candidate = checked(jar).orElseThrow();
        List<String> findings = new ArrayList<>();
        if (!candidate.running().waitingFor().isEmpty()) {
            findings.add("It would be waiting: " + candidate.running().waitingFor() + ".");
        }
        if (deployer.affectsGame(List.of(candidate))) {
            findings.add("The game requires it, so it was not unloaded. Check it without that game to look for leaks.");
            return findings;
        }
        LeakFinder leaks = new LeakFinder(candidate.running().plugin().code());
        candidate.outdated = candidate.deleted = true;
        reconcile(settings.current(), _ -> false);
        findings.addAll(leaks.findings());
        return findings;
    }

    private Optional<BundleCandidate> checked(Path jar) {
        return deployer.candidates().stream()
                .filter(candidate -> !candidate.stock && candidate.path.equals(jar))
                .findFirst();
    }

    /** Reads the jars that have changed since the last scan: in the plugin folder, and the game's if it is watched. */
    public void scan() {
        if (gameDeployer != null && gameDeployer.scan()) {
            deployer.retryHeldBack();
            reconciledWith = null;
        }
        if (folders == null) {
            return;
        }
        List<FolderScanner.Change> changes = folders.scan();
        if (!changes.isEmpty() || reconciledWith == null) {
            folders.warnOfOtherWriters(Trust.isRestricted(settings.current()));
        }
        for (FolderScanner.Change change : changes) {
            reconciledWith = null;
            if (change.exists()) {
                deployer.fileChanged(change.jar(), false);
            } else {
                deployer.fileDeleted(change.jar().identity());
            }
        }
    }

    /** From the next {@link #update} on, lets only these jars run. */
    public void restrictTo(Predicate<BundleId> bundles) {
        allowedByTrace = bundles;
        reconciledWith = null;
    }

    /** Starts and stops bundles to match the files and the settings. Returns false if nothing had changed. */
    public boolean update() throws InterruptedException {
        Configuration current = settings.current();
        if (!container.takeServiceChange() && current == reconciledWith) {
            return false;
        }
        reconciledWith = current;
        reconcile(current, _ -> true);
        return true;
    }

    private void reconcile(Configuration current, Predicate<String> names) throws InterruptedException {
        deployer.reconcile(candidate -> Exclusion.of(candidate, current, trust, allowedByTrace), names);
        statuses = deployer.statuses();
    }

    /** Says whether a plugin was loaded from this jar. */
    public boolean isFrom(Plugin plugin, Path jar) {
        return deployer.candidates().stream()
                .anyMatch(candidate ->
                        candidate.path.equals(jar) && candidate.file.id().equals(plugin.id()));
    }

    /** Returns every bundle that has a file, running or not. */
    public List<BundleId> bundles() {
        return deployer.candidates().stream()
                .map(candidate -> candidate.file.id())
                .toList();
    }

    /** Returns those of the {@link #bundles} that came with the engine. */
    public List<BundleId> stockBundles() {
        return deployer.candidates().stream()
                .filter(candidate -> candidate.stock)
                .map(candidate -> candidate.file.id())
                .toList();
    }

    /** Returns the bundles that run, are turned off or were rejected. Any thread. */
    public List<PluginStatus> statuses() {
        return statuses;
    }

    /** Deletes the temporary copies of the bundles without stopping them, for a process that is about to end. Any thread. */
    public void deleteCache() {
        container.deleteCache();
    }

    @Override
    public void close() {
        container.close();
    }
}
