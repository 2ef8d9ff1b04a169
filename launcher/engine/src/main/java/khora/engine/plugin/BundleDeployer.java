package khora.engine.plugin;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import khora.api.spi.Notice;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/**
 * Keeps one bundle running for each symbolic name. A user's bundle is preferred to a stock one, and then the highest
 * version.
 *
 * <p>Changes to files only update the list of candidates. {@link #reconcile} then starts and stops one bundle at a time
 * until nothing is left to do. A replacement is started and swapped into the engine before the old bundle is stopped,
 * so a broken replacement changes nothing. The bundles that depend on the old one are a part of that {@link
 * Replacement}. If the game is among them, the {@link GameDeployer} takes over.
 */
final class BundleDeployer {
    private static final Comparator<BundleCandidate> BY_PREFERENCE = Comparator.comparing(BundleCandidate::name)
            .thenComparing(candidate -> candidate.stock)
            .thenComparing(candidate -> candidate.outdated)
            .thenComparing(candidate -> candidate.file.version(), Comparator.reverseOrder())
            .thenComparing(candidate -> !candidate.isRunning())
            .thenComparing(candidate -> candidate.path);

    private final OsgiContainer container;
    private final BundleLoader loader;
    private final GameRequirements game;
    private final PluginTarget target;
    private final Consumer<Notice> notices;
    private final List<BundleCandidate> candidates = new ArrayList<>();

    /** The files that are not bundles at all, each with the reason. */
    private final Map<Path, InvalidFile> invalidFiles = new TreeMap<>();

    /**
     * The failures of the current {@link #reconcile}. They are reported at its end, because a bundle that starts later
     * in it may provide what was missing.
     */
    private final Set<BundleCandidate> newlyFailed = new LinkedHashSet<>();

    /** Null if the game is not a bundle. */
    private @Nullable GameDeployer gameDeployer;

    BundleDeployer(
            OsgiContainer container,
            BundleLoader loader,
            GameRequirements game,
            PluginTarget target,
            Consumer<Notice> notices) {
        this.container = container;
        this.loader = loader;
        this.game = game;
        this.target = target;
        this.notices = notices;
    }

    void setGameDeployer(GameDeployer deployer) {
        gameDeployer = deployer;
    }

    List<BundleCandidate> candidates() {
        return candidates;
    }

    /** Says why these required plugins do not run. */
    String explainAbsence(List<RequiredPlugin> missing) {
        return new MissingPlugins(candidates, invalidFiles.values()).explain(missing);
    }

    /** Reads a file that is new or has changed, and makes it a candidate. */
    void fileChanged(FolderJar jar, boolean stock) {
        Path path = jar.identity();
        String fileName = String.valueOf(jar.file().getFileName());
        List<BundleCandidate> earlier = candidatesAt(path);
        earlier.forEach(candidate -> candidate.outdated = true);
        retryHeldBack();
        try {
            BundleFile file = jar.read().requirePlugin();
            invalidFiles.remove(path);
            earlier.stream()
                    .filter(candidate ->
                            candidate.isRunning() && candidate.file.id().equals(file.id()))
                    .findFirst()
                    .ifPresentOrElse(
                            same -> same.outdated = same.deleted = same.keptForGame = false,
                            () -> candidates.add(new BundleCandidate(path, file, stock)));
        } catch (BundleRejectedException e) {
            invalidFiles.put(path, new InvalidFile(jar, e.reason()));
            notices.accept(Notice.plugin(Notice.Type.PLUGIN_REJECTED, fileName, e.reason(), fileName));
        }
    }

    /** Marks the candidates of a deleted file, so that the next {@link #reconcile} stops them. */
    void fileDeleted(Path path) {
        invalidFiles.remove(path);
        candidatesAt(path).forEach(candidate -> candidate.outdated = candidate.deleted = true);
        retryHeldBack();
    }

    /** Any change of a file may be the upgrade or the removal of the dependant that held an upgrade back. */
    void retryHeldBack() {
        if (gameDeployer != null) {
            gameDeployer.retry();
        }
        candidates.forEach(candidate -> candidate.shouldTry |= candidate.heldBackByDependant);
    }

