package khora.engine.history;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import khora.api.spi.Notice;
import khora.api.spi.ScheduleState;

/**
 * Keeps a checksum of each field after each step. The old code is gone once the game is reloaded, so this is what the new code's
 * steps are compared with.
 */
final class StepChecksums implements ScheduleState.StepListener {
    private static final int MAX_NAMED = 6;

    private final Rewinder rewinder;
    private final Consumer<Notice> notices;
    private final NavigableMap<Long, Map<String, Long>> byStep = new TreeMap<>();
    private boolean stepIsRunning;
    private boolean comparing;

    StepChecksums(Rewinder rewinder, Consumer<Notice> notices) {
        this.rewinder = rewinder;
        this.notices = notices;
    }

    @Override
    public void beforeStep() {
        endStep();
        stepIsRunning = !rewinder.control.isCallerRerunning();
        rewinder.input.beforeStep();
    }

    @Override
    public void afterSteps() {
        endStep();
        rewinder.input.afterSteps();
    }

    @Override
    public void beforeRollback() {
        rewinder.input.beforeRollback();
    }

    private void endStep() {
        if (!stepIsRunning) {
            return;
        }
        stepIsRunning = false;
        long step = rewinder.world.step() - 1;
        Map<String, Long> now = rewinder.hosted.browser().dump().checksums();
        Map<String, Long> before = byStep.put(step, now);
        if (comparing && before != null) {
            // A field that only one version has differs from the start, and says nothing.
            List<String> changed = now.keySet().stream()
                    .filter(field ->
                            before.containsKey(field) && !before.get(field).equals(now.get(field)))
                    .toList();
            if (!changed.isEmpty()) {
                tell("step " + step + " is the first that the new code changes: "
                        + String.join(", ", changed.subList(0, Math.min(MAX_NAMED, changed.size())))
                        + (changed.size() > MAX_NAMED ? " and " + (changed.size() - MAX_NAMED) + " more" : ""));
            }
        }
    }

    void beginComparing() {
        comparing = true;
    }

    void endComparing(long firstStep) {
        if (comparing) {
            tell("the new code changes nothing in steps " + firstStep + " to " + (rewinder.world.step() - 1));
        }
    }

    private void tell(String finding) {
        comparing = false;
        notices.accept(Notice.of(Notice.Type.HISTORY_PLAYBACK, "khora", finding));
    }

    void dropBefore(long step) {
        byStep.headMap(step).clear();
    }
}
