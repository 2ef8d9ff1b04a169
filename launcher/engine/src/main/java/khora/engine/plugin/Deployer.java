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
import java.util.stream.Stream;
import khora.api.spi.Notice;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/**
 * Keeps one bundle running for each symbolic name: a user's before a stock one, and then the highest version. A
 * replacement is started and taken into the engine before the old one is stopped, so a broken one changes nothing.
 */
final class Deployer {
    private static final Comparator<Candidate> BY_PREFERENCE = Comparator.comparing(Candidate::name)
            .thenComparing(candidate -> candidate.stock)
            .thenComparing(candidate -> candidate.outdated)
            .thenComparing(candidate -> candidate.file.version(), Comparator.reverseOrder())
            .thenComparing(candidate -> !candidate.isRunning())
            .thenComparing(candidate -> candidate.path);

    private final Container container;
    private final Loader loader;
    private final Socket socket;
    private final Consumer<Notice> notices;
    private final List<Candidate> candidates = new ArrayList<>();

    /** The files that are no bundles at all, and why. */
    private final Map<Path, String> junk = new TreeMap<>();

    /** Failures are told once the round is over, since a provider later in the same round may mend them. */
    private final Set<Candidate> newlyFailed = new LinkedHashSet<>();

    Deployer(Container container, Loader loader, Socket socket, Consumer<Notice> notices) {
        this.container = container;
        this.loader = loader;
        this.socket = socket;
        this.notices = notices;
    }

    List<Candidate> candidates() {
        return candidates;
    }

    /** Notes that a file is new or has changed. */
    void offer(Path path, boolean stock) {
        String fileName = String.valueOf(path.getFileName());
        List<Candidate> earlier = from(path);
        earlier.forEach(candidate -> candidate.outdated = true);
        try {
            BundleFile file = BundleFile.read(path).requireBundle();
            junk.remove(path);
            earlier.stream()
                    .filter(candidate ->
                            candidate.isRunning() && candidate.file.identity().equals(file.identity()))
                    .findFirst()
                    .ifPresentOrElse(
                            same -> same.outdated = false, () -> candidates.add(new Candidate(path, file, stock)));
        } catch (Rejection e) {
            junk.put(path, e.reason());
            notices.accept(Notice.plugin("plugin.rejected", fileName, e.reason(), fileName));
        }
    }

    /** Notes that a file is gone. */
    void withdraw(Path path) {
        junk.remove(path);
        from(path).forEach(candidate -> candidate.outdated = candidate.deleted = true);
    }

    private List<Candidate> from(Path path) {
        return candidates.stream()
                .filter(candidate -> candidate.path.equals(path))
                .toList();
    }

    /** Brings what runs in line with what was noted, and with what may run now. */
    void reconcile(Function<Candidate, @Nullable Hold> holds) throws InterruptedException {
        for (Candidate candidate : candidates) {
            Hold hold = holds.apply(candidate);
            candidate.untried |= candidate.hold != null && hold == null;
            candidate.hold = hold;
            if (hold != null && hold.kind() == Hold.Kind.UNTRUSTED) {
                fail(candidate, hold.reason());
            }
        }
        do {
            candidates.removeIf(candidate -> candidate.outdated && !candidate.isRunning());
            candidates.sort(BY_PREFERENCE);
        } while (startNext() || stopNext());
        for (Candidate candidate : List.copyOf(candidates)) {
            refreshServices(candidate);
        }
        candidates.forEach(this::rejectIfDuplicate);
        newlyFailed.stream()
                .filter(candidate -> !candidate.isRunning())
                .forEach(candidate -> notices.accept(Notice.plugin(
                        "plugin.rejected",
                        candidate.name(),
                        String.valueOf(candidate.rejection),
                        candidate.file.fileName())));
        newlyFailed.clear();
    }

    private boolean startNext() throws InterruptedException {
        Set<String> settled = new HashSet<>();
        for (Candidate candidate : candidates) {
            if (candidate.isUnwanted()) {
                continue;
            }
            if (candidate.isRunning()) {
                settled.add(candidate.name());
            } else if (candidate.untried && !settled.contains(candidate.name())) {
                candidate.untried = false;
                try {
                    start(candidate);
                } catch (Rejection e) {
                    fail(candidate, e.reason());
                }
                return true;
            }
        }
        return false;
    }

    private boolean stopNext() throws InterruptedException {
        for (Candidate candidate : candidates) {
            if (candidate.isRunning() && candidate.isUnwanted()) {
                stop(
                        candidate,
                        candidate.deleted || candidate.hold == null ? "its file was removed" : candidate.hold.reason());
                return true;
            }
        }
        return false;
    }