    private List<BundleCandidate> candidatesAt(Path path) {
        return candidates.stream()
                .filter(candidate -> candidate.path.equals(path))
                .toList();
    }

    /**
     * Starts and stops bundles until the preferred candidates run, except for those that are excluded.
     *
     * @param names the symbolic names that may start. The others wait for a later call
     */
    void reconcile(Function<BundleCandidate, @Nullable Exclusion> exclusions, Predicate<String> names)
            throws InterruptedException {
        for (BundleCandidate candidate : candidates) {
            Exclusion exclusion = exclusions.apply(candidate);
            candidate.shouldTry |= candidate.exclusion != null && exclusion == null;
            if (candidate.exclusion == null && exclusion != null) {
                retryHeldBack();
            }
            candidate.exclusion = exclusion;
            if (exclusion != null && exclusion.kind() == Exclusion.Kind.UNTRUSTED) {
                fail(candidate, exclusion.reason());
            }
        }
        do {
            candidates.removeIf(candidate -> candidate.outdated && !candidate.isRunning());
            candidates.sort(BY_PREFERENCE);
        } while (removeNextThatStoppedItself()
                || startNext(names)
                || stopNext()
                || (gameDeployer != null && gameDeployer.startRebuilt()));
        for (BundleCandidate candidate : List.copyOf(candidates)) {
            refreshServices(candidate);
        }
        candidates.forEach(this::rejectIfDuplicate);
        candidates.forEach(this::explainMissingPlugin);
        newlyFailed.stream()
                .filter(candidate -> !candidate.isRunning())
                .forEach(candidate -> notices.accept(Notice.plugin(
                        candidate.stoppedItself && !isRunning(candidate.name())
                                ? Notice.Type.PLUGIN_STOPPED
                                : Notice.Type.PLUGIN_REJECTED,
                        candidate.name(),
                        String.valueOf(candidate.rejection),
                        candidate.file.fileName())));
        newlyFailed.clear();
    }

    private boolean isRunning(String name) {
        return candidates.stream()
                .anyMatch(candidate -> candidate.isRunning() && candidate.name().equals(name));
    }

    /**
     * Tries to start the first candidate that is preferred to what runs under its name. Returns false if there is none.
     */
    private boolean startNext(Predicate<String> names) throws InterruptedException {
        Set<String> namesRunning = new HashSet<>();
        for (BundleCandidate candidate : candidates) {
            if (candidate.isUnwanted() || candidate.stoppedItself || !names.test(candidate.name())) {
                continue;
            }
            if (candidate.isRunning()) {
                namesRunning.add(candidate.name());
            } else if (candidate.shouldTry && !namesRunning.contains(candidate.name())) {
                candidate.shouldTry = candidate.heldBackByDependant = false;
                try {
                    start(candidate);
                } catch (BundleRejectedException e) {
                    candidate.stoppedItself = e.reason().equals(BundleLoader.STOPPED_ITSELF);
                    fail(candidate, e.reason());
                }
                return true;
            }
        }
        return false;
    }

    /** Stops the first running bundle that is deleted or excluded. Returns false if there is none. */
    private boolean stopNext() throws InterruptedException {
        for (BundleCandidate candidate : candidates) {
            if (candidate.isRunning() && candidate.isUnwanted()) {
                String reason = candidate.deleted || candidate.exclusion == null
                        ? "its file was removed"
                        : candidate.exclusion.reason();
                if (!affectsGame(List.of(candidate))) {
                    stop(candidate, reason);
                    return true;
                }
                if (!candidate.keptForGame) {
                    candidate.keptForGame = true;
                    notices.accept(Notice.of(
                            Notice.Type.ALERT,
                            candidate.name(),
                            reason + ", but it runs on, because the game requires it"));
                }
            }
        }
        return false;
    }

