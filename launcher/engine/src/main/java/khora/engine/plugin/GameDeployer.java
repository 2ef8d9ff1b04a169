package khora.engine.plugin;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import khora.api.spi.Notice;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/**
 * Replaces the game's bundle: when its jar has been rebuilt, and when a plugin that it depends on is upgraded. Either way
 * it is one {@link Replacement}, which also holds fresh copies of the plugins that import from the game.
 */
final class GameDeployer {
    /** How long a jar must stay unreadable to be reported. Maven leaves it empty for a moment in every build. */
    private static final Duration WRITING_TIME = Duration.ofSeconds(2);

    private final OsgiContainer container;
    private final BundleLoader loader;
    private final BundleDeployer plugins;
    private final GameRequirements requirements;
    private final Consumer<Notice> notices;
    private final Path jar;
    private final List<RequiredPlugin> alsoRequired;
    private BundleFile file;
    private Bundle bundle;
    private GameSwap.@Nullable Target target;
    private @Nullable GameJarWatcher watcher;

    /** The jar's latest build, while that does not run. */
    private @Nullable BundleFile rebuilt;

    /** Whether to try that build: it is new, or the plugins have changed since it failed. */
    private boolean shouldTry;

    /** Why it last failed. The same reason is not reported twice. */
    private String rejection = "";

    /** Why the jar cannot be read, until that is reported, and since when. */
    private @Nullable BundleRejectedException unreadable;

    private long unreadableSince;

    /** The game as it was started. */
    record Started(Path jar, BundleFile file, Bundle bundle, List<RequiredPlugin> alsoRequired) {}

    GameDeployer(
            Started game,
            OsgiContainer container,
            BundleLoader loader,
            BundleDeployer plugins,
            GameRequirements requirements,
            Consumer<Notice> notices) {
        this.jar = game.jar();
        this.file = game.file();
        this.bundle = game.bundle();
        this.alsoRequired = List.copyOf(game.alsoRequired());
        this.container = container;
        this.loader = loader;
        this.plugins = plugins;
        this.requirements = requirements;
        this.notices = notices;
    }

    void allowReloads(GameSwap.Target where, boolean watch) {
        target = where;
        watcher = watch ? new GameJarWatcher(jar) : null;
    }

    boolean allowsReloads() {
        return target != null;
    }

    /** Reads the jar if it has changed, and says whether that is a new build. */
    boolean scan() {
        if (watcher == null) {
            return false;
        }
        if (!watcher.hasChanged()) {
            if (unreadable != null
                    && watcher.isUnchanged()
                    && System.nanoTime() - unreadableSince > WRITING_TIME.toNanos()) {
                reject(unreadable);
                unreadable = null;
            }
            return false;
        }
        rebuilt = null;
        unreadable = null;
        rejection = "";
        BundleFile read;
        try {
            read = BundleFile.read(jar);
        } catch (BundleRejectedException e) {
            unreadable = e;
            unreadableSince = System.nanoTime();
            return false;
        }
        try {
            var _ = GameLoader.className(read);
            rebuilt = read.requireBundle().id().equals(file.id()) ? null : read;
        } catch (BundleRejectedException e) {
            reject(e);
        }
        shouldTry = true;
        return rebuilt != null;
    }

    /** Says that a plugin's file has changed, which may be what the latest build was waiting for. */
    void retry() {
        shouldTry = true;
    }

    /** Tries the latest build with the plugins as they are. Returns false if there is none to try. */
    boolean startRebuilt() throws InterruptedException {
        if (rebuilt == null || !shouldTry) {
            return false;
        }
        shouldTry = false;
        try {
            reload(rebuilt, null, List.of());
        } catch (BundleRejectedException e) {
            reject(e);
        }
        return true;
    }

    private void reject(BundleRejectedException cause) {
        if (!cause.reason().equals(rejection)) {
            rejection = cause.reason();
            notices.accept(Notice.plugin(Notice.Type.GAME_REJECTED, file.name(), rejection, file.fileName()));
        }
    }

