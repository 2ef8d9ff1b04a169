package khora.engine.plugin;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import khora.api.spi.Notice;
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
    private final Socket socket;
    private final Consumer<Notice> notices;
    private final List<Candidate> candidates = new ArrayList<>();
    private final Set<Candidate> deleted = new HashSet<>();

    /** Failures are told once the round is over, since a provider later in the same round may mend them. */
    private final List<Candidate> newlyFailed = new ArrayList<>();

    Deployer(Container container, Socket socket, Consumer<Notice> notices) {
        this.container = container;
        this.socket = socket;
        this.notices = notices;
    }

    /** Notes that a file is new or has changed. */
    void offer(Path path, boolean stock) {
        String fileName = String.valueOf(path.getFileName());
        List<Candidate> earlier = from(path);
        earlier.forEach(candidate -> candidate.outdated = true);
        try {
            BundleFile file = BundleFile.read(path).requireBundle();
            earlier.stream()
                    .filter(candidate -> candidate.isRunning() && candidate.file.hasSameBytes(file))
                    .findFirst()
                    .ifPresentOrElse(
                            same -> same.outdated = false, () -> candidates.add(new Candidate(path, file, stock)));
        } catch (Rejection e) {
            notices.accept(Notice.plugin("plugin.rejected", fileName, e.reason(), fileName));
        }
    }

    /** Notes that a file is gone. */
    void withdraw(Path path) {
        for (Candidate candidate : from(path)) {
            candidate.outdated = true;
            deleted.add(candidate);
        }
    }

    private List<Candidate> from(Path path) {
        return candidates.stream().filter(c -> c.path.equals(path)).toList();
    }

    /** Brings what runs in line with what was noted. */
    void reconcile() throws InterruptedException {
        do {
            candidates.removeIf(candidate -> candidate.outdated && !candidate.isRunning());
            candidates.sort(BY_PREFERENCE);
        } while (startNext() || stopNext());
        deleted.clear();
        for (Candidate candidate : List.copyOf(candidates)) {
            refreshServices(candidate);
        }
        candidates.forEach(this::rejectIfDuplicate);
        newlyFailed.stream().distinct().filter(c -> !c.isRunning()).forEach(this::announceRejection);
        newlyFailed.clear();
    }

    private boolean startNext() throws InterruptedException {
        Set<String> settled = new HashSet<>();
        for (Candidate candidate : candidates) {
            if (candidate.isRunning() && !deleted.contains(candidate)) {
                settled.add(candidate.name());
            } else if (candidate.untried && !candidate.isRunning() && !settled.contains(candidate.name())) {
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
            if (candidate.isRunning() && deleted.contains(candidate)) {
                stop(candidate, "its file was removed");
                return true;
            }
        }
        return false;
    }

    private void start(Candidate candidate) throws Rejection, InterruptedException {
        Bundle bundle = container.start(candidate.file);
        try {
            Candidate.Running running = collect(bundle, candidate);
            List<Candidate> replaced = candidates.stream()
                    .filter(other -> other.name().equals(candidate.name()) || other.path.equals(candidate.path))
                    .filter(Candidate::isRunning)
                    .toList();
            String reason = replaced.stream()
                    .map(old -> "it takes the place of "
                            + (old.stock ? "the stock bundle" : "version " + old.file.version()))
                    .findFirst()
                    .orElse(candidate.stock ? Notice.STOCK_BUNDLE : "it is in the plugin folder");
            swap(replaced, "it gave way to " + candidate.file.fileName(), List.of(running.plugin()), reason);
            candidate.running = running;
            candidate.rejection = null;
        } catch (Rejection e) {
            container.remove(List.of(bundle));
            throw e;
        }
        // A start can only have brought a package that another is waiting for.
        candidates.stream()
                .filter(other -> !other.name().equals(candidate.name()))
                .forEach(other -> other.untried = true);
    }

    private Candidate.Running collect(Bundle bundle, Candidate candidate) throws Rejection {
        return new Candidate.Running(
                bundle, Services.registeredBy(bundle), Services.collect(bundle, candidate.file, container.context()));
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
        Collection<Bundle> closure = leaving.stream()
                .flatMap(
                        candidate -> container.withDependents(running(candidate).bundle()).stream())
                .toList();
        List<Candidate> all = candidates.stream()
                .filter(candidate -> candidate.isRunning()
                        && closure.contains(running(candidate).bundle()))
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
                all.stream().map(candidate -> running(candidate).plugin()).toList(),
                joining,
                Stream.concat(stopped, started).toList());
        container.remove(
                all.stream().map(candidate -> running(candidate).bundle()).toList());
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
            Candidate.Running now = collect(before.bundle(), candidate);
            socket.swap(List.of(before.plugin()), List.of(now.plugin()), List.of());
            candidate.running = now;
        } catch (Rejection e) {
            stop(candidate, e.reason());
            candidate.untried = false;
            fail(candidate, e.reason());
        }
    }

    private void rejectIfDuplicate(Candidate candidate) {
        if (!candidate.isRunning() && candidate.untried && !candidate.stock && candidate.rejection == null) {
            candidates.stream()
                    .filter(other -> other.isRunning() && other.name().equals(candidate.name()))
                    .findFirst()
                    .ifPresent(winner -> fail(
                            candidate,
                            winner.file.fileName() + " already provides " + winner.name() + " "
                                    + winner.file.version()));
        }
    }

    private void fail(Candidate candidate, String reason) {
        if (!reason.equals(candidate.rejection)) {
            candidate.rejection = reason;
            newlyFailed.add(candidate);
        }
    }

    private void announceRejection(Candidate candidate) {
        notices.accept(Notice.plugin(
                "plugin.rejected", candidate.name(), String.valueOf(candidate.rejection), candidate.file.fileName()));
    }

    private static Candidate.Running running(Candidate candidate) {
        return requireNonNull(candidate.running);
    }

    List<PluginStatus> statuses() {
        return candidates.stream()
                .filter(candidate -> candidate.isRunning() || candidate.rejection != null)
                .map(candidate -> new PluginStatus(
                        candidate.name(),
                        candidate.file.version().toString(),
                        candidate.isRunning() ? "active" : "rejected"))
                .toList();
    }
}