    /** Takes out the first bundle that has stopped itself, like any other that stops. Returns false if there is none. */
    private boolean removeNextThatStoppedItself() throws InterruptedException {
        for (BundleCandidate candidate : candidates) {
            if (candidate.isRunning()
                    && !candidate.stoppedItself
                    && candidate.running().hasStoppedItself()) {
                candidate.stoppedItself = true;
                candidate.rejection = BundleLoader.STOPPED_ITSELF;
                stop(candidate, BundleLoader.STOPPED_ITSELF);
                return true;
            }
        }
        return false;
    }

    private void start(BundleCandidate candidate) throws BundleRejectedException, InterruptedException {
        List<BundleCandidate> replaced = candidates.stream()
                .filter(other -> other.name().equals(candidate.name()) || other.path.equals(candidate.path))
                .filter(BundleCandidate::isRunning)
                .toList();
        boolean withGame = affectsGame(replaced);
        if (withGame && gameDeployer != null && gameDeployer.allowsReloads()) {
            gameDeployer.upgrade(candidate, replaced);
            return;
        }
        game.requireFit(candidate.file);
        if (withGame) {
            throw new BundleRejectedException("the game requires "
                    + replaced.getFirst().name() + ", and cannot change to another build of it while "
                    + (gameDeployer == null ? "it runs" : "a trace is recorded or replayed")
                    + ". Start the game again to use this one");
        }
        List<BundleCandidate> leaving = withDependants(replaced);
        // If its file held a bundle of another name, that one is just being removed, and its dependants with it.
        boolean upgrade = replaced.stream().allMatch(old -> old.name().equals(candidate.name()));
        Replacement replacement = new Replacement(container, loader, candidates, leaving, this::explainAbsence);
        try {
            replacement.start(
                    candidate,
                    leaving.stream()
                            .filter(old -> upgrade && !replaced.contains(old))
                            .toList());
            List<Notice> changes =
                    SwapNotices.stopped(leaving, replaced, "it gave way to " + candidate.file.fileName());
            replacement
                    .started()
                    .forEach((each, running) -> changes.addAll(SwapNotices.started(
                            running,
                            each.stock && replaced.isEmpty(),
                            each == candidate
                                    ? SwapNotices.whyStarted(candidate, replaced)
                                    : "it was reloaded with " + candidate.name())));
            for (Plugin plugin : replacement.plugins()) {
                loader.warmUp(plugin);
            }
            swap(leaving, replacement.plugins(), changes);
        } catch (BundleRejectedException e) {
            replacement.discard();
            throw e;
        }
        replacement.started().forEach(this::markRunning);
    }

    /** Records a swap that the {@link GameDeployer} has made. Any rejected plugin may fit the new game. */
    void gameReloaded(List<BundleCandidate> left, Replacement replacement) {
        left.forEach(candidate -> candidate.running = null);
        candidates.forEach(candidate -> candidate.shouldTry = true);
        replacement.started().forEach(this::markRunning);
    }

    private void markRunning(BundleCandidate candidate, BundleCandidate.Running running) {
        candidate.running = running;
        candidate.rejection = null;
        candidates.stream()
                .filter(other -> !other.name().equals(candidate.name()))
                .filter(other -> candidate.file.providesCapabilities() || other.file.requires(candidate.name()))
                .forEach(other -> other.shouldTry = true);
    }

    /**
     * Takes a bundle out, together with its dependants, which are started again later if they can be. If the game is
     * among them, only the bundle's extensions go, because the game is linked to its classes.
     */
    private void stop(BundleCandidate candidate, String reason) throws InterruptedException {
        List<BundleCandidate> cause = List.of(candidate);
        try {
            if (affectsGame(cause)) {
                BundleCandidate.Running before = candidate.running();
                Plugin classes = before.plugin().withoutExtensions();
                target.swap(List.of(before.plugin()), List.of(classes), SwapNotices.stopped(cause, cause, reason));
                candidate.running = new BundleCandidate.Running(
                        before.bundle(), ExtensionCollector.registeredBy(before.bundle()), classes, "");
            } else {
                List<BundleCandidate> leaving = withDependants(cause);
                swap(leaving, List.of(), SwapNotices.stopped(leaving, cause, reason));
            }
        } catch (BundleRejectedException e) {
            throw new IllegalStateException("Taking a plugin out cannot fail", e);
        }
    }