    /** Replaces a plugin and the game together. The latest build comes first, since it may be made for this upgrade. */
    void upgrade(BundleCandidate plugin, List<BundleCandidate> replaced)
            throws BundleRejectedException, InterruptedException {
        if (rebuilt != null) {
            try {
                reload(rebuilt, plugin, replaced);
                return;
            } catch (BundleRejectedException _) {
                // The build that runs may still do. Whatever is wrong with the latest is reported when it is tried
                // alone.
            }
        }
        plugin.heldBackByDependant = true;
        requirements.requireFit(plugin.file);
        try {
            reload(file, plugin, replaced);
        } catch (BundleRejectedException e) {
            throw new BundleRejectedException(
                    "the game requires it, and the two could not be reloaded together: " + e.reason(), e);
        }
    }

    private void reload(BundleFile next, @Nullable BundleCandidate upgrade, List<BundleCandidate> replaced)
            throws BundleRejectedException, InterruptedException {
        Collection<Bundle> onGame = container.withDependents(bundle);
        List<BundleCandidate> onReplaced = plugins.withDependants(replaced);
        List<BundleCandidate> leaving = plugins.candidates().stream()
                .filter(each -> each.isRunning()
                        && (onReplaced.contains(each)
                                || onGame.contains(each.running().bundle())))
                .toList();
        List<BundleCandidate> dependants = leaving.stream()
                .filter(each -> !replaced.contains(each)
                        && onGame.contains(each.running().bundle()))
                .toList();
        List<Bundle> oldBundles = Stream.concat(
                        Stream.of(bundle),
                        leaving.stream().map(each -> each.running().bundle()))
                .toList();
        List<RequiredPlugin> required = Stream.concat(next.requiredPlugins().stream(), alsoRequired.stream())
                .toList();
        Replacement replacement =
                new Replacement(container, loader, plugins.candidates(), leaving, plugins::explainAbsence);
        BundleLoader.StartedGame game = null;
        container.hide(oldBundles);
        try {
            if (upgrade != null) {
                replacement.startBeside(
                        upgrade,
                        leaving.stream()
                                .filter(each -> !replaced.contains(each) && !dependants.contains(each))
                                .toList());
            }
            List<Plugin> providers = replacement.plugins();
            replacement.requireRunning(required);
            game = loader.startGame(next);
            replacement.restartAll(dependants, null);
            List<Plugin> joining = replacement.plugins();
            requireNonNull(target)
                    .reload(new GameSwap(
                            game.instance(),
                            game.code(),
                            requirements.forSuccessor(required, oldBundles),
                            requireNonNull(OsgiContainer.loaderOf(bundle)),
                            leaving.stream()
                                    .map(each -> each.running().plugin())
                                    .toList(),
                            providers,
                            joining.subList(providers.size(), joining.size()),
                            noticesOf(next, upgrade, replaced, leaving, replacement)));
        } catch (BundleRejectedException e) {
            replacement.discard();
            loader.remove(game == null ? List.of() : List.of(game.bundle()));
            throw e;
        } finally {
            container.hide(List.of());
        }
        loader.remove(oldBundles);
        file = next;
        bundle = game.bundle();
        rebuilt = next == rebuilt ? null : rebuilt;
        requirements.set(required, bundle, container.context());
        plugins.gameReloaded(leaving, replacement);
    }

    private List<Notice> noticesOf(
            BundleFile next,
            @Nullable BundleCandidate upgrade,
            List<BundleCandidate> replaced,
            List<BundleCandidate> leaving,
            Replacement replacement) {
        String gaveWay = upgrade == null ? "" : "it gave way to " + upgrade.file.fileName();
        List<Notice> changes = new ArrayList<>(SwapNotices.stopped(leaving, replaced, gaveWay));
        replacement
                .started()
                .forEach((each, running) -> changes.addAll(SwapNotices.started(
                        running,
                        false,
                        each == upgrade ? SwapNotices.whyStarted(each, replaced) : "it was reloaded with the game")));
        String why = upgrade == null ? "its jar was rebuilt" : "it requires " + upgrade.name() + ", which was replaced";
        changes.add(Notice.plugin(Notice.Type.GAME_RELOADED, next.name(), why, next.fileName()));
        return changes;
    }
}