    private void start(Candidate candidate) throws Rejection, InterruptedException {
        Candidate.Running running = loader.start(candidate.file);
        List<Candidate> replaced = candidates.stream()
                .filter(other -> other.name().equals(candidate.name()) || other.path.equals(candidate.path))
                .filter(Candidate::isRunning)
                .toList();
        String reason = replaced.stream()
                .map(old ->
                        "it takes the place of " + (old.stock ? "the stock bundle" : "version " + old.file.version()))
                .findFirst()
                .orElse(candidate.stock ? Notice.STOCK_BUNDLE : "it is in the plugin folder");
        try {
            swap(replaced, "it gave way to " + candidate.file.fileName(), List.of(running.plugin()), reason);
        } catch (Rejection e) {
            loader.remove(List.of(running.bundle()));
            throw e;
        }
        candidate.running = running;
        candidate.rejection = null;
        if (candidate.file.providesSomething()) {
            candidates.stream()
                    .filter(other -> !other.name().equals(candidate.name()))
                    .forEach(other -> other.untried = true);
        }
    }

    private void stop(Candidate candidate, String reason) throws InterruptedException {
        try {
            swap(List.of(candidate), reason, List.of(), "");
        } catch (Rejection e) {
            throw new IllegalStateException("Taking a plugin out cannot fail", e);
        }
    }

    /** Those that import from a leaving bundle go with it, and are tried again. */
    private void swap(List<Candidate> leaving, String whyLeaving, List<Plugin> joining, String whyJoining)
            throws Rejection, InterruptedException {
        List<Bundle> closure = leaving.stream()
                .flatMap(candidate ->
                        container.withDependents(candidate.running().bundle()).stream())
                .toList();
        List<Candidate> all = candidates.stream()
                .filter(candidate -> candidate.isRunning()
                        && closure.contains(candidate.running().bundle()))
                .toList();
        Stream<Notice> stopped = all.stream()
                .map(candidate -> Notice.plugin(
                        "plugin.stopped",
                        candidate.name(),
                        leaving.contains(candidate) ? whyLeaving : "a bundle that it imports from has stopped",
                        candidate.file.fileName()));
        Stream<Notice> started = joining.stream()
                .map(plugin -> Notice.plugin("plugin.started", plugin.name(), whyJoining, plugin.file()));
        socket.swap(
                all.stream().map(candidate -> candidate.running().plugin()).toList(),
                joining,
                Stream.concat(stopped, started).toList());
        if (!all.isEmpty()) {
            loader.remove(
                    all.stream().map(candidate -> candidate.running().bundle()).toList());
        }
        for (Candidate candidate : all) {
            candidate.running = null;
            candidate.untried = true;
        }
    }

    /** Follows a bundle whose services have changed by themselves, as when a component's references come or go. */
    private void refreshServices(Candidate candidate) throws InterruptedException {
        Candidate.Running before = candidate.running;
        if (before == null || before.services().equals(Services.registeredBy(before.bundle()))) {
            return;
        }
        try {
            Candidate.Running now = loader.collect(before.bundle(), candidate.file);
            socket.swap(List.of(before.plugin()), List.of(now.plugin()), List.of());
            candidate.running = now;
        } catch (Rejection e) {
            stop(candidate, e.reason());
            candidate.untried = false;
            fail(candidate, e.reason());
        }
    }

    private void rejectIfDuplicate(Candidate candidate) {
        if (!candidate.isRunning()
                && candidate.untried
                && !candidate.stock
                && candidate.hold == null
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

    private void fail(Candidate candidate, String reason) {
        if (!reason.equals(candidate.rejection)) {
            candidate.rejection = reason;
            newlyFailed.add(candidate);
        }
    }

    List<PluginStatus> statuses() {
        List<PluginStatus> statuses = new ArrayList<>();
        for (Candidate candidate : candidates) {
            boolean disabled = candidate.hold != null && candidate.hold.kind() == Hold.Kind.DISABLED;
            if (candidate.isRunning() || disabled || candidate.rejection != null) {
                statuses.add(new PluginStatus(
                        candidate.name(),
                        candidate.file.version().toString(),
                        candidate.isRunning() ? "active" : disabled ? "disabled" : "rejected",
                        candidate.isRunning() || disabled ? "" : String.valueOf(candidate.rejection)));
            }
        }
        junk.forEach((file, reason) ->
                statuses.add(new PluginStatus(String.valueOf(file.getFileName()), "", "rejected", reason)));
        return statuses;
    }
}