    private List<Bundle> closureOf(List<BundleCandidate> running) {
        return running.stream()
                .flatMap(candidate ->
                        container.withDependents(candidate.running().bundle()).stream())
                .toList();
    }

    /** Says whether the game depends on any of these running bundles, directly or through others. */
    boolean affectsGame(List<BundleCandidate> running) {
        return game.isAmong(closureOf(running));
    }

    List<BundleCandidate> withDependants(List<BundleCandidate> running) {
        List<Bundle> closure = closureOf(running);
        return candidates.stream()
                .filter(candidate -> candidate.isRunning()
                        && closure.contains(candidate.running().bundle()))
                .toList();
    }

    /** Swaps plugins in the engine, and then uninstalls those that left. */
    private void swap(List<BundleCandidate> leaving, List<Plugin> joining, List<Notice> changes)
            throws BundleRejectedException, InterruptedException {
        target.swap(
                leaving.stream().map(candidate -> candidate.running().plugin()).toList(), joining, changes);
        if (!leaving.isEmpty()) {
            loader.remove(leaving.stream()
                    .map(candidate -> candidate.running().bundle())
                    .toList());
        }
        for (BundleCandidate candidate : leaving) {
            candidate.running = null;
            candidate.shouldTry = true;
        }
    }

    /** Collects a running bundle's services again if they have changed, as when a component's references come or go. */
    private void refreshServices(BundleCandidate candidate) throws InterruptedException {
        BundleCandidate.Running before = candidate.running;
        // A bundle that has just stopped itself is taken out by the next reconcile, which its stop has asked for.
        if (before == null || before.hasStoppedItself() || !loader.hasChanged(candidate)) {
            return;
        }
        try {
            BundleCandidate.Running now = loader.collect(before, candidate.file);
            List<Notice> changes = now.waitingFor().equals(before.waitingFor())
                    ? List.of()
                    : List.of(SwapNotices.started(now, false, "what it waited for has come")
                            .getLast());
            target.swap(List.of(before.plugin()), List.of(now.plugin()), changes);
            candidate.running = now;
        } catch (BundleRejectedException e) {
            if (!before.hasStoppedItself()) {
                stop(candidate, e.reason());
                candidate.shouldTry = false;
                fail(candidate, e.reason());
            }
        }
    }

    /** A candidate may be tried before the plugin that it requires, whose own fate is known only at the end. */
    private void explainMissingPlugin(BundleCandidate candidate) {
        if (!candidate.missing.isEmpty()
                && !candidate.isRunning()
                && !isRunning(candidate.name())
                && candidate.exclusion == null) {
            fail(candidate, explainAbsence(candidate.missing));
        }
    }

    private void rejectIfDuplicate(BundleCandidate candidate) {
        if (!candidate.isRunning()
                && candidate.shouldTry
                && !candidate.stock
                && candidate.exclusion == null
                && candidate.rejection == null) {
            candidates.stream()
                    .filter(other -> other.isRunning() && other.name().equals(candidate.name()))
                    .findFirst()
                    .ifPresent(winner -> fail(
                            candidate,
                            "it is a duplicate: " + winner.file.fileName() + " already provides " + winner.name() + " "
                                    + winner.file.version()));
        }
    }

    private void fail(BundleCandidate candidate, String reason) {
        if (!reason.equals(candidate.rejection)) {
            candidate.rejection = reason;
            newlyFailed.add(candidate);
        }
    }

    List<PluginStatus> statuses() {
        List<PluginStatus> statuses = new ArrayList<>();
        for (BundleCandidate candidate : candidates) {
            candidate.status().ifPresent(statuses::add);
        }
        invalidFiles.forEach((file, invalid) -> {
            String name = String.valueOf(file.getFileName());
            statuses.add(new PluginStatus(name, "", name, "rejected", invalid.reason()));
        });
        return statuses;
    }
}
