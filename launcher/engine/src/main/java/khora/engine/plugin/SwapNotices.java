package khora.engine.plugin;

import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.List;
import khora.api.spi.Notice;

/** Words the events that say which bundles a swap starts and stops, and why. */
final class SwapNotices {
    private SwapNotices() {}

    static String whyStarted(BundleCandidate candidate, List<BundleCandidate> replaced) {
        return replaced.stream()
                .map(old ->
                        "it takes the place of " + (old.stock ? "the stock bundle" : "version " + old.file.version()))
                .findFirst()
                .orElse(candidate.stock ? "it is a stock bundle" : "it is in the plugin folder");
    }

    /** A bundle that waits, and offers nothing in the meantime, has not started as far as its user can see. */
    static List<Notice> started(BundleCandidate.Running running, boolean routine, String reason) {
        Notice.Type started = routine ? Notice.Type.STOCK_PLUGIN_STARTED : Notice.Type.PLUGIN_STARTED;
        Plugin plugin = running.plugin();
        List<Notice> changes = new ArrayList<>();
        if (running.waitingFor().isEmpty() || plugin.extensions().findAny().isPresent()) {
            changes.add(Notice.plugin(started, plugin.name(), reason, plugin.file()));
        }
        if (!running.waitingFor().isEmpty()) {
            changes.add(Notice.plugin(Notice.Type.PLUGIN_WAITING, plugin.name(), running.waitingFor(), plugin.file()));
        }
        return changes;
    }

    static List<Notice> stopped(List<BundleCandidate> leaving, List<BundleCandidate> causes, String reason) {
        return leaving.stream()
                .map(candidate -> Notice.plugin(
                        Notice.Type.PLUGIN_STOPPED,
                        candidate.name(),
                        causes.contains(candidate) ? reason : "a bundle that it imports from has stopped",
                        candidate.file.fileName()))
                .collect(toCollection(ArrayList::new));
    }
}
